// Finds features that have crossed, or all but.
import { lesser } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftContact, SoftFault } from "./contact";
import { Encounter, Party } from "./encounter";
import { OWNS_EDGE } from "./records";
import { SEAM_SHARE } from "./tuning";

/** Tests the edges that one face owns against another. `direction` is as in a `FeatureQueue`. */
export function findCrossings(
  encounter: Encounter,
  owner: Party,
  other: Party,
  direction: f32,
): void {
  if (!other.isTriangle) return;
  const fault = new SoftFault();
  const offset = encounter.offset.lane(0).scale(direction);
  for (let owned = owner.owned / OWNS_EDGE; owned; owned &= owned - 1) {
    const p = owner.corners.at(ctz(owned));
    const q = owner.corners.at(ctz(owned) + 1);
    if (other.has(p) || other.has(q) || !pierces(p, q, other.corners, offset)) continue;
    fault.particles.put(0, p);
    fault.particles.put(1, q);
    for (let k = 0; k < 3; k++) fault.particles.put(2 + k, other.corners.at(k));
    fault.split = 2;
    fault.count = 5;
    report(encounter, fault);
  }
}

/** It tests a point on the edge, since signs of volumes are mere noise where the cloth is flat. */
function pierces(p: i32, q: i32, corners: Span<i32>, offset: Vec3): bool {
  const points = state.softPoints.items;
  const start = points.at(p).vector.add(offset);
  const path = points.at(q).vector.sub(points.at(p).vector);
  const a = points.at(corners.at(0)).vector.sub(start);
  const b = points.at(corners.at(1)).vector.sub(start);
  const c = points.at(corners.at(2)).vector.sub(start);
  const normal = b.sub(a).cross(c.sub(a));
  const near = normal.dot(a);
  const far = normal.dot(a.sub(path));
  if (near > 0 == far > 0) return false;
  const hit = path.scale(near / (near - far));
  const ab = a.sub(hit).cross(b.sub(hit)).dot(normal);
  const bc = b.sub(hit).cross(c.sub(hit)).dot(normal);
  const ca = c.sub(hit).cross(a.sub(hit)).dot(normal);
  return lesser(lesser(ab, bc), ca) > -SEAM_SHARE * normal.lengthSquared();
}

/** Features that all but touch have no side, and rounding could cross them. */
export function reportIfClosing(encounter: Encounter, contact: SoftContact, distance: f32): void {
  const fault = new SoftFault();
  const before = contact.offset.clone();
  for (let k = 0; k < 4; k++) {
    const particle = contact.particles.at(k);
    fault.particles.put(k, particle);
    before.copy(
      before.addScaled(scratch.soft.touch.tracks.at(particle).anchor, contact.weights.at(k)),
    );
  }
  fault.split = contact.split;
  fault.count = 4;
  if (distance < before.length()) report(encounter, fault);
}

/** The two lips of a tear were once one edge, and would catch on each other. */
function report(encounter: Encounter, fault: SoftFault): void {
  const rest = encounter.a.rest;
  for (let i = 0; i < fault.split && encounter.isOneBody; i++) {
    const place = rest.at(fault.particles.at(i)).vector;
    for (let j = fault.split; j < fault.count; j++)
      if (place.sub(rest.at(fault.particles.at(j)).vector).lengthSquared() == 0) return;
  }
  scratch.soft.touch.faults.claim(fault);
  encounter.faultCount++;
}
