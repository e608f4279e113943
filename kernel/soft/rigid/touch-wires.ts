// A soft body's edges and triangles against a piece's wires, in the manner of `touch-particles`.
import { Nearest, nearestOnTriangle } from "../../contacts/simplex";
import { Mat3 } from "../../math/mat3";
import { clamp, greater, lesser, TINY } from "../../math/scalar";
import { shareNearest } from "../../math/segment";
import { Vec3 } from "../../math/vec3";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { PointWide } from "../point";
import { listSnags } from "./gather-snags";
import { Grip, press, recovery, Touch } from "./press";
import { NearElement, Meeting, Piece, Snag } from "./records";
import { splatAxes } from "./touch-particles";
import {
  LEAST_RADIUS,
  ROUGH_PASSES,
  ROUGH_SHARE,
  SLOW_SLIDE_SHARE,
  SNAG_FORESIGHT,
  WIRE_ADVANCES,
} from "./tuning";

/** `corners` are from the wire's start, and `wire` is the way to its end. */
export function nearestToWire(corners: Mat3, wire: Vec3, isCorner: i32, result: Nearest): void {
  if (isCorner) {
    nearestOnTriangle(corners.x, corners.y, corners.z, result);
    return;
  }
  const edge = corners.y.sub(corners.x);
  const across = edge.cross(wire);
  const guess = clamp(wire.cross(corners.x).dot(across) / (across.lengthSquared() + TINY), 0, 1);
  const onWire = wire.scale(shareNearest(corners.x.addScaled(edge, guess).negate(), wire));
  const share = shareNearest(corners.x.sub(onWire), edge);
  result.point = corners.x.addScaled(edge, share).sub(onWire);
  result.weights = new Vec3(1 - share, share, 0);
}

/** A blow moves corners so far that it undoes its neighbours' contacts, so it takes more passes. */
export function touchWires(piece: Piece): void {
  const all = scratch.softRigid;
  let isRough = 1;
  for (let pass = 0; pass < ROUGH_PASSES && isRough; pass++) {
    isRough = 0;
    for (let i = piece.firstElement; i < piece.endElement; i++) {
      const element = all.elements.at(i);
      const reached = followElement(piece, element);
      for (let k = element.firstSnag; k < element.endSnag; k++) {
        const snag = all.snags.at(k);
        if (reached >= snag.due) isRough |= i32(touchWire(piece, snag, element.travelled));
      }
    }
  }
}

/** How far it may have travelled by the end of this substep. Contacts may double the last part. */
function followElement(piece: Piece, element: NearElement): f32 {
  const meeting = piece.meeting;
  const obstacle = meeting.obstacle;
  const start = PointWide.gather(meeting.soft.starts, element.corners).vector;
  const end = PointWide.gather(meeting.soft.points, element.corners).vector;
  const local = splatAxes(piece.frame.axes).applyTransposed(
    start.sub(Vec3Wide.splat(piece.frame.origin)),
  );
  const turned = Vec3Wide.splat(obstacle.shapeTurn).cross(
    start.sub(Vec3Wide.splat(meeting.center)),
  );
  const path = end.sub(start).sub(Vec3Wide.splat(obstacle.move.now)).sub(turned);
  const going = sqrt(path.lengthSquared().greatest());
  element.travelled += sqrt(local.sub(element.starts).lengthSquared().greatest());
  element.starts = local;
  const reached = element.travelled + 2 * going + recovery();
  const left = f32(scratch.soft.substeps - scratch.soft.substepNumber);
  if (reached > element.horizon)
    listSnags(piece, element, (2 + lesser(left, SNAG_FORESIGHT)) * going);
  return reached;
}

