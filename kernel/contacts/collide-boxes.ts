import { collideConvex } from "./collide-convex";
import { FloatWide } from "../math/float-wide";
import { Frame } from "../math/pose";
import { greater, HUGE } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Vec3Wide } from "../math/vec3-wide";
import { Face, supportFace } from "../shapes/face";
import { Shape } from "../shapes/shape";
import { clipFaces } from "./clip";
import { Patch, Purpose } from "./patch";

/** The separating-axis test, with the nine pairs of edges three at a time, then clipping. */
export function collideBoxes(a: Shape, b: Shape, frame: Frame, patch: Patch): void {
  const axes = frame.axes;
  const center = frame.origin;
  const centerInB = axes.applyTransposed(center);
  const gapsA = center.abs().sub(a.half).sub(axes.abs().apply(b.half));
  const gapsB = centerInB.abs().sub(b.half).sub(axes.abs().applyTransposed(a.half));
  const faceA = Vec3.axis(gapsA.greatestAxis());
  const faceB = Vec3.axis(gapsB.greatestAxis());
  // Near ties go to the first box's face, then the second's, so that the choice does not flicker.
  const tie: f32 = 0.05 * patch.tolerance;
  const fromB = gapsB.dot(faceB) > gapsA.dot(faceA) + tie;
  if (fromB) patch.begin(axes.apply(faceB.withSignsOf(centerInB)), gapsB.dot(faceB));
  else patch.begin(faceA.withSignsOf(center), gapsA.dot(faceA));
  if (!patch.matters(patch.normal, patch.distance)) return;

  let best = patch.distance + 2 * tie;
  const edgesA = new Vec3Wide(
    FloatWide.of(1, 0, 0, 0),
    FloatWide.of(0, 1, 0, 0),
    FloatWide.of(0, 0, 1, 0),
  );
  for (let edge = 0; edge < 3; edge++) {
    const normals = edgesA.cross(Vec3Wide.splat(axes.column(edge)));
    const inB = new Vec3Wide(
      normals.dot(Vec3Wide.splat(axes.x)),
      normals.dot(Vec3Wide.splat(axes.y)),
      normals.dot(Vec3Wide.splat(axes.z)),
    );
    const reach = normals
      .abs()
      .dot(Vec3Wide.splat(a.half))
      .add(inB.abs().dot(Vec3Wide.splat(b.half)));
    const lengths = normals.length();
    const apart = normals.dot(Vec3Wide.splat(center)).abs().sub(reach).div(lengths);
    const gaps = lengths.above(FloatWide.splat(0.01)).choose(apart, FloatWide.splat(-HUGE));
    if (gaps.greatest() <= best) continue;
    best = gaps.greatest();
    const normal = Vec3.axis(gaps.greatestLane()).cross(axes.column(edge));
    patch.begin(normal.normalize().scale(copysign<f32>(1, normal.dot(center))), best);
  }
  if (!patch.matters(patch.normal, patch.distance)) return;

  // The best of these axes only bounds the distance between boxes that are apart.
  if (patch.distance > 0 && patch.purpose != Purpose.Contact) {
    collideConvex(a, b, frame, patch);
    return;
  }
  // A box that slides from one tile to the next has sunk a hair below the next tile's edge.
  // Until they overlap, that sliver is no wall.
  if (patch.distance > 0 && greater(gapsA.median(), gapsB.median()) > -2 * tie) return;

  const first = new Face();
  const second = new Face();
  supportFace(a, patch.normal, first);
  supportFace(b, axes.applyTransposed(patch.normal).negate(), second);
  second.moveTo(frame);
  if (fromB) clipFaces(second, first, 0, patch);
  else clipFaces(first, second, 0, patch);
}
