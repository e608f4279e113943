import * as z from "zod/mini";
import { quat, vec3, type Vec3 } from "../../math/index.ts";
import type { Actor, PoseOf } from "../../rules/actor.ts";
import type { ChainState } from "../../rules/springs/chain-motion.ts";
import {
  chainGravity,
  chainMotion,
  MAX_ANGLE_RANGE,
  MAX_CHAIN_BONES,
} from "../../rules/springs/chain-options.ts";
import { tuningKeys } from "../../rules/springs/tuning.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { axis, numberIn } from "../../schema/index.ts";
import { size } from "../../schema/numbers.ts";
import { angleIn } from "../format/angles.ts";
import { anchorKeys, anchorOf, type Place } from "./anchor.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

interface State {
  readonly root: Place;
  readonly chain: ChainState;
  /** Of each link's end that is nearer the root. */
  readonly joints: readonly Place[];
}

const format = z.strictObject({
  type: required(
    z.literal("springChain"),
    "A tail or an antenna, whose links are name_0, name_1 and so on.",
  ),
  ...ruleKeys,
  ...tuningKeys,
  ...anchorKeys,
  direction: defaulted(
    axis,
    [0, -1, 0],
    "The way it points when it is unbent, turned as its target is.",
  ),
  length: defaulted(size, 1, "Of the whole chain, in metres."),
  links: defaulted(numberIn({ min: 1, max: MAX_CHAIN_BONES, whole: true }), 6, "How many it has."),
  radius: optional(size, "Of the capsules that are drawn. Default: a fortieth of the length."),
  gravity: optional(
    chainGravity,
    "The downward pull in m/s², its name, or a vector. Default: the scene's.",
  ),
  maxAngle: optional(
    angleIn(MAX_ANGLE_RANGE),
    "The most that each joint may bend. Default: no limit.",
  ),
});

export const springChainKind = ruleKind(format, (settings, context): Actor<State>[] => {
  const { direction, length, links, radius = length / 40, gravity = context.gravity } = settings;
  const height = length / links;
  const motion = chainMotion({ ...settings, gravity });
  const anchor = anchorOf(settings, context);
  const alongY = quat.between(vec3.Y, direction);

  function unbent({ position, rotation }: Place): Vec3[] {
    const along = quat.rotate(rotation, direction);
    return Array.from({ length: links + 1 }, (_, i) => vec3.addScaled(position, along, i * height));
  }

  function stateOf(root: Place, chain: ChainState): State {
    const points = motion.points(chain);
    const held = quat.multiply(root.rotation, alongY);
    const joints = motion
      .turns(chain)
      .map((turn, i) => ({ position: points[i], rotation: quat.multiply(turn, held) }));
    return { root, chain, joints };
  }

  // The links share one state. The first to step moves it on, and the others take its result.
  let latest: State;
  function advance(state: State, dt: number, time: number, poseOf: PoseOf): State {
    const root = anchor.at(time + dt, poseOf) ?? state.root;
    latest = stateOf(root, motion.step(state.chain, unbent(root), dt));
    return latest;
  }

  const start = stateOf(anchor.start, motion.start(unbent(anchor.start)));
  return start.joints.map((_, i) => ({
    ...context.appearance({ type: "capsule", radius, height }),
    name: `${context.name}_${i}`,
    start,
    step: i === 0 ? advance : () => latest,
    pose(previous, next, blend) {
      const [from, to] = [previous.joints[i], next.joints[i]];
      const rotation = quat.slerp(from.rotation, to.rotation, blend);
      const joint = vec3.lerp(from.position, to.position, blend);
      const position = vec3.addScaled(joint, quat.rotate(rotation, vec3.Y), height / 2);
      return { position, rotation, scale: [1, 1, 1] };
    },
  }));
});
