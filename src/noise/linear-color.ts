import type { LinearColor } from "../geometry/surface.ts";
import { toLinear } from "../math/srgb.ts";

/** `#rrggbb` in linear light. */
export function linearColor(hex: string): LinearColor {
  const channel = (at: number): number =>
    toLinear(Number.parseInt(hex.slice(at, at + 2), 16) / 255);
  return [channel(1), channel(3), channel(5)];
}
