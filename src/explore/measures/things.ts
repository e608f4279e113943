import type { Pose } from "../../clip/clip.ts";
import { quat, type ReadonlyQuat, type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import type { ScenePlayer } from "../../scene/player.ts";
import type { Channels } from "../../simulation/simulation.ts";
import { readNestedPose } from "../../simulation/poses.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { SoftBody } from "../../world/soft/soft-body.ts";

/** Anything that a scene names, as it is after the latest step. */
export interface Thing {
  readonly name: string;
  /** False for scenery. */
  readonly moves: boolean;
  /** Its weight in the centre of a group. */
  readonly mass: number;
  /** Whether it looks the same however it is turned, and so cannot tip over. */
  readonly isRound: boolean;
  readonly body?: Body;
  center(): ReadonlyVec3;
  rotation(): ReadonlyQuat;
  velocity(): ReadonlyVec3;
  spin(): number;
  count(): number;
  channels(): Channels;
}

/** The share of a step over which a rule's object is timed: near an instant, yet above rounding. */
const RATE_WINDOW = 0.1;

const PLAIN = {
  moves: true,
  mass: 1,
  isRound: false,
  rotation: () => quat.IDENTITY,
  spin: () => 0,
  count: () => 1,
  channels: () => ({}),
};

/** Written out, since a spread gives each its own shape, and these are read on every step. */
export const bodyThing = (body: Body): Thing => ({
  name: body.name,
  body,
  moves: body.type !== "static",
  mass: body.type === "dynamic" ? body.mass : 1,
  isRound: body.shape.type === "sphere",
  center: () => (body.type === "dynamic" ? body.centerOfMass : body.position),
  rotation: () => body.rotation,
  velocity: () => body.velocity,
  spin: () => vec3.length(body.angularVelocity),
  count: PLAIN.count,
  channels: PLAIN.channels,
});

export const softThing = (body: SoftBody): Thing => ({
  ...PLAIN,
  name: body.name,
  mass: body.mass,
  center: () => body.centerOfMass,
  velocity: () => body.velocity,
  channels: (): Channels =>
    body.type === "balloon" || body.type === "jelly" ? { volume: body.volume } : {},
});

/** @param indexOf Where it is now among the objects of the player's frames. */
export function ruleThing(player: ScenePlayer, name: string, indexOf: () => number): Thing {
  function poseAt(blend: number): Pose {
    const frame = player.frame(blend);
    // The frame before a step's end still has the bodies that the step removed.
    const isThere = frame.objects[indexOf()]?.name === name;
    const index = isThere ? indexOf() : frame.objects.findIndex((object) => object.name === name);
    if (index < 0) return poseAt(1);
    const pose = readNestedPose(frame, index);
    return pose.inner ? { ...pose, rotation: quat.multiply(pose.rotation, pose.inner) } : pose;
  }
  const { moves, shape } = player.frame(1).objects[indexOf()];
  const perSecond = player.rate / RATE_WINDOW;
  return {
    ...PLAIN,
    name,
    moves,
    isRound: shape.type === "sphere",
    center: () => poseAt(1).position,
    rotation: () => poseAt(1).rotation,
    velocity: () =>
      vec3.scale(vec3.subtract(poseAt(1).position, poseAt(1 - RATE_WINDOW).position), perSecond),
    spin: () => quat.angleBetween(poseAt(1).rotation, poseAt(1 - RATE_WINDOW).rotation) * perSecond,
    channels: () => player.channels(name, 1),
  };
}

/** Particles or a flock, as one thing at the mean of its items. It is present while it has any. */
export function swarmThing(player: ScenePlayer, name: string): Thing {
  const swarm = () => player.frame(1).swarms!.find(({ description }) => description.name === name)!;
  function meanOf(key: "positions" | "velocities"): Vec3 {
    const { count, [key]: numbers } = swarm();
    const sum: Vec3 = [0, 0, 0];
    for (let i = 0; i < 3 * count; i++) sum[i % 3] += numbers[i];
    return vec3.scale(sum, 1 / count);
  }
  return {
    ...PLAIN,
    name,
    center: () => meanOf("positions"),
    velocity: () => meanOf("velocities"),
    count: () => swarm().count,
  };
}
