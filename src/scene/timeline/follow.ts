import type { World } from "../../world/world.ts";
import type { Pose } from "../pose.ts";
import type { Track } from "./track.ts";

/** A body that follows a track from step `from` until step `until`. */
export interface Follower {
  readonly name: string;
  readonly track: Track;
  readonly from: number;
  until: number;
}

function isSamePose(a: Pose, b: Pose): boolean {
  return (
    a.position.every((value, i) => value === b.position[i]) &&
    a.rotation.every((value, i) => value === b.rotation[i])
  );
}

/** Sends a keyframed body to where its track is at the end of the coming step. */
export function follow(world: World, { name, track, from, until }: Follower): void {
  const step = world.stepCount;
  if (step < from || step >= until || !world.has(name)) return;
  const body = world.body(name);
  const target = track((step + 1) / world.rate);
  if (!isSamePose(target, track(step / world.rate))) {
    body.moveTo(target.position, target.rotation);
  } else if (body.velocity.some(Boolean) || body.angularVelocity.some(Boolean)) {
    // Stopped once and then left alone, so that what rests on it can sleep.
    body.velocity = [0, 0, 0];
    body.angularVelocity = [0, 0, 0];
  }
}
