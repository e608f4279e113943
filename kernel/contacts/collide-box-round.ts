// A box against a sphere or a capsule.
import { FloatWide } from "../math/float-wide";
import { Frame } from "../math/pose";
import { greater, HUGE, lesser, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { Shape } from "../shapes/shape";
import { Patch } from "./patch";

export function collideBoxSphere(box: Shape, sphere: Shape, center: Vec3, patch: Patch): void {
  const between = fromBox(box.half, center);
  let distance = between.length();
  const normal = between.scale(1 / (distance + TINY));
  if (distance <= 1e-6 * sphere.radius) {
    const gaps = center.abs().sub(box.half);
    normal.copy(Vec3.axis(gaps.greatestAxis()).withSignsOf(center));
    distance = gaps.dot(normal.abs());
  }
  if (patch.begin(normal, distance - sphere.radius)) {
    patch.add(center.addScaled(normal, -sphere.radius), patch.distance);
  }
}

export function collideBoxCapsule(box: Shape, capsule: Shape, frame: Frame, patch: Patch): void {
  const half = box.half;
  const radius = capsule.radius;
  const path = frame.axes.y.scale(2 * capsule.half.y);
  const start = frame.origin.addScaled(path, -0.5);
  const closest = start.addScaled(path, closestToBox(half, start, path));
  const between = fromBox(half, closest);
  const length = between.length();
  const crosses = length < 0.01 * radius;
  if (crosses) leastOverlap(box, capsule, frame, patch);
  else if (!patch.begin(between.scale(1 / length), length - radius)) return;

  // The part of the segment that lies over the face, or beside the edge, that the normal leaves.
  const normal = patch.normal;
  let first: f32 = 0;
  let last: f32 = 1;
  for (let axis = 0; axis < 3; axis++) {
    const rate = path.component(axis);
    if (abs(normal.component(axis)) > 0.3 || abs(rate) < TINY) continue;
    const middle = -start.component(axis) / rate;
    const reach = half.component(axis) / abs(rate);
    first = greater(first, middle - reach);
    last = lesser(last, middle + reach);
  }
  const top = half.dot(normal.abs());
  for (let i = 0; i < 2 && (last - first) * 2 * capsule.half.y > patch.tolerance; i++) {
    const end = start.addScaled(path, i == 0 ? first : last);
    const gap = crosses ? end.dot(normal) - top : fromBox(half, end).length();
    patch.add(end.addScaled(normal, -radius), gap - radius);
  }
  patch.addClosest(closest.addScaled(normal, -radius));
}

/** To a point, from the nearest point of a box. */
function fromBox(half: Vec3, point: Vec3): Vec3 {
  return point.sub(point.limit(half));
}

/**
 * The share of the path at which it is nearest to the box. The slope of the squared distance is
 * straight between the points where the path crosses a face's plane, so its zero is found by
 * bracketing it between those.
 */
function closestToBox(half: Vec3, start: Vec3, path: Vec3): f32 {
  const rates = FloatWide.of(path.x, path.y, path.z, 1);
  const lows = FloatWide.of(-half.x - start.x, -half.y - start.y, -half.z - start.z, 0).div(rates);
  const highs = FloatWide.of(half.x - start.x, half.y - start.y, half.z - start.z, 1).div(rates);
  let before: f32 = 0;
  let after: f32 = 1;
  let falling = -HUGE;
  let rising = HUGE;
  for (let side = 0; side < 2; side++) {
    const crossings = lows.clone();
    if (side == 1) crossings.copy(highs);
    const shares = FloatWide.zero().max(crossings).min(FloatWide.splat(1));
    const points = Vec3Wide.splat(start).addScaled(Vec3Wide.splat(path), shares);
    const nearest = points.min(Vec3Wide.splat(half)).max(Vec3Wide.splat(half.negate()));
    const slopes = points.sub(nearest).dot(Vec3Wide.splat(path));
    const fall = slopes.atMost(FloatWide.zero());
    before = greater(before, shares.where(fall).greatest());
    after = lesser(after, fall.choose(FloatWide.splat(1), shares).least());
    falling = greater(falling, fall.choose(slopes, FloatWide.splat(-HUGE)).greatest());
    rising = lesser(rising, fall.choose(FloatWide.splat(HUGE), slopes).least());
  }
  return before + ((after - before) * falling) / (falling - rising);
}

/** The separating axes of a box and a segment that passes through it. */
function leastOverlap(box: Shape, capsule: Shape, frame: Frame, patch: Patch): void {
  patch.begin(Vec3.axis(1), -HUGE);
  for (let i = 0; i < 6; i++) {
    const axis = Vec3.axis(i % 3);
    if (i >= 3) axis.copy(axis.cross(frame.axes.y));
    if (axis.lengthSquared() < 1e-4) continue;
    const normal = axis.normalize().scale(copysign<f32>(1, axis.dot(frame.origin)));
    const reach = box.half.dot(normal.abs()) + capsule.half.y * abs(normal.dot(frame.axes.y));
    const distance = normal.dot(frame.origin) - reach - capsule.radius;
    if (distance > patch.distance + 0.05 * patch.tolerance) patch.begin(normal, distance);
  }
}
