// Spheres and capsules against each other. Like every test of two shapes, these work in the first
// shape's frame, and `frame` places the second.
import { Frame } from "../math/pose";
import { clamp, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Shape } from "../shapes/shape";
import { Patch } from "./patch";

/** Capsules within 18° of parallel can lie on each other along a line. */
const PARALLEL_COSINE: f32 = 0.95;

/** The first shape may also be a sphere. */
export function collideCapsuleSphere(a: Shape, b: Shape, center: Vec3, patch: Patch): void {
  const between = fromCore(a, center);
  const length = between.length();
  // Centres that coincide part upwards, and a centre on a capsule's axis sideways.
  const normal = Vec3.axis(i32(a.half.y == 0));
  if (length > 1e-6 * a.radius) normal.copy(between.scale(1 / length));
  if (patch.begin(normal, length - a.radius - b.radius)) {
    patch.add(center.addScaled(normal, -b.radius), patch.distance);
  }
}

export function collideCapsules(a: Shape, b: Shape, frame: Frame, patch: Patch): void {
  const center = frame.origin;
  const axis = frame.axes.y;
  // Least distance between (0, s, 0) and center + t axis: solve for s, clamp, then t, then s again.
  const sine2 = axis.x * axis.x + axis.z * axis.z;
  const free = center.y - (axis.y * (center.x * axis.x + center.z * axis.z)) / (sine2 + TINY);
  const s = clamp(free, -a.half.y, a.half.y);
  const t = clamp(s * axis.y - center.dot(axis), -b.half.y, b.half.y);
  const closest = center.addScaled(axis, t);

  const between = fromCore(a, closest);
  const length = between.length();
  const normal = Vec3.axis(0);
  if (length > 1e-4 * a.radius) normal.copy(between.scale(1 / length));
  else if (sine2 > 1e-8) normal.copy(new Vec3(axis.z, 0, -axis.x).normalize());
  const radii = a.radius + b.radius;
  if (!patch.begin(normal, length - radii)) return;

  if (abs(axis.y) > PARALLEL_COSINE && abs(normal.y) < 0.3) {
    const first = clamp((-a.half.y - center.y) / axis.y, -b.half.y, b.half.y);
    const second = clamp((a.half.y - center.y) / axis.y, -b.half.y, b.half.y);
    for (let i = 0; i < 2 && abs(second - first) > patch.tolerance; i++) {
      const end = center.addScaled(axis, i == 0 ? first : second);
      patch.add(end.addScaled(normal, -b.radius), fromCore(a, end).length() - radii);
    }
  }
  patch.addClosest(closest.addScaled(normal, -b.radius));
}

/** To a point, from the nearest point of a capsule's segment. */
function fromCore(capsule: Shape, point: Vec3): Vec3 {
  return new Vec3(point.x, point.y - clamp(point.y, -capsule.half.y, capsule.half.y), point.z);
}
