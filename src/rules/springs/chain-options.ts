import * as z from "zod/mini";
import type { ReadonlyVec3, Vec3 } from "../../math/index.ts";
import { convert } from "../../schema/field.ts";
import { LIMITS, type Range } from "../../schema/limits.ts";
import { angleIn, numberIn } from "../../schema/numbers.ts";
import { GRAVITY, type Gravity } from "../gravity.ts";
import { numberOrPreset } from "../presets.ts";
import { ChainMotion } from "./chain-motion.ts";
import { tune, tuningKeys, type SpringTuning } from "./tuning.ts";

/** A step's work grows as the cube of this. */
export const MAX_CHAIN_BONES = 64;

export const MAX_ANGLE_RANGE: Range = { min: 0, max: Math.PI, unit: "rad" };

const DEFAULT_DAMPING_RATIO = 0.3;

/** The tuning is that of the whole chain's slowest swing, however many bones it has. */
export interface ChainTuning extends SpringTuning {
  /** The downward pull in m/s², its name, or a vector. Default 0: a pose has its droop already. */
  gravity?: Gravity | ReadonlyVec3 | undefined;
  /** The most that each joint may bend away from its animated pose, in radians. Default no limit. */
  maxAngle?: number | undefined;
}

const part = numberIn(LIMITS.acceleration);
const vector = z.tuple([part, part, part]);
const downward = convert(
  numberOrPreset({ ...LIMITS.acceleration, min: 0 }, GRAVITY),
  (strength): Vec3 => [0, -strength, 0],
);

/** The list comes first, so that a fault is reported for the form that was meant. */
export const chainGravity = z.union([vector, downward]);

export const chainKeys = {
  ...tuningKeys,
  gravity: z.optional(chainGravity),
  maxAngle: z.optional(angleIn(MAX_ANGLE_RANGE)),
};

export function chainMotion(
  settings: SpringTuning & { gravity?: ReadonlyVec3 | undefined; maxAngle?: number | undefined },
): ChainMotion {
  const { gravity = [0, 0, 0], maxAngle = Math.PI } = settings;
  return new ChainMotion({ ...tune(settings, DEFAULT_DAMPING_RATIO), gravity, maxAngle });
}
