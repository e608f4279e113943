// How far four points are from a convex shape. Beside a hull's edge or a rim, the distance is that
// of the farthest face's plane, which is never too much.
import { FloatWide, LANES } from "../../math/float-wide";
import { HUGE, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { Vec3Wide } from "../../math/vec3-wide";
import { Hull, Shape, ShapeType } from "../../shapes/shape";

/** For each lane, a plane that has the whole shape behind it, and the point's height over it. */
export class Wall {
  normal: Vec3Wide;
  distance: FloatWide;

  keepFarther(normal: Vec3Wide, distance: FloatWide): void {
    this.normal = this.normal.replace(distance.above(this.distance), normal);
    this.distance = this.distance.max(distance);
  }
}

/** All is in the shape's frame. */
export function findWall(shape: Shape, points: Vec3Wide, wall: Wall): void {
  if (shape.type == ShapeType.Plane) {
    wall.normal = Vec3Wide.splat(Vec3.axis(1));
    wall.distance = points.y;
  } else if (shape.type == ShapeType.Hull) hullWall(shape.hull, points, wall);
  else if (shape.hasRim) rimmedWall(shape, points, wall);
  else roundedBoxWall(shape, points, wall);
}

/** A sphere and a capsule are boxes with no width. */
function roundedBoxWall(shape: Shape, points: Vec3Wide, wall: Wall): void {
  const half = Vec3Wide.splat(shape.half);
  const out = points.sub(points.min(half).max(half.negate()));
  const length = out.length();
  wall.normal = out.scale(FloatWide.splat(1).div(length.plus(TINY)));
  wall.distance = length.plus(-shape.radius);
  const isInside = length.atMost(FloatWide.zero());
  if (isInside.bits() == 0) return;

  const zero = FloatWide.zero();
  const one = FloatWide.splat(1);
  const over = points.abs().sub(half);
  const face = new Wall();
  face.normal = new Vec3Wide(one.withSignOf(points.x), zero, zero);
  face.distance = over.x;
  face.keepFarther(new Vec3Wide(zero, one.withSignOf(points.y), zero), over.y);
  face.keepFarther(new Vec3Wide(zero, zero, one.withSignOf(points.z)), over.z);
  wall.normal = wall.normal.replace(isInside, face.normal);
  wall.distance = wall.distance.add(face.distance.where(isInside));
}

function rimmedWall(shape: Shape, points: Vec3Wide, wall: Wall): void {
  const half = shape.half;
  const isCone = shape.type == ShapeType.Cone;
  const zero = FloatWide.zero();
  // On the axis, any direction will do.
  const spoke = new Vec3Wide(points.x.plus(1e-9), zero, points.z).normalize();
  const slope = new Vec3(2 * half.y, isCone ? half.x : 0, 0).normalize();
  const side = spoke.times(slope.x);
  wall.normal = new Vec3Wide(side.x, FloatWide.splat(slope.y), side.z);
  wall.distance = wall.normal.dot(points).plus(slope.y * half.y - slope.x * half.x);
  const end = FloatWide.splat(1).withSignOf(points.y);
  wall.keepFarther(new Vec3Wide(zero, end, zero), points.y.abs().plus(-half.y));
}

function hullWall(hull: Hull, points: Vec3Wide, wall: Wall): void {
  for (let lane = 0; lane < LANES; lane++) {
    const point = Vec3Wide.splat(points.lane(lane));
    const best = FloatWide.splat(-HUGE);
    const blocks = FloatWide.zero();
    for (let i = 0; i < hull.planeBlocks; i++) {
      const heights = hull.planes.at(i).vector.dot(point).sub(hull.planes.at(i).w);
      blocks.copy(heights.above(best).choose(FloatWide.splat(f32(i)), blocks));
      best.copy(best.max(heights));
    }
    const face = best.greatestLane();
    wall.normal.setLane(lane, hull.planes.at(i32(blocks.lane(face))).vector.lane(face));
    wall.distance.setLane(lane, best.greatest());
  }
}
