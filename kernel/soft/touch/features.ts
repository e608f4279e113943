// Compares the vertices and edges that two faces own, four pairs at a time.
import { FloatWide, LANES } from "../../math/float-wide";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftContact } from "./contact";
import { Corners, EACH_CORNER } from "./corners";
import { Encounter, FeatureQueue } from "./encounter";
import { reportIfClosing } from "./faults";
import { findNearest, NearestWide } from "./nearest";
import { CLEARANCE_SHARE, REST_GAP_SHARE, SLIDE_REACH } from "./tuning";

/** `mine` and `theirs` have the bits of the first body's corners and of the second's. */
export function compareVertices(encounter: Encounter, mine: i32, theirs: i32): void {
  const a = encounter.a;
  const b = encounter.b;
  for (; mine; mine &= mine - 1) {
    const lane = ctz(mine) & 3;
    const vertex = a.at(ctz(mine) - lane + encounter.lane);
    encounter.addVertex(vertex, b, lane, 1, encounter.thickness.lane(lane));
    if (encounter.vertices.count == LANES) flush(encounter, encounter.vertices);
  }
  for (; theirs; theirs &= theirs - 1) {
    const thickness = encounter.thickness.lane(ctz(theirs) & 3);
    encounter.addVertex(b.at(ctz(theirs)), a, encounter.lane, -1, thickness);
    if (encounter.vertices.count == LANES) flush(encounter, encounter.vertices);
  }
}

/** The same, for the edges that start at those corners. */
export function compareEdges(encounter: Encounter, mine: i32, theirs: i32): void {
  const a = encounter.a;
  const b = encounter.b;
  for (mine &= EACH_CORNER * Corners.lanesOf(theirs); mine; mine &= mine - 1) {
    const lane = ctz(mine) & 3;
    const corner = ctz(mine) - lane + encounter.lane;
    const p = a.at(corner);
    const q = a.at(Corners.after(corner));
    for (let rest = theirs & (EACH_CORNER << lane); rest; rest &= rest - 1) {
      const r = b.at(ctz(rest));
      const s = b.at(Corners.after(ctz(rest)));
      encounter.edges.add(p, q, r, s, 1, encounter.edgeThickness.lane(lane));
      encounter.edges.count -= i32(p == r) | i32(p == s) | i32(q == r) | i32(q == s);
      if (encounter.edges.count == LANES) flush(encounter, encounter.edges);
    }
  }
}

/** Keeps the pairs that may come within their thickness in this round, while no particle strays. */
export function flush(encounter: Encounter, queue: FeatureQueue): void {
  const count = queue.count;
  if (count == 0) return;
  queue.count = 0;
  const touch = scratch.soft.touch;
  const pairs = new NearestWide();
  if (count < LANES) queue.fillFrom(count);
  const offset = encounter.offset.scale(queue.direction);
  const points = state.softPoints.items;
  pairs.corners.put(0, queue.gather(points, 0).vector.add(offset));
  pairs.corners.put(1, queue.gather(points, 1).vector.add(offset.times(f32(queue.split - 1))));
  pairs.corners.put(2, queue.gather(points, 2).vector);
  pairs.corners.put(3, queue.gather(points, 3).vector);
  findNearest(pairs, queue.split);
  const distance = pairs.span.length();
  const normal = pairs.span.scale(FloatWide.splat(1).div(distance));
  const motion = Vec3Wide.zero();
  const margin = FloatWide.zero();
  const atRest = Vec3Wide.zero();
  for (let k = 0; k < 4; k++) {
    const own = queue.gather(touch.motions.items, k);
    motion.copy(motion.addScaled(own.vector, pairs.weights.at(k)));
    margin.copy(margin.max(own.weight));
    if (!encounter.isOneBody) continue;
    atRest.copy(atRest.addScaled(queue.gather(encounter.a.rest, k).vector, pairs.weights.at(k)));
  }
  const thickness = queue.thickness;
  if (encounter.isOneBody) thickness.copy(thickness.min(atRest.length().times(REST_GAP_SHARE)));
  const closing = motion.dot(normal).negate().max(FloatWide.zero());
  const reach = thickness
    .add(margin)
    .add(closing)
    .addScaled(motion.length(), FloatWide.splat(SLIDE_REACH));
  const touching = thickness.times(CLEARANCE_SHARE).above(distance).bits();
  const hasSide = distance.mul(thickness).positive();
  const kept = reach.above(distance).where(hasSide).bits() * touch.wantsContacts;
  for (let near = (kept | touching) & ((1 << count) - 1); near; near &= near - 1) {
    const lane = ctz(near);
    const contact = new SoftContact();
    describe(contact, encounter, queue, pairs, lane);
    contact.normal = normal.lane(lane);
    contact.target = distance.lane(lane);
    if ((touching >> lane) & 1) reportIfClosing(encounter, contact);
    // Those that no repair has moved are still there from the first search.
    if (!((kept >> lane) & 1) || (touch.since > 0 && !wasMoved(contact))) continue;
    touch.found.claim(contact);
    encounter.count++;
  }
}

function describe(
  contact: SoftContact,
  encounter: Encounter,
  queue: FeatureQueue,
  pairs: NearestWide,
  lane: i32,
): void {
  for (let k = 0; k < 4; k++) {
    contact.particles.put(k, queue.particles.at(k).particle(lane));
    contact.weights.put(k, pairs.weights.at(k).lane(lane));
  }
  contact.split = queue.split;
  contact.offset = encounter.offset.lane(0).scale(queue.direction.lane(lane));
  contact.thickness = queue.thickness.lane(lane);
  contact.friction = encounter.friction;
  contact.pair = encounter.pair;
  contact.seed = encounter.seed;
}

export function wasMoved(contact: SoftContact): bool {
  for (let k = 0; k < 4; k++)
    if (scratch.soft.touch.movedAt.at(contact.particles.at(k)) > 0) return true;
  return false;
}
