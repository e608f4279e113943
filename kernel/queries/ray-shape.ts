// Rays against shapes. A convex shape is the stretch of the ray that all its bounds leave.
import { RaySearch } from "../broadphase/ray-search";
import { FloatWide } from "../math/float-wide";
import { Pose } from "../math/pose";
import { clamp, HUGE, lesser, square, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { NONE } from "../memory/list";
import { Hull, Shape, ShapeType } from "../shapes/shape";
import { Ray } from "./ray";

/** Lets a ray through a shared edge hit one of its triangles in spite of rounding. */
const EDGE_OVERLAP: f32 = 1e-5;

/** The part of a ray that is inside a convex shape. */
class Stretch {
  constructor(
    public enter: f32,
    public leave: f32,
    public normal: Vec3,
  ) {}

  keep(enter: f32, leave: f32, normal: Vec3): void {
    this.leave = lesser(this.leave, leave);
    if (enter <= this.enter) return;
    this.enter = enter;
    this.normal = normal;
  }
  /** Keeps what lies within ±half along an axis. */
  keepSlab(ray: Ray, axis: Vec3, half: f32): void {
    const rate = ray.direction.dot(axis);
    const slowness: f32 = 1 / copysign<f32>(abs(rate) + TINY, rate);
    const middle = -ray.origin.dot(axis) * slowness;
    const reach = half * abs(slowness);
    this.keep(middle - reach, middle + reach, axis.scale(-copysign<f32>(1, rate)));
  }
  /** Keeps what lies within `radius` of the origin, for a ray that may be flattened to a plane. */
  keepRound(origin: Vec3, direction: Vec3, radius: f32): void {
    const rate = direction.lengthSquared() + TINY;
    const middle = -origin.dot(direction) / rate;
    const room = square(radius) - origin.addScaled(direction, middle).lengthSquared();
    const reach = sqrt<f32>(abs(room) / rate);
    if (room < 0) this.leave = -HUGE;
    else
      this.keep(
        middle - reach,
        middle + reach,
        origin.addScaled(direction, middle - reach).scale(1 / radius),
      );
  }
}

/** True if the ray has been shortened to a hit. */
export function castRay(shape: Shape, pose: Pose, ray: Ray): bool {
  const local = ray.seenFrom(pose);
  if (!(shape.isComposite ? castAtParts(shape, local) : castAtConvex(shape, local))) return false;
  ray.distance = local.distance;
  ray.normal = pose.rotation.rotate(local.normal);
  return true;
}

function castAtConvex(shape: Shape, ray: Ray): bool {
  const stretch = new Stretch(-HUGE, HUGE, Vec3.zero());
  const half = shape.half;
  const up = Vec3.axis(1);
  if (shape.type == ShapeType.Box) {
    stretch.keepSlab(ray, Vec3.axis(0), half.x);
    stretch.keepSlab(ray, up, half.y);
    stretch.keepSlab(ray, Vec3.axis(2), half.z);
  } else if (shape.type == ShapeType.Sphere)
    stretch.keepRound(ray.origin, ray.direction, shape.radius);
  else if (shape.type == ShapeType.Capsule) keepCapsule(stretch, shape, ray);
  else if (shape.type == ShapeType.Hull) keepHull(stretch, shape.hull, ray);
  else if (shape.type == ShapeType.Plane) {
    const crossing = -ray.origin.y / (ray.direction.y == 0 ? TINY : ray.direction.y);
    if (ray.direction.y < 0) stretch.keep(crossing, HUGE, up);
    else stretch.leave = crossing;
  } else {
    stretch.keepSlab(ray, up, half.y);
    stretch.keepRound(ray.origin.reject(up), ray.direction.reject(up), half.x);
    if (shape.type == ShapeType.Cone && stretch.enter <= stretch.leave)
      keepCone(stretch, half, ray);
  }

  if (stretch.enter > lesser(stretch.leave, ray.distance) || stretch.leave <= 0) return false;
  if (stretch.enter >= 0) {
    ray.distance = stretch.enter;
    ray.normal = stretch.normal.normalize();
  } else if (ray.entersOnly) return false;
  else {
    ray.distance = 0;
    ray.normal = ray.direction.negate();
  }
  return true;
}

/** Where the ray crosses the endless tube beyond an end, it is that end's ball that counts. */
function keepCapsule(stretch: Stretch, shape: Shape, ray: Ray): void {
  const up = Vec3.axis(1);
  const tube = new Stretch(-HUGE, HUGE, Vec3.zero());
  tube.keepRound(ray.origin.reject(up), ray.direction.reject(up), shape.radius);
  stretch.leave = tube.leave;
  for (let side = 0; side < 2 && stretch.leave > -HUGE; side++) {
    const height = ray.at(side == 0 ? tube.enter : tube.leave).y;
    const ball = new Stretch(-HUGE, HUGE, Vec3.zero());
    ball.keepRound(
      ray.origin.addScaled(up, -clamp(height, -shape.half.y, shape.half.y)),
      ray.direction,
      shape.radius,
    );
    if (abs(height) <= shape.half.y) assign(ball, tube);
    if (side == 0) stretch.keep(ball.enter, ball.leave > -HUGE ? HUGE : -HUGE, ball.normal);
    else stretch.leave = ball.leave;
  }
}

/** Starts from the cone's cylinder, where x² + z² = (k (h − y))² has no second nappe to confuse it. */
function keepCone(stretch: Stretch, half: Vec3, ray: Ray): void {
  const start = stretch.enter;
  const slope = square(half.x / (2 * half.y));
  const origin = ray.at(start).sub(new Vec3(0, half.y, 0));
  const weights = new Vec3(1, -slope, 1);
  const a = ray.direction.mul(weights).dot(ray.direction);
  const b = origin.mul(weights).dot(ray.direction);
  const c = origin.mul(weights).dot(origin);
  const discriminant = b * b - a * c;
  const root = sqrt<f32>(abs(discriminant));
  // The roots at which the ray goes in and comes out, in forms that hold when `a` is zero.
  const goesIn = b < 0 ? c / (root - b) : (-b - root) / a;
  const comesOut = b > 0 ? c / (-b - root) : (root - b) / a;
  if (c > 0) {
    if (discriminant < -1e-6 * b * b || !(goesIn >= 0)) stretch.leave = -HUGE;
    else
      stretch.keep(
        start + goesIn,
        HUGE,
        origin
          .addScaled(ray.direction, goesIn)
          .mul(weights)
          .add(new Vec3(0, 1e-12, 0)),
      );
  }
  if (discriminant > 0 && comesOut > (c > 0 ? goesIn : 0))
    stretch.leave = lesser(stretch.leave, start + comesOut);
}

function keepHull(stretch: Stretch, hull: Hull, ray: Ray): void {
  for (let i = 0; i < hull.planeBlocks; i++) {
    const planes = hull.planes.at(i);
    const rates = planes.vector.dot(Vec3Wide.splat(ray.direction));
    const depths = planes.w.sub(planes.vector.dot(Vec3Wide.splat(ray.origin)));
    const entering = FloatWide.zero().above(rates);
    const crossings = depths.div(entering.choose(rates, rates.max(FloatWide.splat(TINY))));
    const enters = entering.choose(crossings, FloatWide.splat(-HUGE));
    const leave = entering.choose(FloatWide.splat(HUGE), crossings).least();
    stretch.keep(enters.greatest(), leave, planes.vector.lane(enters.greatestLane()));
  }
}

function castAtParts(shape: Shape, ray: Ray): bool {
  const search = new RaySearch(shape.tree, ray.origin, ray.direction, Vec3.splat(EDGE_OVERLAP));
  let hit: bool = false;
  for (;;) {
    const index = search.next(ray.distance);
    if (index == NONE) break;
    if (shape.type == ShapeType.Mesh) hit = castAtTriangle(shape, index, ray) || hit;
    else hit = castRay(shape.children.at(index).shape, shape.children.at(index).pose, ray) || hit;
  }
  return hit;
}

/** Möller and Trumbore's test. */
function castAtTriangle(mesh: Shape, index: i32, ray: Ray): bool {
  const corners = mesh.triangles.at(index).corners;
  const first = mesh.points.at(corners.at(0));
  const u = mesh.points.at(corners.at(1)).sub(first);
  const v = mesh.points.at(corners.at(2)).sub(first);
  const normal = u.cross(v);
  const facing = -normal.dot(ray.direction);
  if (facing == 0 || (facing < 0 && ray.entersOnly)) return false;
  const distance = ray.origin.sub(first).dot(normal) / facing;
  if (!(distance >= 0 && distance <= ray.distance)) return false;
  const point = ray.origin.sub(first).addScaled(ray.direction, distance);
  const alongU = point.cross(v).dot(normal) / normal.lengthSquared();
  const alongV = u.cross(point).dot(normal) / normal.lengthSquared();
  if (lesser(lesser(alongU, alongV), 1 - alongU - alongV) < -EDGE_OVERLAP) return false;
  ray.distance = distance;
  ray.normal = normal.normalize().scale(copysign<f32>(1, facing));
  return true;
}
