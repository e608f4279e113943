// Compares a face with four others. It sets aside each vertex and edge that stays clear of the other
// face throughout the round, along that face's normal or along the line between their centres.
import { FloatWide, LANES } from "../../math/float-wide";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { Encounter } from "./encounter";
import { findCrossings } from "./faults";
import { compareEdges, compareVertices } from "./features";
import { ALL_CORNERS, CornerValues, EACH_CORNER, EDGE_SHIFT, Corners } from "./corners";
import { CLEARANCE_SHARE, EDGE_SHARE, MAX_SEED_CONTACTS, ROUNDING_SHARE } from "./tuning";

/** Of a face's features. */
const FIRST_LANE = EACH_CORNER | (EACH_CORNER << EDGE_SHIFT);

/** Where a face's corners are against another face, during the round. */
class Bearing {
  constructor(
    /** Their least distances from it along the line of centres. */
    public beside: CornerValues,
    /** Their heights above its plane, at the start and at the end. */
    public now: CornerValues,
    public then: CornerValues,
  ) {}

  /** Positive if it starts wholly on one side of the plane. */
  get gap(): FloatWide {
    return this.now.least().max(this.now.most().negate());
  }
  /** The same, throughout the round. */
  get leastGap(): FloatWide {
    return this.now.min(this.then).least().max(this.now.max(this.then).most().negate());
  }
  /** The bits of the features that come within reach. */
  within(reach: FloatWide, edgeReach: FloatWide): i32 {
    const above = this.now.min(this.then);
    const below = this.now.max(this.then).negate();
    const vertices = this.beside.max(above).max(below);
    const edges = this.beside.alongEdges().max(above.alongEdges()).max(below.alongEdges());
    return vertices.bitsAtMost(reach) | (edges.bitsAtMost(edgeReach) << EDGE_SHIFT);
  }
}

/** The shortest that a vector gets as it makes a move. */
function closestApproach(start: Vec3Wide, move: Vec3Wide): Vec3Wide {
  const share = start.dot(move).negate().mul(move.lengthSquared().inverseOrZero());
  return start.addScaled(move, share.max(FloatWide.zero()).min(FloatWide.splat(1)));
}

/** `lanes` has bit 4i + j for face i of block `a` and face j of block `b`. */
export function compareFaces(encounter: Encounter, a: i32, b: i32, lanes: i32): void {
  if (encounter.count + encounter.crossingCount >= MAX_SEED_CONTACTS) return;
  const mine = encounter.a.shapes.at(a);
  const theirs = encounter.b.shapes.at(b);
  const first = encounter.a.tree.blocks.at(a);
  const second = encounter.b.tree.blocks.at(b);
  const offset = encounter.offset;
  const foresight = FloatWide.splat(f32(scratch.soft.touch.wantsContacts));
  encounter.a.block = first;
  encounter.b.block = second;
  while (lanes) {
    const i = ctz(lanes) / LANES;
    let row = (lanes >> (LANES * i)) & 15;
    lanes ^= row << (LANES * i);
    const thickness = second.radius.plus(first.radius.lane(i));
    const clearance = thickness.times(CLEARANCE_SHARE);
    const margin = theirs.margin.plus(mine.margin.lane(i));
    const reach = clearance.addScaled(thickness.add(margin), foresight);

    const between = Vec3Wide.splat(mine.now.center.lane(i)).sub(theirs.now.center);
    const later = Vec3Wide.splat(mine.then.center.lane(i)).sub(theirs.then.center);
    const axis = closestApproach(between.add(offset), later.sub(between)).normalize();
    const myDepths = mine.now.laneAlong(i, axis).add(axis.dot(offset));
    const theirDepths = theirs.now.along(axis);
    const closing = between.sub(later).dot(axis).max(FloatWide.zero());
    const apart = myDepths.least().sub(theirDepths.most());
    row &= apart.sub(closing).atMost(reach).bits();
    if (!row) continue;

    const hasStrand = second.segments.plus(first.segments.lane(i)).positive();
    const edgeThickness = hasStrand.choose(thickness, thickness.times(EDGE_SHARE));
    const edgeReach = clearance.addScaled(edgeThickness.add(margin), foresight);
    const onto = new Bearing(
      myDepths.sub(theirDepths.most().add(closing)),
      mine.now.laneOver(i, theirs.now, offset),
      mine.then.laneOver(i, theirs.then, offset),
    );
    row &= onto.leastGap.atMost(reach).bits();
    if (!row) continue;
    const myOwn = ((first.owned >> i) & FIRST_LANE) * row;
    const myFeatures = onto.within(reach, edgeReach) & myOwn;
    const myGap = onto.gap;
    const under = new Bearing(
      theirDepths.negate().add(myDepths.least().sub(closing)),
      theirs.now.overLane(mine.now, i, offset),
      theirs.then.overLane(mine.then, i, offset),
    );
    const kept = FIRST_LANE * (row & under.leastGap.atMost(reach).bits());
    const myNear = myFeatures & kept;
    const theirNear = under.within(reach, edgeReach) & second.owned & kept;
    if (!(myNear | theirNear)) continue;

    const myJoined = encounter.isOneBody ? second.sharesOf(first, i) : 0;
    const theirJoined = encounter.isOneBody ? second.sharedWith(first, i) : 0;
    const gap = apart.max(myGap).max(under.gap);
    const deep = gap.atMost(thickness.times(-ROUNDING_SHARE)).bits();
    const crossing = deep | (gap.atMost(clearance).bits() & ~Corners.lanesOf(myJoined));
    encounter.lane = i;
    encounter.thickness = thickness;
    encounter.edgeThickness = edgeThickness;
    const myVertices = myNear & ~myJoined & ALL_CORNERS;
    const theirVertices = theirNear & ~theirJoined & ALL_CORNERS;
    if (myVertices | theirVertices) compareVertices(encounter, myVertices, theirVertices);
    if (myNear >> EDGE_SHIFT && theirNear >> EDGE_SHIFT)
      compareEdges(encounter, myNear >> EDGE_SHIFT, theirNear >> EDGE_SHIFT);
    const myEdges = (myNear >> EDGE_SHIFT) & ~Corners.edgesAt(myJoined) & (EACH_CORNER * crossing);
    const theirEdges =
      (theirNear >> EDGE_SHIFT) & ~Corners.edgesAt(theirJoined) & (EACH_CORNER * crossing);
    if (myEdges | theirEdges) findCrossings(encounter, myEdges, theirEdges);
  }
}
