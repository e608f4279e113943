import { FloatWide } from "../../math/float-wide";
import { TINY } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";

/** Four pairs of features, one per lane, with weights as a `SoftContact` has them. */
export class NearestWide {
  corners: Inline<Vec3Wide, 4>;
  weights: Inline<FloatWide, 4>;
  /** From the second feature's nearest point to the first's. */
  span: Vec3Wide;
}

/** Finds the weights and the span. Gives a bit for each lane in which neither point is on a rim. */
export function findNearest(pairs: NearestWide, split: i32): i32 {
  return split == 1 ? nearestOnTriangle(pairs) : nearestOnEdges(pairs);
}

function nearestOnTriangle(pairs: NearestWide): i32 {
  const corner = pairs.corners.at(1);
  const point = pairs.corners.at(0).sub(corner);
  const u = pairs.corners.at(2).sub(corner);
  const v = pairs.corners.at(3).sub(corner);
  const onU = shareAlong(point, u);
  const onV = shareAlong(point, v);
  const onFar = shareAlong(point.sub(u), v.sub(u));
  const toU = point.sub(u.scale(onU)).lengthSquared();
  const toV = point.sub(v.scale(onV)).lengthSquared();
  const toFar = point.sub(u).sub(v.sub(u).scale(onFar)).lengthSquared();
  const isFar = toU.min(toV).above(toFar);
  const isV = toU.above(toV);

  const normal = u.cross(v);
  const across = normal.cross(point).scale(FloatWide.splat(1).div(normal.lengthSquared()));
  const withinU = across.dot(v);
  const withinV = across.dot(u).negate();
  const isInside = withinU
    .min(withinV)
    .min(rest(withinU.add(withinV)))
    .positive();
  const s = isInside.choose(withinU, isFar.choose(rest(onFar), onU.unless(isV)));
  const t = isInside.choose(withinV, isFar.choose(onFar, onV.where(isV)));
  pairs.weights.put(0, FloatWide.splat(1));
  pairs.weights.put(1, s.add(t).plus(-1));
  pairs.weights.put(2, s.negate());
  pairs.weights.put(3, t.negate());
  pairs.span = point.sub(u.scale(s)).sub(v.scale(t));
  return isInside.bits();
}

function nearestOnEdges(pairs: NearestWide): i32 {
  const u = pairs.corners.at(1).sub(pairs.corners.at(0));
  const v = pairs.corners.at(3).sub(pairs.corners.at(2));
  const between = pairs.corners.at(0).sub(pairs.corners.at(2));
  const normal = u.cross(v);
  const onLine = toUnit(v.cross(between).dot(normal).div(normal.lengthSquared()));
  const t = shareAlong(between.addScaled(u, onLine), v);
  const s = shareAlong(v.scale(t).sub(between), u);
  pairs.weights.put(0, rest(s));
  pairs.weights.put(1, s);
  pairs.weights.put(2, t.plus(-1));
  pairs.weights.put(3, t.negate());
  pairs.span = between.addScaled(u, s).sub(v.scale(t));
  return s
    .min(rest(s))
    .min(t.min(rest(t)))
    .positive()
    .bits();
}

/** The share of a path from the origin at which it is nearest a point. */
function shareAlong(point: Vec3Wide, path: Vec3Wide): FloatWide {
  return toUnit(point.dot(path).div(path.lengthSquared().plus(TINY)));
}

/** NaN becomes 0. */
function toUnit(value: FloatWide): FloatWide {
  return FloatWide.zero().max(value).min(FloatWide.splat(1));
}

function rest(share: FloatWide): FloatWide {
  return FloatWide.splat(1).sub(share);
}
