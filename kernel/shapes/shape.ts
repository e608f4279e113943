import { Tree } from "../broadphase/tree";
import { Bounds } from "../math/bounds";
import { Frame, Pose } from "../math/pose";
import { QuatWide } from "../math/quat-wide";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";

/** Two convex shapes are tested in the frame of whichever comes later here. */
export enum ShapeType {
  Sphere,
  Capsule,
  Cylinder,
  Cone,
  Hull,
  Box,
  Triangle,
  Plane,
  Mesh,
  Compound,
}

/** How far a plane's broad-phase box reaches. */
const PLANE_EXTENT: f32 = 1e9;

export class HullFace {
  firstCorner: i32;
  count: i32;
}

/** Vertices and planes lie four to a block; the last block repeats its last entry. */
export class Hull {
  vertexBlocks: i32;
  planeBlocks: i32;
  vertices: Ref<Span<Vec3Wide>>;
  /** Each is a normal and its offset. */
  planes: Ref<Span<QuatWide>>;
  faces: Ref<Span<HullFace>>;
}

export class Triangle {
  corners: Inline<i32, 3>;
  /** The far vertex of the triangle across each edge, or NONE. */
  opposites: Inline<i32, 3>;
}

export class Child {
  pose: Pose;
  /** Never a compound. */
  shape: Ref<Shape>;
}

/** Never changes once JavaScript has written it. Bodies share it. */
export class Shape {
  type: ShapeType;
  /** How far the surface lies outside the core: a sphere's core is a point, a capsule's a segment. */
  radius: f32;
  /** Half the extents of the core's box. */
  half: Vec3;
  /** The middle of that box. */
  middle: Vec3;
  /** The radius of a ball that fits inside: the scale of the shape's tolerances. */
  innerRadius: f32;
  /** The centre of that ball. */
  center: Vec3;

  /** A hull's faces' corners, or a mesh's vertices. */
  points: Ref<Span<Vec3>>;
  hull: Hull;
  /** A mesh's triangles, or the one that stands in for it during a test. */
  triangles: Ref<Span<Triangle>>;
  children: Ref<Span<Child>>;
  /** Of triangles, children or a hull's faces. */
  count: i32;
  tree: Tree;

  get isComposite(): bool {
    return this.type >= ShapeType.Mesh;
  }
  get hasRim(): bool {
    return this.type == ShapeType.Cylinder || this.type == ShapeType.Cone;
  }
  /** Of a triangle. */
  corner(index: i32): Vec3 {
    return this.points.at(this.triangles.at(0).corners.at(index));
  }
  boundsIn(frame: Frame): Bounds {
    return Bounds.around(this.middle, this.half).transform(frame).grow(this.radius);
  }
}

export function shapeBounds(shape: Shape, pose: Pose, result: Bounds): void {
  const frame = pose.frame();
  if (shape.type == ShapeType.Plane) result.copy(planeBounds(frame));
  else if (shape.type == ShapeType.Hull) result.copy(hullBounds(shape.hull, frame));
  else result.copy(shape.boundsIn(frame));
}

/** Endless, except on the side that an upright or level plane faces. */
function planeBounds(frame: Frame): Bounds {
  const normal = frame.axes.y;
  const axis = Vec3.axis(normal.abs().greatestAxis());
  const bounds = Bounds.around(Vec3.zero(), Vec3.splat(PLANE_EXTENT));
  if (normal.reject(axis).lengthSquared() == 0) {
    const side = normal.dot(axis) > 0 ? bounds.high : bounds.low;
    side.copy(side.reject(axis).addScaled(axis, frame.origin.dot(axis)));
  }
  return bounds;
}

function hullBounds(hull: Hull, frame: Frame): Bounds {
  const empty = Bounds.empty();
  const low = Vec3Wide.splat(empty.low);
  const high = Vec3Wide.splat(empty.high);
  for (let i = 0; i < hull.vertexBlocks; i++) {
    const local = hull.vertices.at(i);
    const turned = Vec3Wide.splat(frame.axes.x)
      .scale(local.x)
      .addScaled(Vec3Wide.splat(frame.axes.y), local.y)
      .addScaled(Vec3Wide.splat(frame.axes.z), local.z);
    low.copy(low.min(turned));
    high.copy(high.max(turned));
  }
  return new Bounds(
    frame.origin.add(new Vec3(low.x.least(), low.y.least(), low.z.least())),
    frame.origin.add(new Vec3(high.x.greatest(), high.y.greatest(), high.z.greatest())),
  );
}
