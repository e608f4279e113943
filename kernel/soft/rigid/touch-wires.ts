// A soft body's edges and triangles against a piece's wires, in the manner of `touch-particles`.
import { Nearest, nearestOnTriangle } from "../../contacts/simplex";
import { Mat3 } from "../../math/mat3";
import { clamp, greater, lesser, TINY } from "../../math/scalar";
import { shareNearest } from "../../math/segment";
import { Vec3 } from "../../math/vec3";
import { scratch } from "../../state/scratch";
import { press, recovery, Touch } from "./press";
import { Piece, Snag } from "./records";
import { LEAST_RADIUS, ROUGH_PASSES, ROUGH_SHARE, SLOW_SLIDE_SHARE, WIRE_ADVANCES } from "./tuning";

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
  const odometer = piece.meeting.odometer;
  let isRough = 1;
  for (let pass = 0; pass < ROUGH_PASSES && isRough; pass++) {
    isRough = 0;
    for (let i = piece.firstSnag; i < piece.endSnag; i++) {
      const snag = scratch.softRigid.snags.at(i);
      if (odometer.hasReached(snag.due - f32(pass) * odometer.last))
        isRough |= i32(touchWire(piece, snag));
    }
  }
}

/** True if it had to move the soft body by much of what keeps the two apart. */
function touchWire(piece: Piece, snag: Snag): bool {
  const meeting = piece.meeting;
  const soft = meeting.soft;
  const wire = snag.wire;
  const origin = piece.frame.toWorld(wire.start);
  const along = piece.frame.axes.apply(wire.end.sub(wire.start));
  const corners = new Mat3(origin, origin, origin);
  const paths = new Mat3(origin, origin, origin);
  for (let i = 0; i < 3; i++) {
    const start = snag.grip.of(soft.starts, i).vector;
    const carried = meeting.obstacle.moveAt(start.sub(meeting.center));
    corners.column(i).copy(start.sub(origin));
    paths.column(i).copy(snag.grip.of(soft.points, i).vector.sub(start).sub(carried));
  }

  const touch = new Touch();
  const nearest = new Nearest();
  touch.radius = greater(soft.model.radii.at(snag.grip.corners.at(0)), LEAST_RADIUS);
  const clearance = wire.radius + touch.radius;
  let share: f32 = 0;
  for (let round = 1; ; round++) {
    nearestToWire(corners, along, wire.isCorner, nearest);
    const length = nearest.point.length();
    if (round == 1) {
      touch.startGap = length - clearance;
      snag.due = meeting.odometer.before + touch.startGap;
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
    const isSlow = slide <= SLOW_SLIDE_SHARE * SLOW_SLIDE_SHARE * touch.radius * clearance;
    if (isSlow || advance < 0.01 || round == WIRE_ADVANCES) break;
    share += advance;
    for (let i = 0; i < 3; i++)
      corners.column(i).copy(corners.column(i).addScaled(paths.column(i), advance));
  }

  const inside = piece.frame.axes.apply(wire.inside.sub(wire.start));
  const outward = corners.apply(nearest.weights).sub(nearest.point).sub(inside);
  if (wire.radius == 0 && outward.dot(touch.normal) < -0.02 * outward.length()) return false;
  touch.shares = nearest.weights;
  return press(meeting, snag.grip, touch) > ROUGH_SHARE * clearance;
}
