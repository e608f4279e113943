import { clamp, TINY } from "./scalar";
import { Vec3 } from "./vec3";

/** The share of a straight path, from 0 to 1, at which it is nearest the origin. */
export function shareNearest(start: Vec3, path: Vec3): f32 {
  return clamp(-start.dot(path) / (path.lengthSquared() + TINY), 0, 1);
}
