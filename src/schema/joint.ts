import * as z from "zod/mini";
import { vec3, type ReadonlyVec3 } from "../math/index.ts";
import { convert, Refusal } from "./field.ts";
import { defaulted, optional, required } from "./help.ts";
import { quote } from "./input-error.ts";
import { adjustableKeys } from "./joint-keys.ts";
import { name } from "./name.ts";
import { PLAIN_NOTATION, type Notation } from "./notation.ts";
import { axis, position } from "./numbers.ts";
import { pairOf } from "./pair.ts";
import { parse } from "./parse.ts";

/** Every type of joint, before its keys are checked against each other. */
export function writtenJoint<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  const own = adjustableKeys(notation);
  const frame = z.strictObject({
    position: defaulted(position, [0, 0, 0], "In the body's own axes, in metres."),
    rotation: defaulted(notation.rotation, [0, 0, 0, 1], "From the body's axes to the joint's."),
  });
  const shared = {
    name: optional(name, "Unique among the joints. Default: generated."),
    bodies: required(
      pairOf(name, "the names of 2 bodies, [first, second]"),
      "Two names. The joint measures the second body against the first.",
    ),
    anchor: optional(position, "In the world. Default: the second body's centre of mass."),
    frames: optional(
      pairOf(frame, "2 frames, one for each body"),
      "The joint's place on each body, in place of an anchor and axes. X is the axis.",
    ),
    collide: defaulted(z.boolean(), false, "Whether its two bodies collide with each other."),
  };
  const along = (what: string) => defaulted(axis, [0, 1, 0], `${what}, in the world.`);

  return z.discriminatedUnion("type", [
    z.strictObject({
      type: required(z.literal("fixed"), "Holds two bodies together as one."),
      ...shared,
      ...own.fixed,
    }),
    z.strictObject({
      type: required(z.literal("hinge"), "Turns about one axis."),
      ...shared,
      axis: along("What it turns about"),
      ...own.hinge,
    }),
    z.strictObject({
      type: required(z.literal("slider"), "Slides along one axis."),
      ...shared,
      axis: along("What it slides along"),
      ...own.slider,
    }),
    z.strictObject({
      type: required(z.literal("ball"), "Turns every way about a point."),
      ...shared,
      axis: along("The middle of the cone, and what it twists about"),
      ...own.ball,
    }),
    z.strictObject({
      type: required(z.literal("distance"), "A rod, or with limits a rope, or a spring."),
      ...shared,
      anchors: optional(
        pairOf(position, "2 points, one on each body"),
        "Its two ends, in the world. Default: the centres of mass.",
      ),
      ...own.distance,
    }),
    z.strictObject({
      type: required(z.literal("wheel"), "A wheel, the second body, on a chassis."),
      ...shared,
      axis: defaulted(axis, [1, 0, 0], "The axle, in the world."),
      up: along("What the suspension slides along and the steering turns about"),
      ...own.wheel,
    }),
    z.strictObject({
      type: required(z.literal("sixAxis"), "Each way of moving is locked, free or controlled."),
      ...shared,
      rotation: optional(notation.rotation, "From the world's axes to the joint's. Default: none."),
      ...own.sixAxis,
    }),
  ]);
}

// Building these schemas takes milliseconds, which a world without joints should not wait for.
const written = z.lazy(() => writtenJoint(PLAIN_NOTATION));

/** A joint as users write it: an entry of `joints`, or the argument of `world.addJoint()`. */
export type JointDefinition = z.input<typeof written>;
/** A checked joint, with its axes normalised. */
export type JointSettings = z.output<typeof written>;

/** The kinds of joint. */
export type JointType = JointSettings["type"];

/** The first key that places a joint in the world. */
function findWorldPlacement(joint: JointSettings): string | undefined {
  const isGiven = (value: ReadonlyVec3, usual: ReadonlyVec3) => vec3.distance(value, usual) > 0;
  if (joint.anchor) return "anchor";
  if (joint.type === "distance") return joint.anchors && "anchors";
  if (joint.type === "sixAxis") return joint.rotation && "rotation";
  if (joint.type === "fixed") return undefined;
  if (isGiven(joint.axis, joint.type === "wheel" ? vec3.X : vec3.Y)) return "axis";
  return joint.type === "wheel" && isGiven(joint.up, vec3.Y) ? "up" : undefined;
}

/** Keys that are each fine, but not together. */
export function checkJoint(joint: JointSettings): JointSettings | Refusal {
  const [first, second] = joint.bodies;
  if (first === second) {
    return new Refusal(`${quote(first)} cannot be joined to itself.`, ["bodies", 1]);
  }
  const placement = joint.frames && findWorldPlacement(joint);
  if (placement) {
    return new Refusal(`give "${placement}" or "frames", not both: the frames place the joint.`, [
      placement,
    ]);
  }
  if (joint.type === "distance" && joint.anchor) {
    return new Refusal('a distance joint has two ends. Give "anchors": [first, second].', [
      "anchor",
    ]);
  }
  if (joint.type === "wheel" && vec3.length(vec3.cross(joint.axis, joint.up)) < 0.01) {
    return new Refusal('the axle cannot be parallel to "up".', ["axis"]);
  }
  return joint;
}

export const joint = convert(written, checkJoint);

export function parseJoint(input: unknown): JointSettings {
  return parse(joint, input);
}

const adjustable = () => adjustableKeys(PLAIN_NOTATION);

type ChangesOf<Type extends JointType> = z.ZodMiniObject<
  ReturnType<typeof adjustable>[Type],
  z.core.$strict
>;

/** The argument of `joint.set()`. A key that is `undefined` takes that part away. */
export type JointChanges = { [Type in JointType]: z.input<ChangesOf<Type>> }[JointType];

export type JointChangeSettings<Type extends JointType = JointType> = {
  [Each in JointType]: z.output<ChangesOf<Each>>;
}[Type];

const changes: Partial<Record<JointType, z.ZodMiniType>> = {};

/** The result has just the keys that were given, those given as `undefined` among them. */
export function parseJointChanges<Type extends JointType>(
  type: Type,
  input: unknown,
): JointChangeSettings<Type> {
  return parse(
    (changes[type] ??= z.strictObject(adjustable()[type as JointType])),
    input,
  ) as JointChangeSettings<Type>;
}
