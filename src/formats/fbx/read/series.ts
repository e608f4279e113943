import { vec3At } from "../../../clip/packed.ts";
import type { ReadonlyVec3, Vec3 } from "../../../math/index.ts";

/** A vector at rest, and on each frame unless it stays at rest. */
export interface Series {
  readonly rest: Vec3;
  readonly frames?: Float64Array | undefined;
}

export const ONES: Series = { rest: [1, 1, 1] };

/** Keys are in single precision and properties in double, so equal ones differ by this share. */
const ROUNDING = 1e-6;

/** Exporters key every channel, and most never move. Those take no memory. */
export function seriesOf(rest: Vec3, frames: Float64Array | undefined): Series {
  const slack = ROUNDING * Math.hypot(...rest);
  const isStill = frames?.every((value, i) => Math.abs(value - rest[i % 3]) <= slack);
  return { rest, frames: isStill ? undefined : frames };
}

export function valueAt({ rest, frames }: Series, frame: number): Vec3 {
  return frames ? vec3At(frames, 3 * frame) : rest;
}

export function combine(
  a: Series,
  b: Series,
  join: (a: ReadonlyVec3, b: ReadonlyVec3) => Vec3,
): Series {
  const longer = a.frames ?? b.frames;
  const frames = longer && new Float64Array(longer.length);
  for (let frame = 0; frames && 3 * frame < frames.length; frame++) {
    frames.set(join(valueAt(a, frame), valueAt(b, frame)), 3 * frame);
  }
  return { rest: join(a.rest, b.rest), frames };
}

export function isUniform({ rest, frames }: Series): boolean {
  const isEven = (scale: number, first: number): boolean =>
    Math.abs(scale - first) <= 10 * ROUNDING * Math.abs(first);
  return (
    rest.every((scale) => isEven(scale, rest[0])) &&
    (frames?.every((scale, i) => isEven(scale, frames[i - (i % 3)])) ?? true)
  );
}
