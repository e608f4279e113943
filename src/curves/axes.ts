import type { ReadonlyVec3, Vec3 } from "../math/index.ts";
import { type Numbers, parse, vector } from "../schema/index.ts";
import type { CurveChannel, View } from "./motion.ts";

export const AXIS_NAMES = ["x", "y", "z"] as const;

/** Z up is a quarter turn about X, so it is right-handed too: rotation axes turn as positions do. */
export function inView([x, y, z]: ReadonlyVec3, { up }: View): Vec3 {
  return up === "y" ? [x, y, z] : [x, 0 - z, y];
}

/** A vector option that was given in the view's axes, with Y up. */
export function fromView(given: Numbers | undefined, key: string, { up }: View): Vec3 | undefined {
  if (given === undefined) return undefined;
  const [x, y, z] = parse(vector, given, [key]);
  return up === "y" ? [x, y, z] : [x, z, 0 - y];
}

/** The height, and each level axis that one of the vectors `used` has a part along. */
export function positionChannels(
  positionAt: (time: number) => ReadonlyVec3,
  used: readonly (ReadonlyVec3 | undefined)[],
  view: View,
): CurveChannel[] {
  return AXIS_NAMES.flatMap((name, axis) =>
    name === view.up || used.some((each) => each && inView(each, view)[axis] !== 0)
      ? [{ name, unit: "m", at: (time: number) => inView(positionAt(time), view)[axis] }]
      : [],
  );
}
