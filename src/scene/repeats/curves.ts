import { cos, sin, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { CurveSettings } from "../format/curve.ts";

export interface Curve {
  /** The point at `t`, which runs from 0 to `spans`, not at a steady speed. */
  pointAt(t: number): Vec3;
  /** How many pieces it has, none of which bends much more than a quarter turn. */
  readonly spans: number;
  readonly closed: boolean;
}

function spiral(radius: number, endRadius: number, turns: number, rise: number): Curve {
  const spans = Math.max(1, Math.ceil(4 * Math.abs(turns)));
  return {
    spans,
    closed: radius === endRadius && rise === 0 && Math.abs(turns) === 1,
    pointAt(t) {
      const share = t / spans;
      const distance = radius + (endRadius - radius) * share;
      const angle = 2 * Math.PI * turns * share;
      return [distance * cos(angle), rise * share, -distance * sin(angle)];
    },
  };
}

/** Centripetal Catmull-Rom, which makes no loop or cusp between unevenly spaced points. */
function spline(written: readonly Vec3[], closed: boolean): Curve {
  const points = written.filter((point, i) => i === 0 || vec3.distance(point, written[i - 1]) > 0);
  const last = points[points.length - 1];
  if (closed && points.length > 1 && vec3.distance(points[0], last) === 0) points.pop();
  const count = points.length;
  if (count === 1) return { spans: 1, closed, pointAt: () => points[0] };

  // Past an open end, the neighbour is mirrored, so that the curve leaves straight.
  const control = (i: number): ReadonlyVec3 => {
    if (closed) return points[(i + count) % count];
    if (i < 0) return vec3.lerp(points[1], points[0], 2);
    return i < count ? points[i] : vec3.lerp(points[count - 2], last, 2);
  };
  const spans = closed ? count : count - 1;

  return {
    spans,
    closed,
    pointAt(t) {
      const span = Math.max(0, Math.min(spans - 1, Math.floor(t)));
      let level = [-1, 0, 1, 2].map((offset) => control(span + offset));
      const knots = [0];
      for (let i = 0; i < 3; i++) {
        knots.push(knots[i] + Math.sqrt(vec3.distance(level[i], level[i + 1])));
      }
      const u = knots[1] + (t - span) * (knots[2] - knots[1]);
      const blend = (i: number, from: number, to: number): Vec3 =>
        vec3.lerp(level[i], level[i + 1], (u - knots[from]) / (knots[to] - knots[from]));
      // The pyramid of Barry and Goldman.
      level = [blend(0, 0, 1), blend(1, 1, 2), blend(2, 2, 3)];
      level = [blend(0, 0, 2), blend(1, 1, 3)];
      return blend(0, 1, 2);
    },
  };
}

export function createCurve(curve: CurveSettings): Curve {
  switch (curve.type) {
    case "spline":
      return spline(curve.points, curve.closed);
    case "circle":
      return spiral(curve.radius, curve.radius, (curve.angle ?? 2 * Math.PI) / (2 * Math.PI), 0);
    case "spiral":
      return spiral(curve.radius, curve.endRadius ?? curve.radius, curve.turns, curve.rise);
  }
}
