// Particles against a piece. A contact's plane is found where the particle was still outside, and
// holds for its whole path, so nothing is too fast or too thin.
import { FloatWide, LANES } from "../../math/float-wide";
import { Mat3 } from "../../math/mat3";
import { addressOf, square, TINY, view } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { Mat3Wide, Vec3Wide } from "../../math/vec3-wide";
import { Shape, ShapeType } from "../../shapes/shape";
import { scratch } from "../../state/scratch";
import { PointWide } from "../point";
import { SoftBody } from "../records";
import { wasPushed } from "../touch/supports";
import { findWall, Wall } from "./distance";
import { FACETS, refreshFacets } from "./facets";
import { press, recovery, Touch } from "./press";
import { Meeting, NearBlock } from "./records";
import { ADVANCES, LIFT_SPEED, SLOW_SLIDE_SHARE } from "./tuning";

/** Four particles in a substep. */
class Approach {
  /** In the piece's frame. */
  starts: Vec3Wide;
  paths: Vec3Wide;
  radii: FloatWide;
  /** Its distance is that at the start, along its normal. */
  wall: Wall;
  /** The true gaps at the start. */
  gaps: FloatWide;
  /** The share of each path at which its wall was found. */
  share: FloatWide;
}

export function radiiOf(soft: SoftBody, first: i32): FloatWide {
  return view<FloatWide>(addressOf(soft.model.radii) + usize(first) * sizeof<f32>());
}

export function splatAxes(axes: Mat3): Mat3Wide {
  return new Mat3Wide(Vec3Wide.splat(axes.x), Vec3Wide.splat(axes.y), Vec3Wide.splat(axes.z));
}

/** Safe on any thread, unless the piece is of a dynamic body. */
export function touchParticles(begin: i32, end: i32): void {
  const all = scratch.softRigid;
  const piece = all.piece;
  const meeting = piece.meeting;
  const obstacle = meeting.obstacle;
  const soft = meeting.soft;
  const points = soft.points;
  const starts = soft.starts;
  const axes = splatAxes(piece.frame.axes);
  const isMesh = piece.shape.type == ShapeType.Mesh;
  const sides = isMesh ? FACETS : 1;
  const approach = new Approach();
  const wall = approach.wall;
  for (let i = begin; i < end; i++) {
    const block = all.blocks.at(i);
    if (!meeting.odometer.hasReached(block.due)) continue;
    if (all.isRetouching && !wasPushed(soft, block.first)) continue;
    const start = PointWide.load(starts, block.first).vector;
    const turn = Vec3Wide.splat(obstacle.isDynamic ? obstacle.shapeTurn : obstacle.turn.now);
    const arm = start.sub(Vec3Wide.splat(meeting.center));
    const carried = Vec3Wide.splat(obstacle.move.now).add(turn.cross(arm));
    approach.starts = axes.applyTransposed(start.sub(Vec3Wide.splat(piece.frame.origin)));
    approach.radii = radiiOf(soft, block.first);

    for (let side = 0; side < sides; side++) {
      const point = PointWide.load(points, block.first);
      const path = point.vector.sub(start).sub(carried);
      approach.paths = axes.applyTransposed(path);
      if (isMesh) meetFacet(piece.shape, block, side, approach);
      else {
        meetConvex(piece.shape, approach);
        block.due = meeting.odometer.before + approach.gaps.least();
      }
      const floor = approach.gaps.plus(recovery()).min(FloatWide.zero());
      const depth = floor
        .add(approach.radii)
        .sub(wall.distance)
        .sub(wall.normal.dot(approach.paths));
      const isPressed = depth.plus(obstacle.isDynamic ? recovery() : 0).positive();
      if (isPressed.bits() == 0) continue;
      if (obstacle.isDynamic) {
        pressLanes(meeting, block, isPressed.bits(), approach);
        continue;
      }

      const normal = axes.apply(wall.normal);
      const isMoved = isPressed.where(point.weight.positive());
      const slip = path.sub(Vec3Wide.splat(obstacle.glide)).reject(normal);
      const push = normal.scale(depth).sub(slip.clampLength(depth.times(meeting.friction)));
      new PointWide(point.vector.add(push.where(isMoved)), point.weight).store(points, block.first);
      const sunk = approach.gaps.add(approach.radii).negate().where(isMoved);
      if (sunk.positive().bits() != 0) lift(soft, block.first, normal, sunk);
    }
  }
}