/** True if it had to move the soft body by much of what keeps the two apart. */
function touchWire(piece: Piece, snag: Snag, travelled: f32): bool {
  const meeting = piece.meeting;
  const soft = meeting.soft;
  const wire = scratch.softRigid.wires.at(snag.wireIndex);
  const origin = piece.frame.toWorld(wire.start);
  const along = piece.frame.axes.apply(wire.end.sub(wire.start));
  const corners = new Mat3(origin, origin, origin);
  const paths = new Mat3(origin, origin, origin);
  findPaths(meeting, snag.grip, origin, corners, paths);

  const touch = new Touch();
  const nearest = new Nearest();
  touch.radius = greater(soft.model.radii.at(snag.grip.corners.at(0)), LEAST_RADIUS);
  const clearance = wire.radius + touch.radius;
  let share: f32 = 0;
  let isSlow: bool;
  for (let round = 1; ; round++) {
    nearestToWire(corners, along, wire.isCorner, nearest);
    const length = nearest.point.length();
    if (round == 1) {
      touch.startGap = length - clearance;
      snag.due = travelled + touch.startGap;
    }
    if (length < 1e-3 * touch.radius) return false;
    touch.normal = nearest.point.scale(1 / length);
    const rises = paths.applyTransposed(touch.normal);
    const rise = rises.dot(nearest.weights);
    const fall = -lesser(rises.x, lesser(rises.y, rises.z));
    touch.gap = length - clearance - rise * share;
    if (fall * (1 - share) <= length - clearance - recovery()) return false;

    let slide: f32 = 0;
    for (let i = 0; i < 3; i++)
      slide = greater(slide, paths.column(i).addScaled(touch.normal, -rise).lengthSquared());
    const room = length - wire.radius - 0.5 * touch.radius;
    const advance = lesser(1 - share, room / greater(fall, TINY));
    isSlow = slide <= SLOW_SLIDE_SHARE * SLOW_SLIDE_SHARE * touch.radius * clearance;
    if (isSlow || advance < 0.01 || round == WIRE_ADVANCES) break;
    share += advance;
    for (let i = 0; i < 3; i++)
      corners.column(i).copy(corners.column(i).addScaled(paths.column(i), advance));
  }

  const inside = piece.frame.axes.apply(wire.inside.sub(wire.start));
  const outward = corners.apply(nearest.weights).sub(nearest.point).sub(inside);
  if (wire.radius == 0 && outward.dot(touch.normal) < -0.02 * outward.length()) return false;
  touch.shares = nearest.weights;
  touch.lead = paths.apply(nearest.weights).scale(share);
  let depth = press(meeting, snag.grip, touch);
  if (!isSlow && wire.isCorner && wire.radius > 0)
    depth += pressAtEnd(meeting, snag.grip, origin, clearance, touch);
  return depth > ROUGH_SHARE * clearance;
}

/** A triangle that a ball has hit hard swings about the point of contact, and may cut into it elsewhere. */
function pressAtEnd(meeting: Meeting, grip: Grip, center: Vec3, clearance: f32, touch: Touch): f32 {
  const ends = new Mat3(center, center, center);
  const paths = new Mat3(center, center, center);
  findPaths(meeting, grip, center, ends, paths);
  const nearest = new Nearest();
  nearestOnTriangle(ends.x.add(paths.x), ends.y.add(paths.y), ends.z.add(paths.z), nearest);
  const shares = nearest.weights;
  const isThrough = nearest.point.dot(touch.normal) < 0;
  // Past an edge, it is the triangle across that edge that knows the way back.
  if (isThrough ? shares.x * shares.y * shares.z == 0 : nearest.point.length() >= clearance)
    return 0;
  touch.normal = nearest.point.normalize().scale(isThrough ? -1 : 1);
  touch.shares = shares;
  touch.lead = paths.apply(shares);
  touch.gap = ends.apply(shares).dot(touch.normal) - clearance;
  return press(meeting, grip, touch);
}

/** Where its corners began the substep, from `origin`, and their moves as the obstacle sees them. */
function findPaths(meeting: Meeting, grip: Grip, origin: Vec3, corners: Mat3, paths: Mat3): void {
  const soft = meeting.soft;
  for (let i = 0; i < 3; i++) {
    const start = grip.of(soft.starts, i).vector;
    const carried = meeting.obstacle.shapeMoveAt(start.sub(meeting.center));
    corners.column(i).copy(start.sub(origin));
    paths.column(i).copy(grip.of(soft.points, i).vector.sub(start).sub(carried));
  }
}
