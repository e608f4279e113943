import * as z from "zod/mini";
import { convert, Refusal } from "../../schema/field.ts";
import { annotate, defaulted, optional, required } from "../../schema/help.ts";
import { fraction, friction, numberIn } from "../../schema/index.ts";
import { PLAIN_NOTATION, type Notation } from "../../schema/notation.ts";
import { mustBeOneOf } from "../../schema/wording.ts";
import { placementKeys, rigKeys } from "../keys.ts";
import { findOverreach, NAMED_POSTURES, STRAIGHT, type Posture } from "./posture.ts";
import { JOINTED_BONES, type JointName } from "./skeleton.ts";

type PoseName = keyof typeof NAMED_POSTURES;

/** A pose by name, or the angles of the joints that are not straight. One angle is a bend. */
export type RagdollPose<Angle = number> =
  | PoseName
  | { readonly [Name in JointName]?: Angle | { bend?: Angle; spread?: Angle; twist?: Angle } };

const POSE_NAMES = Object.keys(NAMED_POSTURES) as PoseName[];

function makePoseFormat<Angle, Rotation>({ angleIn }: Notation<Angle, Rotation>) {
  const angle = angleIn({ min: -Math.PI, max: Math.PI, unit: "rad" });
  const allAngles = z.strictObject({
    bend: defaulted(angle, 0, "Forward, but back at a knee."),
    spread: defaulted(angle, 0, "Away from the midline, or to the left in the trunk and neck."),
    twist: defaulted(angle, 0, "Outward, or to the left in the trunk and neck."),
  });
  const angles = annotate(z.union([allAngles, convert(angle, (bend) => ({ ...STRAIGHT, bend }))]), {
    id: "jointAngles",
  });
  const joints = JOINTED_BONES.map(
    ({ joint }) => [joint.name, optional(angles, "A bend, or all of its angles.")] as const,
  );
  const written = z.union([z.strictObject(Object.fromEntries(joints)), z.enum(POSE_NAMES)], {
    error: ({ input }) => mustBeOneOf(POSE_NAMES, input),
  });
  const pose = convert(written, (value): Posture | Refusal => {
    if (typeof value === "string") return NAMED_POSTURES[value];
    for (const bone of JOINTED_BONES) {
      const reason = findOverreach(bone, value[bone.joint.name] ?? STRAIGHT);
      if (reason) return new Refusal(reason, [bone.joint.name]);
    }
    return value;
  });
  return annotate(pose, { id: "pose" });
}

const poseFormats = new WeakMap<object, z.ZodMiniType>();

/** One for each notation, so that the JSON Schema spells it out once. */
export function poseFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  if (!poseFormats.has(notation)) poseFormats.set(notation, makePoseFormat(notation));
  return poseFormats.get(notation) as z.ZodMiniType<Posture, RagdollPose<Angle>>;
}

export const plainPose = poseFormat(PLAIN_NOTATION);
export const muscleStrength = numberIn({ min: 0, max: 100 });

export function ragdollFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return z.strictObject({
    type: required(z.literal("ragdoll"), "A human body of 16 parts."),
    ...rigKeys,
    ...placementKeys(notation),
    height: defaulted(numberIn({ min: 0.1, max: 100, unit: "m" }), 1.75, "In metres."),
    mass: optional(
      numberIn({ min: 1e-3, max: 1e8, unit: "kg" }),
      "In kilograms. Default: 75 at 1.75 m, by the cube of the height.",
    ),
    sex: defaulted(z.enum(["male", "female"]), "male", "Whose distribution of mass it has."),
    pose: optional(poseFormat(notation), 'The pose that it starts in. Default: "stand".'),
    strength: defaulted(muscleStrength, 0, "How firmly it holds that pose: 1 is a person's all."),
    jointFriction: defaulted(
      fraction,
      0.02,
      "What its joints resist when limp, as a share of a strength of 1.",
    ),
    friction: defaulted(friction, 0.7, "Of its surface."),
  });
}

export type RagdollSettings = z.output<ReturnType<typeof ragdollFormat<number, unknown>>>;
