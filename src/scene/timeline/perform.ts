import { vec3 } from "../../math/index.ts";
import type { Body } from "../../world/body.ts";
import type { World } from "../../world/world.ts";
import type { EventOf, TimelineEvent } from "../format/timeline.ts";
import type { Pose } from "../pose.ts";
import type { Cue, Follower } from "./script.ts";

function explode(world: World, { position, radius, speed, impulse }: EventOf<"explosion">): void {
  for (const body of world.bodies) {
    if (body.type !== "dynamic") continue;
    const outward = vec3.subtract(body.centerOfMass, position);
    const share = 1 - vec3.length(outward) / radius;
    if (share <= 0) continue;
    const strength = impulse ?? (speed ?? 0) * body.mass;
    body.applyImpulse(vec3.scale(vec3.normalize(outward, vec3.Y), share * strength));
  }
}

function actOn(world: World, body: Body, event: TimelineEvent): void {
  if (event.type === "impulse") {
    if (event.impulse) body.applyImpulse(event.impulse, event.point);
    if (event.angularImpulse) body.applyAngularImpulse(event.angularImpulse);
  } else if (event.type === "setVelocity") {
    if (event.velocity) body.velocity = event.velocity;
    if (event.angularVelocity) body.angularVelocity = event.angularVelocity;
  } else if (event.type === "remove") {
    world.remove(body);
  }
}

export function perform(world: World, { event, actors }: Cue): void {
  if (event.type === "explosion") explode(world, event);
  for (const { definition } of actors) {
    if (event.type === "add") world.addBody(definition);
    // The program that plays the scene may have removed the body itself.
    else if (world.has(definition.name)) actOn(world, world.body(definition.name), event);
  }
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
