import { addressOf, greater, HUGE, lesser, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { MAX_POINTS } from "../state/pair";

/** The most corners that a face has after clipping. */
export const MAX_CORNERS = 40;

export class PatchPoint {
  constructor(
    /** Half-way between the two surfaces. */
    public position: Vec3,
    public separation: f32,
  ) {}
}

export enum Purpose {
  Contact,
  /** True distances between shapes that are apart, but no stops at a mesh's seams. */
  Cast,
  /** True distances and depths, on both sides of triangles. */
  Measure,
}

/** Where two convex shapes touch, or nearly do. */
export class Patch {
  /** From the first shape to the second. */
  normal: Vec3;
  /** The shapes are at least this far apart along the normal. Set even when there are no points. */
  distance: f32;
  /** Points that are further apart than this are not wanted. */
  margin: f32;
  /** Differences in depth under this do not matter. */
  tolerance: f32;
  purpose: Purpose;
  /** See `matters`. */
  path: Vec3;
  reach: f32;
  nearby: f32;
  /** How far through the step it was made, and the offset between the bodies' centres then. */
  share: f32;
  offset: Vec3;
  count: i32;
  points: Inline<PatchPoint, typeof MAX_CORNERS>;

  /** Starts again, and says whether the shapes are near enough to have points. */
  begin(normal: Vec3, distance: f32): bool {
    this.normal = normal;
    this.distance = distance;
    this.count = 0;
    return this.matters(normal, distance);
  }
  /** A gap along any one direction that the step cannot close rules out touching. */
  matters(normal: Vec3, gap: f32): bool {
    return this.mattersAt(gap, this.path.dot(normal));
  }
  mattersAt(gap: f32, opening: f32): bool {
    return gap <= greater(this.nearby, this.reach - opening);
  }
  /** Adds a point that lies on the second shape. */
  add(surface: Vec3, separation: f32): void {
    if (separation > this.margin) return;
    const middle = surface.addScaled(this.normal, -0.5 * separation);
    this.points.put(this.count, new PatchPoint(middle, separation));
    this.count++;
  }
  /** Adds the closest point, unless a point as deep is there already. */
  addClosest(surface: Vec3): void {
    if (-this.depth() > this.distance + 0.05 * this.tolerance) this.add(surface, this.distance);
  }
  /** Of the deepest point. */
  depth(): f32 {
    let least = HUGE;
    for (let i = 0; i < this.count; i++) least = lesser(least, this.points.at(i).separation);
    return -least;
  }
  copy(other: Patch): void {
    memory.copy(
      addressOf(this),
      addressOf(other),
      addressOf(other.points.at(other.count)) - addressOf(other),
    );
  }
  asSpan(): Span<Patch> {
    return view<Span<Patch>>(addressOf(this));
  }
  swap(i: i32, j: i32): void {
    const kept = new PatchPoint(this.points.at(i).position, this.points.at(i).separation);
    this.points.put(i, this.points.at(j));
    this.points.put(j, kept);
  }
}

/** A later point must beat an earlier one by this factor, so that ties fall the same way each step. */
const CLEAR_WIN: f32 = 1.02;

/** Keeps the outermost of the deepest points, and the three that span the most area with it. */
export function reducePatch(patch: Patch): void {
  if (patch.count <= MAX_POINTS) return;
  const points = patch.points;
  const sum = Vec3.zero();
  for (let i = 0; i < patch.count; i++) sum.copy(sum.add(points.at(i).position));
  const middle = sum.scale(1 / f32(patch.count));
  const deepEnough: f32 = 0.02 * patch.tolerance - patch.depth();
  let best = 0;
  let farthest: f32 = -1;
  for (let i = 0; i < patch.count; i++) {
    const distance = points.at(i).position.sub(middle).lengthSquared();
    if (points.at(i).separation > deepEnough || distance <= farthest) continue;
    farthest = distance * CLEAR_WIN;
    best = i;
  }
  patch.swap(0, best);

  const first = points.at(0).position;
  for (let kept = 1; kept < MAX_POINTS; kept++) {
    const across = points.at(1).position.sub(first).cross(patch.normal);
    if (kept == 3 && across.dot(points.at(2).position.sub(first)) > 0) across.copy(across.negate());
    let most = -HUGE;
    for (let i = kept; i < patch.count; i++) {
      const arm = points.at(i).position.sub(first);
      const side = across.dot(arm);
      const spread = kept == 1 ? arm.lengthSquared() : kept == 2 ? abs(side) : side;
      // A point that is still far from touching carries no load, however well it is placed.
      const gap = max<f32>(points.at(i).separation - points.at(0).separation, 0);
      const score = spread / (1 + gap / patch.margin);
      if (score <= most) continue;
      most = score > 0 ? score * CLEAR_WIN : score;
      best = i;
    }
    patch.swap(kept, best);
  }
  patch.count = MAX_POINTS;
}
