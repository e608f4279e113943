import * as z from "zod/mini";
import { IDENTITY_POSE, type Pose } from "../../clip/clip.ts";
import { quat, vec3, type Quat, type Vec3 } from "../../math/index.ts";
import type { PoseOf } from "../../rules/actor.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { name } from "../../schema/index.ts";
import {
  formulaRotation,
  formulaVector,
  parameters,
  type Written,
  type WrittenRotation,
  type WrittenVector,
} from "../format/formulas.ts";
import { FormulaSet } from "./formula-set.ts";
import type { RuleContext } from "./kind.ts";

/** Where a spring is pulled to, or where a chain hangs from. */
export const anchorKeys = {
  follow: optional(
    name,
    'A body or another rule\'s object, in whose space "target" is. Default: the world.',
  ),
  followRotation: defaulted(
    z.boolean(),
    true,
    'Whether "target" turns and scales with what it follows.',
  ),
  target: defaulted(
    formulaVector,
    [0, 0, 0],
    "The point that it is tied to: numbers, or formulas of t.",
  ),
  targetRotation: defaulted(
    formulaRotation,
    {},
    'The turn that it is tied to, as in { "y": "t * 90deg" }.',
  ),
  parameters,
};

interface AnchorSettings {
  readonly follow?: string | undefined;
  readonly followRotation: boolean;
  readonly target: WrittenVector;
  readonly targetRotation: WrittenRotation;
  readonly parameters: Readonly<Record<string, Written>>;
}

export interface Place {
  readonly position: Vec3;
  readonly rotation: Quat;
}

export interface Anchor {
  readonly start: Place;
  /** At the end of the step under way, which is `time`; nothing once its leader has been removed. */
  at(time: number, poseOf: PoseOf): Place | undefined;
}

export function anchorOf(settings: AnchorSettings, context: RuleContext): Anchor {
  const formulas = new FormulaSet({
    variables: ["t"],
    parameters: FormulaSet.parameters(settings.parameters),
  });
  const position = formulas.vector(settings.target, ["target"]);
  const rotation = formulas.rotation(settings.targetRotation, ["targetRotation"]);
  const local = (time: number): Place => ({
    position: position([time]),
    rotation: rotation([time]),
  });
  const { follow, followRotation } = settings;
  if (follow === undefined) return { start: local(0), at: local };
  const carried = (leader: Pose, time: number): Place =>
    within(followRotation ? leader : { ...IDENTITY_POSE, position: leader.position }, local(time));
  return {
    start: carried(context.follow(follow, ["follow"]), 0),
    at(time, poseOf) {
      const leader = poseOf(follow);
      return leader && carried(leader, time);
    },
  };
}

function within(leader: Pose, { position, rotation }: Place): Place {
  const scaled = position.map((length, axis) => length * leader.scale[axis]) as Vec3;
  return {
    position: vec3.add(leader.position, quat.rotate(leader.rotation, scaled)),
    rotation: quat.multiply(leader.rotation, rotation),
  };
}
