// Takes meshes and compounds apart, and gathers the patches of their convex parts.
import { gapToTriangle } from "./collide-triangle";
import { BoxSearch } from "../broadphase/box-search";
import { Bounds } from "../math/bounds";
import { greater, HUGE, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { selectTriangle, triangleNormal } from "../shapes/composite";
import { Shape, shapeBounds, ShapeType } from "../shapes/shape";
import { findFirstTouch, Mover } from "./first-touch";
import { MAX_CORNERS, Patch, Purpose, reducePatch } from "./patch";

export const MAX_PATCHES = 32;
/** Patches within 0.8° of each other become one manifold. */
const MERGE_COSINE: f32 = 0.9999;

export enum Keep {
  /** A patch for each normal. */
  All,
  Deepest,
  /** The first that the motion runs into. */
  Earliest,
}

/** The settings of one test of two shapes, and its results. */
export class Patches {
  keep: Keep;
  /** How near the shapes must be at rest to have points. */
  lookAhead: f32;
  /** The shapes are at least this far apart. */
  distance: f32;
  count: i32;
  /** The patch that is being worked on. It holds the margin and the tolerance. */
  current: Patch;
  kept: Inline<Patch, typeof MAX_PATCHES>;
}

export function collideShapes(a: Mover, b: Mover, patches: Patches): void {
  patches.count = 0;
  // Parts that are not near are not looked at, so nothing more is known of their distance.
  patches.distance = patches.lookAhead;
  collideParts(a, b, patches);
  for (let i = 0; i < patches.count; i++) reducePatch(patches.kept.at(i));
}

function collideParts(a: Mover, b: Mover, patches: Patches): void {
  const splitsA =
    a.shape.type == ShapeType.Compound || (a.shape.isComposite && !b.shape.isComposite);
  if (splitsA || b.shape.isComposite) {
    if (splitsA) splitShape(a, b, true, patches);
    else splitShape(b, a, false, patches);
    return;
  }
  // Neither has an inside that the other could be pushed out of.
  if (a.shape.type >= ShapeType.Triangle && b.shape.type >= ShapeType.Triangle) return;
  const patch = patches.current;
  patch.normal = Vec3.zero();
  findFirstTouch(a, b, patch);
  patches.distance = lesser(patches.distance, patch.distance);
  if (patch.count == 0) return;
  if (patches.keep == Keep.All) mergePatch(patches);
  else keepIfBest(patches);
}

function splitShape(whole: Mover, other: Mover, isFirst: bool, patches: Patches): void {
  const shape = whole.shape;
  const pose = whole.pose.relative(other.pose);
  const bounds = Bounds.empty();
  shapeBounds(other.shape, pose, bounds);
  const path = whole.pose.rotation.unrotate(other.travel.path.sub(whole.travel.path));
  const search = new BoxSearch(
    shape.tree,
    bounds.sweep(path).grow(patches.lookAhead + whole.travel.swing + other.travel.swing),
  );
  const frame = pose.frame();
  const center = frame.toWorld(other.shape.center);

  const triangle = new Shape();
  const direction = Vec3.zero();
  const part = whole.clone();
  for (;;) {
    const index = search.next();
    if (index == NONE) break;
    if (shape.type == ShapeType.Compound) {
      part.pose = whole.pose.mul(shape.children.at(index).pose);
      collidePart(part, shape.children.at(index).shape, other, isFirst, patches);
      continue;
    }
    const isConvex = ShapeType.Triangle > other.shape.type;
    if (isConvex) {
      const gap = gapToTriangle(shape, index, other.shape, frame, direction);
      if (!patches.current.mattersAt(gap, path.dot(direction))) {
        patches.distance = lesser(patches.distance, gap);
        continue;
      }
    }
    selectTriangle(shape, index, triangle);
    const isBehind = center.sub(triangle.center).dot(triangleNormal(triangle)) < 0;
    if (isBehind && isConvex && patches.current.purpose != Purpose.Measure) continue;
    collidePart(part, triangle, other, isFirst, patches);
  }
}

function collidePart(
  part: Mover,
  shape: Shape,
  other: Mover,
  isFirst: bool,
  patches: Patches,
): void {
  part.shape = shape;
  collideParts(isFirst ? part : other, isFirst ? other : part, patches);
}

function keepIfBest(patches: Patches): void {
  const patch = patches.current;
  const path = patch.path;
  const best = patches.kept.at(0);
  if (patches.keep == Keep.Earliest) {
    const isTouching = patch.share > 0 || patch.distance <= patch.tolerance;
    if (!isTouching || path.dot(patch.normal) > -1e-4 * path.length()) return;
    if (patches.count > 0 && best.share <= patch.share) return;
  } else if (patches.count > 0 && best.distance <= patch.distance) return;
  best.copy(patch);
  patches.count = 1;
}

function mergePatch(patches: Patches): void {
  const patch = patches.current;
  let shallowest = 0;
  for (let i = 0; i < patches.count; i++) {
    const kept = patches.kept.at(i);
    if (kept.normal.dot(patch.normal) > MERGE_COSINE) {
      mergePoints(kept, patch);
      return;
    }
    if (kept.depth() < patches.kept.at(shallowest).depth()) shallowest = i;
  }
  if (patches.count < MAX_PATCHES) patches.kept.at(patches.count++).copy(patch);
  else if (patch.depth() > patches.kept.at(shallowest).depth())
    patches.kept.at(shallowest).copy(patch);
}

function mergePoints(kept: Patch, patch: Patch): void {
  if (kept.count + patch.count > MAX_CORNERS) reducePatch(kept);
  if (patch.depth() > kept.depth()) kept.normal = patch.normal;
  kept.share = greater(kept.share, patch.share);
  for (let i = 0; i < patch.count; i++) {
    const point = patch.points.at(i);
    let nearest = 0;
    let least = HUGE;
    for (let k = 0; k < kept.count; k++) {
      const distance = kept.points.at(k).position.sub(point.position).lengthSquared();
      if (distance < least) nearest = k;
      least = lesser(least, distance);
    }
    if (least > patch.tolerance * patch.tolerance) kept.points.put(kept.count++, point);
    else if (point.separation < kept.points.at(nearest).separation) kept.points.put(nearest, point);
  }
}