/** Moves the whole of their paths outwards, which gives them no speed. */
function lift(soft: SoftBody, first: i32, normals: Vec3Wide, depths: FloatWide): void {
  const most = FloatWide.splat(LIFT_SPEED * scratch.soft.substep);
  const lifts = normals.scale(depths.min(most)).where(depths.positive());
  for (let lane = 0; lane < LANES; lane++) {
    const point = soft.points.at(first + lane);
    const start = soft.starts.at(first + lane);
    point.vector = point.vector.add(lifts.lane(lane));
    start.vector = start.vector.add(lifts.lane(lane));
  }
}

/** A plane found far from where a fast particle arrives would be a wall in the wrong place. */
function meetConvex(shape: Shape, approach: Approach): void {
  const wall = approach.wall;
  const paths = approach.paths;
  const radii = approach.radii;
  findWall(shape, approach.starts, wall);
  approach.gaps = wall.distance.sub(radii);
  approach.share = FloatWide.zero();
  if (shape.type == ShapeType.Plane) return;
  const slowSquared = radii.mul(radii.plus(shape.radius)).times(square(SLOW_SLIDE_SHARE));
  const share = approach.share;
  for (let round = 1; round < ADVANCES; round++) {
    const closing = wall.normal.dot(paths).negate();
    const slides = paths.lengthSquared().sub(closing.mul(closing)).above(slowSquared);
    const hits = closing.above(wall.distance.sub(radii)).where(closing.positive());
    const safe = wall.distance.sub(radii.times(0.5)).div(closing.plus(TINY));
    const advances = slides.where(hits).where(safe.above(share));
    if (advances.bits() == 0) return;
    share.copy(advances.choose(safe.min(FloatWide.splat(1)), share));
    const gone = paths.scale(share);
    findWall(shape, approach.starts.add(gone), wall);
    wall.distance = wall.distance.sub(wall.normal.dot(gone));
  }
}

function meetFacet(mesh: Shape, block: NearBlock, side: i32, approach: Approach): void {
  const facets = scratch.softRigid.facets.at(block.extra);
  if (side == 0) refreshFacets(mesh, facets, approach.starts, approach.paths, approach.radii);
  const wall = facets.walls.at(side);
  approach.wall.normal = wall.normal;
  approach.wall.distance = wall.distance.add(wall.normal.dot(approach.starts.sub(facets.anchor)));
  approach.share = FloatWide.zero();
  approach.gaps = approach.wall.distance.sub(approach.radii);
}

/** One after another, as each moves the body. */
function pressLanes(meeting: Meeting, block: NearBlock, lanes: i32, approach: Approach): void {
  const all = scratch.softRigid;
  const count = min(LANES, meeting.soft.model.particleCount - block.first);
  const touch = new Touch();
  touch.shares = Vec3.axis(0);
  for (let lane = 0; lane < count; lane++) {
    if (((lanes >> lane) & 1) == 0) continue;
    touch.normal = all.piece.frame.axes.apply(approach.wall.normal.lane(lane));
    touch.lead = all.piece.frame.axes.apply(approach.paths.scale(approach.share).lane(lane));
    touch.radius = approach.radii.lane(lane);
    touch.gap = approach.wall.distance.lane(lane) - touch.radius;
    touch.startGap = approach.gaps.lane(lane);
    press(meeting, all.grips.at(block.extra + lane), touch);
  }
}
