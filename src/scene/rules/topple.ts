import * as z from "zod/mini";
import { IDENTITY_POSE } from "../../clip/clip.ts";
import { closedFormActor } from "../../rules/actor.ts";
import { topple, toppleKeys } from "../../rules/topple.ts";
import { defaulted, required } from "../../schema/help.ts";
import type { Shape } from "../../schema/index.ts";
import { angleIn } from "../format/angles.ts";
import { downwardGravity } from "./downward.ts";
import { ruleKeys, ruleKind } from "./kind.ts";

/** A capsule about the centre of mass, with its lower end rounded about the pivot. */
function figure(length: number, isRootBone: boolean): Shape {
  const shape: Shape = { type: "capsule", radius: length / 10, height: 2 * length };
  if (!isRootBone) return shape;
  return {
    type: "compound",
    children: [{ shape, position: [0, length, 0], rotation: [0, 0, 0, 1] }],
  };
}

export const toppleKind = ruleKind(
  z.strictObject({
    type: required(z.literal("topple"), "A body that falls about its planted feet."),
    ...ruleKeys,
    ...toppleKeys(angleIn),
    origin: defaulted(
      z.enum(["centerOfMass", "pivot"]),
      "centerOfMass",
      "Where its node is. At the pivot it only turns, as a root bone does.",
    ),
  }),
  ({ type, name, shape, look, origin, ...options }, context) => {
    const motion = topple({ ...options, gravity: options.gravity ?? downwardGravity(context) });
    const isRootBone = origin === "pivot";
    return closedFormActor(
      context.appearance(figure(options.length, isRootBone)),
      (time) => {
        const { position, rotation } = motion.at(time);
        return { ...IDENTITY_POSE, position: isRootBone ? options.pivot : position, rotation };
      },
      (time) => {
        const { angle, angularVelocity, x, y } = motion.at(time);
        return { angle, angularVelocity, comX: x, comY: y };
      },
    );
  },
);
