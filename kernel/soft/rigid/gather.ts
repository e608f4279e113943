// Finds what each soft body may touch in the rest of the step.
import { BoxSearch } from "../../broadphase/box-search";
import { Tree } from "../../broadphase/tree";
import { Bounds } from "../../math/bounds";
import { FloatWide, LANES } from "../../math/float-wide";
import { Pose } from "../../math/pose";
import { Quat } from "../../math/quat";
import { clear } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";
import { NONE } from "../../memory/list";
import { sortKeys } from "../../memory/sort";
import { Shape, shapeBounds, ShapeType } from "../../shapes/shape";
import { Body } from "../../state/body";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { MAX_DISTANCE } from "../../tuning";
import { boundsBetween, Point, PointWide } from "../point";
import { SoftBody } from "../records";
import { findWall, Wall } from "./distance";
import { findFooting } from "./footing";
import { gatherSnags } from "./gather-snags";
import { borrow } from "./loans";
import { meetingOf, placePiece, restartOdometer, travelOf } from "./meetings";
import { NearBlock, Piece } from "./records";
import { radiiOf, splatAxes } from "./touch-particles";
import { LOAN_RANGE_SHARE } from "./tuning";

export function mayTouch(soft: SoftBody, body: Body): bool {
  return !(body.isSensor | (soft.layer & body.ignoredLayers) | (body.layer & soft.ignoredLayers));
}

/** `points` are where its particles are at the start of the substep. */
export function gatherCandidates(soft: SoftBody, points: Span<Point>): void {
  const all = scratch.softRigid;
  const bounds = Bounds.empty();
  boundBlocks(soft, points, bounds);
  all.swatchBounds.length = 0;
  all.nearBodies.length = 0;
  const reach = soft.model.hide.radius + all.spreads.at(soft.index).odometer.reach;
  const wide = bounds.shift(soft.origin).grow(reach);
  // An endless box would enter the trees' free lanes. The step that made it will be undone.
  if (!(MAX_DISTANCE > wide.size().length())) return;
  listNearBodies(soft, state.staticTree, wide);
  listNearBodies(soft, state.movingTree, wide);
  sortKeys(all.nearBodies);

  for (let i = 0; i < all.nearBodies.length; i++) {
    const index = meetingOf(soft, i32(all.nearBodies.at(i)));
    const meeting = all.meetings.at(index);
    if (!meeting.hasPins) findFooting(meeting.obstacle);
    restartOdometer(meeting.odometer, travelOf(meeting));
    all.spreads.at(soft.index).isNearDynamic |= meeting.obstacle.isDynamic;
    const body = meeting.obstacle.body;
    const pose = new Pose(body.localCenter.negate(), Quat.identity());
    if (body.shape.type != ShapeType.Compound) {
      gatherPiece(index, body.shape, pose, points);
      continue;
    }
    const frame = new Pose(meeting.center, meeting.obstacle.rotation).mul(pose).frame();
    const local = bounds.transform(frame.inverse());
    const children = new BoxSearch(
      body.shape.tree,
      local.grow(soft.model.hide.radius + meeting.odometer.reach),
    );
    for (let k = children.next(); k != NONE; k = children.next()) {
      const child = body.shape.children.at(k);
      gatherPiece(index, child.shape, pose.mul(child.pose), points);
    }
  }
}

function boundBlocks(soft: SoftBody, points: Span<Point>, whole: Bounds): void {
  const last = soft.model.particleCount - 1;
  const boxes = scratch.softRigid.blockBounds;
  boxes.reset(last / LANES + 1);
  const least = points.at(0).wide.clone();
  const most = least.clone();
  for (let first = 0; first <= last; first += LANES) {
    const low = points.at(first).wide.clone();
    const high = low.clone();
    for (let i = first + 1; i <= min(first + LANES - 1, last); i++) {
      low.copy(low.min(points.at(i).wide));
      high.copy(high.max(points.at(i).wide));
    }
    boxes.put(first / LANES, boundsBetween(low, high));
    least.copy(least.min(low));
    most.copy(most.max(high));
  }
  whole.copy(boundsBetween(least, most));
}

/** The trees still have the boxes that were made for this step's motion. */
function listNearBodies(soft: SoftBody, tree: Tree, bounds: Bounds): void {
  const search = new BoxSearch(tree, bounds);
  for (let id = search.next(); id != NONE; id = search.next())
    if (mayTouch(soft, state.bodies.at(id))) scratch.softRigid.nearBodies.push(u64(id));
}

function gatherPiece(meetingIndex: i32, shape: Shape, local: Pose, points: Span<Point>): void {
  const all = scratch.softRigid;
  const piece = all.pieces.at(all.pieces.extend());
  piece.meetingIndex = meetingIndex;
  piece.shape = shape;
  piece.local = local;
  placePiece(piece);
  const meeting = piece.meeting;
  const reach = meeting.soft.model.hide.radius + meeting.odometer.reach;
  const near = Bounds.empty();
  shapeBounds(shape, new Pose(meeting.center, meeting.obstacle.rotation).mul(local), near);
  near.copy(near.grow(reach));

  piece.firstBlock = all.blocks.length;
  for (let i = 0; i < all.blockBounds.length; i++) {
    const bounds = all.blockBounds.at(i);
    if (!bounds.overlaps(near)) continue;
    if (shape.type == ShapeType.Mesh) gatherForMesh(piece, i * LANES, bounds.grow(reach));
    else if (meeting.obstacle.isDynamic) gatherForDynamic(piece, i * LANES, points);
    else all.blocks.push(new NearBlock(i * LANES, 0, NONE));
  }
  piece.endBlock = all.blocks.length;
  piece.firstElement = all.elements.length;
  gatherSnags(piece, points, near);
  piece.endElement = all.elements.length;
  if (piece.endBlock == piece.firstBlock && piece.endElement == piece.firstElement)
    all.pieces.length--;
}

function gatherForMesh(piece: Piece, first: i32, bounds: Bounds): void {
  const all = scratch.softRigid;
  const search = new BoxSearch(piece.shape.tree, bounds.transform(piece.frame.inverse()));
  if (search.next() == NONE) return;
  const index = all.facets.extend();
  clear(all.facets.at(index));
  all.facets.at(index).slack = FloatWide.splat(-1);
  all.blocks.push(new NearBlock(first, 0, index));
}

function gatherForDynamic(piece: Piece, first: i32, points: Span<Point>): void {
  const all = scratch.softRigid;
  const meeting = piece.meeting;
  const model = meeting.soft.model;
  const offsets = PointWide.load(points, first).vector.sub(Vec3Wide.splat(piece.frame.origin));
  const wall = new Wall();
  findWall(piece.shape, splatAxes(piece.frame.axes).applyTransposed(offsets), wall);
  const gaps = wall.distance.sub(radiiOf(meeting.soft, first));
  const isNear = gaps.least() < meeting.odometer.reach;
  if (isNear) all.blocks.push(new NearBlock(first, gaps.least(), all.grips.length));
  for (let i = first; i < first + LANES; i++) {
    if (isNear) all.grips.at(all.grips.extend()).start(i, i, i);
    if (abs(gaps.lane(i - first)) < LOAN_RANGE_SHARE * model.hide.span) borrow(meeting, i);
  }
}
