// Sets aside, four at a time, the pairs of faces that a plane keeps apart throughout the round.
import { FloatWide, LANES } from "../../math/float-wide";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { findCrossings } from "./faults";
import { compareEdges, compareVertices } from "./features";
import { Encounter, Party } from "./encounter";
import { FaceShapes } from "./records";
import {
  CLEARANCE_SHARE,
  EDGE_SHARE,
  FOLD_SHARE,
  MAX_SEED_CONTACTS,
  ROUNDING_SHARE,
} from "./tuning";

/** `lanes` and `joins` have bit 4i + j for face i of block `a` and face j of block `b`. */
export function compareFaces(encounter: Encounter, a: i32, b: i32, lanes: i32, joins: i32): void {
  if (encounter.count + encounter.faultCount >= MAX_SEED_CONTACTS) return;
  const mine = encounter.a.shapes.at(a);
  const others = encounter.b.shapes.at(b);
  const face = new FaceShapes();
  const axis = Vec3Wide.zero();
  for (let i = 0; i < LANES; i++) {
    const row = (lanes >> (LANES * i)) & 15;
    if (!row) continue;
    for (let k = 0; k < 3; k++) {
      face.corners.put(k, Vec3Wide.splat(mine.corners.at(k).lane(i)).add(encounter.offset));
      face.ends.put(k, Vec3Wide.splat(mine.ends.at(k).lane(i)).add(encounter.offset));
    }
    const center = Vec3Wide.splat(mine.center.lane(i)).add(encounter.offset);
    const normal = Vec3Wide.splat(mine.normal.lane(i));
    const thickness = encounter.b.tree.blocks
      .at(b)
      .radius.plus(encounter.a.tree.blocks.at(a).radius.lane(i));
    const areTriangles = normal.lengthSquared().mul(others.normal.lengthSquared()).positive();
    const edgeThickness = areTriangles.choose(thickness.times(EDGE_SHARE), thickness);
    const margin = FloatWide.splat(encounter.a.bounds.at(a).margin.lane(i)).max(
      encounter.b.bounds.at(b).margin,
    );
    const joined = (joins >> (LANES * i)) & 15;
    let vertices = scratch.soft.touch.wantsContacts ? row : 0;
    let edges = vertices;
    let crossing = row;
    for (let attempt = 0; attempt < 3 && vertices | crossing; attempt++) {
      // Neighbours mostly lie side by side, and others one over the other.
      const kind = joins ? 2 - attempt : attempt;
      if (kind == 0) axis.copy(others.normal);
      else if (kind == 1) axis.copy(normal);
      else axis.copy(center.sub(others.center).normalize());
      const now = gapsAlong(axis, face.corners, others.corners);
      const gap = now.ahead.max(now.behind);
      crossing &= ~gap.above(thickness.times(CLEARANCE_SHARE)).bits();
      crossing &= ~(joined & gap.above(thickness.times(-ROUNDING_SHARE)).bits());
      if (!vertices) continue;
      const then = gapsAlong(axis, face.ends, others.ends);
      const least = now.ahead.min(then.ahead).max(now.behind.min(then.behind)).sub(margin);
      vertices &= ~least.above(thickness).bits();
      edges &= ~least.above(edgeThickness).bits();
    }
    vertices |= crossing & ~joined;
    edges |= crossing & ~joined;
    if (vertices | crossing) pick(encounter.a, a, i);
    for (let rest = vertices | crossing; rest; rest &= rest - 1) {
      const j = ctz(rest);
      pick(encounter.b, b, j);
      if ((vertices >> j) & 1) {
        compareVertices(encounter, encounter.a, encounter.b, 1, thickness.lane(j));
        compareVertices(encounter, encounter.b, encounter.a, -1, thickness.lane(j));
      }
      if ((edges >> j) & 1) compareEdges(encounter, edgeThickness.lane(j));
      if ((crossing >> j) & 1) {
        findCrossings(encounter, encounter.a, encounter.b, 1);
        findCrossings(encounter, encounter.b, encounter.a, -1);
      }
    }
  }
}

/** How far one face is beyond the other along an axis, and how far short of it. */
class AxisGaps {
  constructor(
    public ahead: FloatWide,
    public behind: FloatWide,
  ) {}
}

function gapsAlong(axis: Vec3Wide, a: Span<Vec3Wide>, b: Span<Vec3Wide>): AxisGaps {
  const a0 = axis.dot(a.at(0));
  const a1 = axis.dot(a.at(1));
  const a2 = axis.dot(a.at(2));
  const b0 = axis.dot(b.at(0));
  const b1 = axis.dot(b.at(1));
  const b2 = axis.dot(b.at(2));
  return new AxisGaps(
    a0.min(a1).min(a2).sub(b0.max(b1).max(b2)),
    b0.min(b1).min(b2).sub(a0.max(a1).max(a2)),
  );
}

/**
 * Of the pairs of faces in two adjoining blocks, those that may be folded onto each other. The
 * others' centres stay about as far apart as they are at rest.
 */
export function foldedLanes(party: Party, a: i32, b: i32, lanes: i32): i32 {
  const mine = party.shapes.at(a);
  const others = party.shapes.at(b);
  const first = party.tree.blocks.at(a);
  const second = party.tree.blocks.at(b);
  let folded = 0;
  for (let i = 0; i < LANES; i++) {
    if (!((lanes >> (LANES * i)) & 15)) continue;
    const atRest = Vec3Wide.splat(first.center.lane(i)).sub(second.center).length();
    const now = Vec3Wide.splat(mine.center.lane(i)).sub(others.center).length();
    const then = Vec3Wide.splat(mine.endCenter.lane(i)).sub(others.endCenter).length();
    const slack = FloatWide.splat(first.height.lane(i)).min(second.height).times(FOLD_SHARE);
    folded |= slack.atMost(now.sub(atRest).abs().max(atRest.sub(then))).bits() << (LANES * i);
  }
  return folded & lanes;
}

function pick(party: Party, index: i32, lane: i32): void {
  const block = party.tree.blocks.at(index);
  const first = party.body.particles.first;
  for (let k = 0; k < 3; k++) party.corners.put(k, first + block.corners.at(k).particle(lane));
  party.corners.put(3, party.corners.at(0));
  party.owned = block.owned.at(lane);
}
