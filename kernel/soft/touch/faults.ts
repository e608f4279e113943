// Finds features that have crossed, or all but.
import { LANES } from "../../math/float-wide";
import { lesser } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftContact, SoftFault } from "./contact";
import { Corners } from "./corners";
import { Encounter, Party } from "./encounter";
import { SEAM_SHARE } from "./tuning";

/** Tests edges against faces. `mine` and `theirs` have the bits of each body's edges. */
export function findCrossings(encounter: Encounter, mine: i32, theirs: i32): void {
  for (; mine; mine &= mine - 1) {
    const lane = ctz(mine) & 3;
    findCrossing(encounter, encounter.a, ctz(mine) - lane + encounter.lane, lane);
  }
  for (; theirs; theirs &= theirs - 1)
    findCrossing(encounter, encounter.b, ctz(theirs), encounter.lane);
}

/** Of an edge of one party, and the face in a lane of the other. */
function findCrossing(encounter: Encounter, owner: Party, edge: i32, lane: i32): void {
  const isFirst = owner == encounter.a;
  const other = isFirst ? encounter.b : encounter.a;
  if (!other.isTriangle(lane)) return;
  const fault = new SoftFault();
  fault.particles.put(0, owner.particle(edge));
  fault.particles.put(1, owner.particle(Corners.after(edge)));
  for (let k = 0; k < 3; k++) fault.particles.put(2 + k, other.particle(lane + LANES * k));
  if (!pierces(fault.particles, encounter.offset.lane(0).scale(isFirst ? 1 : -1))) return;
  fault.split = 2;
  fault.count = 5;
  encounter.crossingCount++;
  report(encounter, fault);
}

/** It tests a point on the edge, since signs of volumes are mere noise where the cloth is flat. */
function pierces(particles: Span<i32>, offset: Vec3): bool {
  const points = state.softPoints.items;
  const start = points.at(particles.at(0)).vector.add(offset);
  const path = points.at(particles.at(1)).vector.sub(points.at(particles.at(0)).vector);
  const a = points.at(particles.at(2)).vector.sub(start);
  const b = points.at(particles.at(3)).vector.sub(start);
  const c = points.at(particles.at(4)).vector.sub(start);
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
export function reportIfClosing(encounter: Encounter, contact: SoftContact): void {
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
  if (contact.target < before.length()) report(encounter, fault);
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
}
