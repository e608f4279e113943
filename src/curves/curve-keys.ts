import * as z from "zod/mini";
import { parse } from "../schema/index.ts";
import { fitKeys, keyTolerance } from "./fit-keys.ts";
import type { BezierKey } from "./keys.ts";
import { type Curve, endOf, fullCurve } from "./rule-curve.ts";

/** The keys that reproduce one channel of one motion. */
export interface ChannelKeys {
  /** The name of the motion. */
  readonly name: string;
  readonly channel: string;
  readonly tolerance: number;
  readonly keys: readonly BezierKey[];
}

/** What `curveKeys()` takes. */
export interface CurveKeysOptions {
  /** In each channel's own unit. Default 0.001 for metres and scale, and 0.05 for degrees. */
  tolerance?: number;
}

/** At a metre from the pivot, that many degrees are about a millimetre too. */
const TOLERANCES = { m: 0.001, "": 0.001, "°": 0.05 };

const optionsSchema = z.strictObject({ tolerance: z.optional(keyTolerance) });

/**
 * The few keys with tangents for each channel of a curve. The rectangle rule gets none.
 *
 * @example
 * curveKeys(ruleCurve({ type: "fall", height: 2 }))[0].keys.length; // 2
 */
export function curveKeys(curve: Curve, options: CurveKeysOptions = {}): ChannelKeys[] {
  const given = parse(optionsSchema, options).tolerance;
  const accurate = fullCurve(curve).motions.filter(({ isCoarse }) => !isCoarse);
  return accurate.flatMap((motion) => {
    const duration = endOf(motion, curve);
    const corners = motion.corners(duration, given ?? TOLERANCES.m);
    return motion.channels.map(({ name: channel, unit, at }) => {
      const tolerance = given ?? TOLERANCES[unit];
      const keys = fitKeys(at, { duration, tolerance, corners, fps: curve.fps });
      return { name: motion.name, channel, tolerance, keys };
    });
  });
}
