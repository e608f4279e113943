// Compares the vertices and edges that two faces own, four pairs at a time.
import { FloatWide, LANES } from "../../math/float-wide";
import { HUGE, lesser } from "../../math/scalar";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { PointWide } from "../point";
import { SoftContact } from "./contact";
import { reportIfClosing } from "./faults";
import { FeatureQueue, Encounter, Party } from "./encounter";
import { findNearest, NearestWide } from "./nearest";
import { OWNS_EDGE } from "./records";
import { CLEARANCE_SHARE, REST_GAP_SHARE } from "./tuning";

export function compareVertices(
  encounter: Encounter,
  owner: Party,
  other: Party,
  direction: f32,
  thickness: f32,
): void {
  const corners = other.corners;
  for (let owned = owner.owned % OWNS_EDGE; owned; owned &= owned - 1) {
    const p = owner.corners.at(ctz(owned));
    if (!other.isTriangle || other.has(p)) continue;
    encounter.vertices.add(p, corners.at(0), corners.at(1), corners.at(2), direction, thickness);
    if (encounter.vertices.count == LANES) flush(encounter, encounter.vertices);
  }
}

export function compareEdges(encounter: Encounter, thickness: f32): void {
  const a = encounter.a;
  const b = encounter.b;
  for (let mine = a.owned / OWNS_EDGE; mine; mine &= mine - 1) {
    const p = a.corners.at(ctz(mine));
    const q = a.corners.at(ctz(mine) + 1);
    for (let theirs = b.owned / OWNS_EDGE; theirs; theirs &= theirs - 1) {
      const r = b.corners.at(ctz(theirs));
      const s = b.corners.at(ctz(theirs) + 1);
      if (i32(p == r) | i32(p == s) | i32(q == r) | i32(q == s)) continue;
      encounter.edges.add(p, q, r, s, 1, thickness);
      if (encounter.edges.count == LANES) flush(encounter, encounter.edges);
    }
  }
}

/** Keeps the pairs that may come within their thickness in this round, while no particle strays. */
export function flush(encounter: Encounter, queue: FeatureQueue): void {
  const count = queue.count;
  if (count == 0) return;
  queue.count = 0;
  const pairs = new NearestWide();
  const offset = encounter.offset.scale(queue.direction);
  for (let k = 0; k < 4; k++) {
    const particles = queue.particles.at(k);
    for (let lane = count; lane < LANES; lane++) particles.bytes.put(lane, particles.bytes.at(0));
    pairs.corners.put(k, PointWide.gather(state.softPoints.items, particles).vector);
    if (k < queue.split) pairs.corners.put(k, pairs.corners.at(k).add(offset));
  }
  findNearest(pairs, queue.split);
  const distance = pairs.span.length();
  let near = queue.thickness.times(CLEARANCE_SHARE).above(distance).bits();
  if (scratch.soft.touch.wantsContacts) {
    const normal = pairs.span.scale(FloatWide.splat(1).div(distance));
    const low = FloatWide.splat(HUGE);
    const high = FloatWide.splat(-HUGE);
    const margin = FloatWide.zero();
    for (let k = 0; k < 4; k++) {
      const motion = PointWide.gather(scratch.soft.touch.motions.items, queue.particles.at(k));
      const height = pairs.corners.at(k).add(motion.vector).dot(normal);
      if (k < queue.split) low.copy(low.min(height));
      else high.copy(high.max(height));
      margin.copy(margin.max(motion.weight));
    }
    near |= queue.thickness
      .add(margin)
      .above(distance.min(low.sub(high)))
      .bits();
  }
  for (near &= (1 << count) - 1; near; near &= near - 1) keep(encounter, queue, pairs, ctz(near));
}

function keep(encounter: Encounter, queue: FeatureQueue, pairs: NearestWide, lane: i32): void {
  const contact = new SoftContact();
  for (let k = 0; k < 4; k++) {
    contact.particles.put(k, queue.particles.at(k).particle(lane));
    contact.weights.put(k, pairs.weights.at(k).lane(lane));
  }
  contact.split = queue.split;
  contact.offset = encounter.offset.lane(0).scale(queue.direction.lane(lane));
  contact.thickness = queue.thickness.lane(lane);
  if (encounter.isOneBody)
    contact.thickness = lesser(
      contact.thickness,
      REST_GAP_SHARE * contact.blend(encounter.a.rest).length(),
    );
  const span = pairs.span.lane(lane);
  const distance = span.length();
  if (distance < CLEARANCE_SHARE * contact.thickness) reportIfClosing(encounter, contact, distance);
  if (!scratch.soft.touch.wantsContacts || distance * contact.thickness == 0) return;
  contact.normal = span.scale(1 / distance);
  contact.target = distance;
  contact.friction = sqrt(
    encounter.a.body.model.hide.friction * encounter.b.body.model.hide.friction,
  );
  contact.seed = encounter.seed;
  scratch.soft.touch.found.claim(contact);
  encounter.count++;
}
