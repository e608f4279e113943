// A soft body's edges and triangles against a piece's wires, in the manner of `touch-particles`.
import { Nearest, nearestOnTriangle } from "../../contacts/simplex";
import { Mat3 } from "../../math/mat3";
import { clamp, greater, lesser, square, TINY } from "../../math/scalar";
import { shareNearest } from "../../math/segment";
import { Vec3 } from "../../math/vec3";
import { scratch } from "../../state/scratch";
import { press, Touch } from "./press";
import { Piece, Snag } from "./records";
import { ADVANCES, LEAST_RADIUS, SLOW_SLIDE_SHARE } from "./tuning";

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

export function touchWires(piece: Piece): void {
  const odometer = piece.meeting.odometer;
  for (let i = piece.firstSnag; i < piece.endSnag; i++) {
    const snag = scratch.softRigid.snags.at(i);
    if (odometer.hasReached(snag.due)) touchWire(piece, snag);
  }
}

function touchWire(piece: Piece, snag: Snag): void {
  const meeting = piece.meeting;
  const soft = meeting.soft;
  const wire = snag.wire;
  const origin = piece.frame.toWorld(wire.start);
  const along = piece.frame.axes.apply(wire.end.sub(wire.start));
  const starts = new Mat3(origin, origin, origin);
  const paths = new Mat3(origin, origin, origin);
  for (let i = 0; i < 3; i++) {
    const start = snag.grip.of(soft.starts, i).vector;
    const carried = meeting.obstacle.moveAt(start.sub(meeting.center));
    starts.column(i).copy(start.sub(origin));
    paths.column(i).copy(snag.grip.of(soft.points, i).vector.sub(start).sub(carried));
  }

  const touch = new Touch();
  const nearest = new Nearest();
  touch.radius = greater(soft.model.radii.at(snag.grip.corners.at(0)), LEAST_RADIUS);
  let share: f32 = 0;
  for (let round = 0; round < ADVANCES; round++) {
    const corners = new Mat3(
      starts.x.addScaled(paths.x, share),
      starts.y.addScaled(paths.y, share),
      starts.z.addScaled(paths.z, share),
    );
    nearestToWire(corners, along, wire.isCorner, nearest);
    const length = nearest.point.length();
    const gap = length - wire.radius - touch.radius;
    if (round == 0) {
      touch.startGap = gap;
      snag.due = meeting.odometer.before + gap;
    }
    if (length < 1e-3 * touch.radius) return;
    const path = paths.apply(nearest.weights);
    touch.normal = nearest.point.scale(1 / length);
    touch.shares = nearest.weights;
    const closing = -path.dot(touch.normal);
    touch.gap = gap + closing * share;
    if (closing <= touch.gap) return;

    const slides = path.lengthSquared() - square(closing) > square(SLOW_SLIDE_SHARE * touch.radius);
    const safe = lesser(1, (touch.gap + 0.5 * touch.radius) / (closing + TINY));
    if (slides && closing > 0 && safe > share && round < ADVANCES - 1) {
      share = safe;
      continue;
    }
    const inside = piece.frame.axes.apply(wire.inside.sub(wire.start));
    const outward = corners.apply(nearest.weights).sub(nearest.point).sub(inside);
    if (wire.radius > 0 || outward.dot(touch.normal) > -0.02 * outward.length())
      press(meeting, snag.grip, touch);
    return;
  }
}
