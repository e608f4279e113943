import { pow } from "./index.ts";

/** One channel of an sRGB colour, from 0 to 1, in linear light. */
export function toLinear(srgb: number): number {
  return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
}
