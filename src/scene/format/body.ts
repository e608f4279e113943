import * as z from "zod/mini";
import { bodyKeys, findContradiction } from "../../schema/body.ts";
import { convert, Refusal } from "../../schema/field.ts";
import { annotate, defaulted, optional, required } from "../../schema/help.ts";
import { MATERIAL_NAMES } from "../../schema/material.ts";
import { name } from "../../schema/name.ts";
import { position, time } from "../../schema/numbers.ts";
import { angularVelocity, orientation } from "./angles.ts";
import { repeats } from "./repeat.ts";
import { sceneShape } from "./shape.ts";
import { sceneWiggle } from "./wiggle.ts";

const keyframe = z.strictObject({
  time: required(time, "Seconds from the start of the scene."),
  position: optional(position, "Where the body is then."),
  rotation: optional(orientation, "How it is turned then."),
  ease: defaulted(
    z.enum(["linear", "in", "out", "inOut"]),
    "linear",
    'How it gets here: steadily, from rest ("in"), to rest ("out") or both.',
  ),
});

const writtenBody = z.strictObject({
  ...bodyKeys,
  shape: sceneShape,
  rotation: optional(
    orientation,
    'A quaternion [x, y, z, w], angles such as { "y": "90deg" }, or { "axis", "angle" }.',
  ),
  angularVelocity: defaulted(
    angularVelocity,
    [0, 0, 0],
    'Per second about the world\'s axes: radians, or "90deg".',
  ),
  material: annotate(
    optional(name, 'Gives density, friction, restitution and look: built in, or from "materials".'),
    { examples: MATERIAL_NAMES },
  ),
  repeat: optional(repeats, "Makes copies of the body. In a list, each repeats all before it."),
  keyframes: optional(z.array(keyframe).check(z.minLength(1)), "A path for a kinematic body."),
  loop: optional(
    z.enum(["cycle", "pingPong"]),
    "After the last keyframe: start again, or go back and forth. Default: stop.",
  ),
  wiggle: optional(
    sceneWiggle,
    "Smooth random motion. It moves a kinematic body, and only how a dynamic one is drawn.",
  ),
});

export type BodyEntry = z.output<typeof writtenBody>;
export type Keyframe = z.output<typeof keyframe>;

const ownMotionOf = (body: BodyEntry) =>
  (["velocity", "angularVelocity"] as const).find((key) => body[key].some(Boolean));

function findKeyframeConflict(body: BodyEntry): Refusal | undefined {
  if (body.keyframes === undefined) {
    return body.loop && new Refusal('there are no "keyframes" to loop.', ["loop"]);
  }
  if (body.type !== "kinematic") {
    return new Refusal('only a kinematic body follows keyframes. Add "type": "kinematic".', [
      "keyframes",
    ]);
  }
  const motion = ownMotionOf(body);
  return motion && new Refusal("the keyframes decide how this body moves.", [motion]);
}

function findWiggleConflict(body: BodyEntry): Refusal | undefined {
  if (body.wiggle === undefined || body.type === "dynamic") return undefined;
  if (body.type === "static") {
    return new Refusal('a static body never moves. Use "type": "kinematic".', ["wiggle"]);
  }
  const motion = ownMotionOf(body);
  return (
    motion &&
    new Refusal('the wiggle decides how this body moves. Give its path as "keyframes".', [motion])
  );
}

export const bodyEntry = annotate(
  convert(
    writtenBody,
    (body) =>
      findContradiction(body) ?? findKeyframeConflict(body) ?? findWiggleConflict(body) ?? body,
  ),
  { id: "body" },
);
