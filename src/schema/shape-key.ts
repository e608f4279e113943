import { shortJson } from "../geometry/digest.ts";
import type { Shape } from "./shape.ts";

/** Short text that is equal for equal shapes, however long their lists. */
export function shapeKey(shape: Shape): string {
  // Looking for lists makes the plain shapes, which are the many, several times slower.
  return "radius" in shape || shape.type === "box" ? JSON.stringify(shape) : shortJson(shape);
}
