import { lerp } from "../../math/index.ts";

export const RAMP_LEVELS = 256;

/** `RAMP_LEVELS` opaque pixels, which run evenly through colours written as "#rrggbb". */
export function colorRamp(colors: readonly string[]): Uint32Array {
  const stops = colors.map((hex) =>
    [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)),
  );
  const bytes = new Uint8ClampedArray(4 * RAMP_LEVELS).fill(255);
  for (let level = 0; level < RAMP_LEVELS; level++) {
    const place = (level / (RAMP_LEVELS - 1)) * (stops.length - 1);
    const from = Math.min(Math.floor(place), stops.length - 2);
    bytes.set(
      stops[from].map((part, i) => lerp(part, stops[from + 1][i], place - from)),
      4 * level,
    );
  }
  return new Uint32Array(bytes.buffer);
}
