import type { LinearColor } from "../geometry/surface.ts";
import { pow } from "../math/index.ts";

/** `#rrggbb` in linear light. */
export function linearColor(hex: string): LinearColor {
  const channel = (at: number): number => {
    const srgb = Number.parseInt(hex.slice(at, at + 2), 16) / 255;
    return srgb <= 0.04045 ? srgb / 12.92 : pow((srgb + 0.055) / 1.055, 2.4);
  };
  return [channel(1), channel(3), channel(5)];
}
