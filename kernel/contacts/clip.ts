import { Vec3 } from "../math/vec3";
import { Face } from "../shapes/face";
import { MAX_CORNERS, Patch } from "./patch";

/**
 * Adds the points of `incident` that lie over the polygon `reference`, seen along the patch's
 * normal. `radius` rounds the incident face. It is used up.
 */
export function clipFaces(reference: Face, incident: Face, radius: f32, patch: Patch): void {
  const slope = reference.normal.dot(patch.normal);
  const side = copysign<f32>(1, slope);
  const outward = patch.normal.scale(side);
  const spare = new Face();
  const last = reference.corners.at(reference.count - 1).clone();
  for (let i = 0; i < reference.count; i++) {
    const corner = reference.corners.at(i);
    const inward = outward.cross(corner.sub(last));
    if (i & 1) clipByPlane(spare, corner, inward, incident);
    else clipByPlane(incident, corner, inward, spare);
    last.copy(corner);
  }

  const clipped = reference.count & 1 ? spare : incident;
  for (let i = 0; i < clipped.count; i++) {
    const corner = clipped.corners.at(i);
    const height = corner.sub(last).dot(reference.normal) / abs(slope);
    patch.add(corner.addScaled(patch.normal, side > 0 ? -radius : height), height - radius);
  }
}

/** Sutherland and Hodgman's step. */
function clipByPlane(face: Face, origin: Vec3, inward: Vec3, result: Face): void {
  const total = face.count;
  let count = 0;
  if (total > 0) {
    const from = face.corners.at(total - 1).clone();
    let fromDepth = from.sub(origin).dot(inward);
    for (let i = 0; i < total && count < MAX_CORNERS - 2; i++) {
      const to = face.corners.at(i);
      const toDepth = to.sub(origin).dot(inward);
      // A segment has one edge, not two.
      if (fromDepth * toDepth < 0 && (i > 0 || total > 2)) {
        result.corners.put(count++, from.lerp(to, fromDepth / (fromDepth - toDepth)));
      }
      result.corners.put(count, to);
      count += i32(toDepth >= 0);
      from.copy(to);
      fromDepth = toDepth;
    }
  }
  result.count = count;
}
