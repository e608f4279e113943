import { vec3 } from "../../math/index.ts";
import type { Joint } from "../../world/joints/joint.ts";
import { chosen, type Names, type Stage } from "./stage.ts";

const JOINT_CHANNELS: Record<string, (joint: Joint) => number> = {
  angle: (joint) => joint.angle,
  swing: (joint) => joint.swing,
  steering: (joint) => joint.steering,
  travel: (joint) => joint.travel,
  force: (joint) => vec3.length(joint.force),
  torque: (joint) => vec3.length(joint.torque),
};

export const JOINT_CHANNEL_NAMES = Object.keys(JOINT_CHANNELS);

export const jointsNamed = ({ player }: Stage, names: Names | undefined): Joint[] =>
  chosen(player.world.joints, names ?? []);

export const jointChannel = (joints: readonly Joint[], name: string): number[] =>
  Object.hasOwn(JOINT_CHANNELS, name) ? joints.map(JOINT_CHANNELS[name]) : [];

/** Gives how many of the joints have broken so far. */
export function breakages(stage: Stage, names: Names | undefined): () => number {
  let count = 0;
  stage.player.world.on("jointBreak", (joint) => {
    count += names === undefined ? 1 : chosen([joint], names).length;
  });
  return () => count;
}
