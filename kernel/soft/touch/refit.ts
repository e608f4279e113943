// Brings a body's tree of faces up to date. Its shape never changes, only its bounds.
import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { parallel, Task } from "../../parallel";
import { scratch } from "../../state/scratch";
import { Point, PointWide } from "../point";
import { SoftBody } from "../records";
import { TouchBlock, FaceShapes, PATCH_BOUND_COUNT, PatchBounds, Track } from "./records";
import { CLEARANCE_SHARE, FLAT_COSINE } from "./tuning";

export function boundsOf(body: SoftBody): Span<PatchBounds> {
  const touch = scratch.soft.touch;
  return view<Span<PatchBounds>>(
    addressOf(touch.bounds.at(touch.members.at(body.index).firstPatch)),
  );
}

export function shapesOf(body: SoftBody): Span<FaceShapes> {
  const touch = scratch.soft.touch;
  return view<Span<FaceShapes>>(
    addressOf(touch.shapes.at(touch.members.at(body.index).firstBlock)),
  );
}

export function tracksOf(body: SoftBody): Span<Track> {
  return body.particles.of<Track>(scratch.soft.touch.tracks);
}

export function refit(body: SoftBody): void {
  const tree = body.model.faces;
  scratch.soft.body = body;
  parallel(Task.RefitFaces, 0, tree.blockCount);
  if (body.model.collidesWithItself) spreadFacings(body);
  const bounds = boundsOf(body);
  for (let i = tree.blockCount; i < tree.patchCount; i++) {
    const patch = tree.patches.at(i);
    merge(bounds.at(i), bounds, patch.firstChild, patch.firstChild + patch.laneCount - 1);
  }
}

export function refitFaces(begin: i32, end: i32): void {
  const touch = scratch.soft.touch;
  const body = scratch.soft.body;
  const points = body.points;
  const motions = body.particles.of<Point>(touch.motions);
  const allBounds = boundsOf(body);
  const allShapes = shapesOf(body);
  const tracks = tracksOf(body);
  const model = body.model;
  const foresight = FloatWide.splat(f32(touch.wantsContacts));
  for (let i = begin; i < end; i++) {
    const block = model.faces.blocks.at(i);
    const bounds = allBounds.at(i);
    bounds.changed = touch.since == 0 ? 15 : movedLanes(block, tracks, touch.since);
    if (!bounds.changed && touch.fittedAt == touch.clock) continue;
    const shapes = allShapes.at(i);
    const now = shapes.now;
    now.place(
      PointWide.gather(points, block.corners.at(0)).vector,
      PointWide.gather(points, block.corners.at(1)).vector,
      PointWide.gather(points, block.corners.at(2)).vector,
    );
    const a = PointWide.gather(motions, block.corners.at(0));
    const b = PointWide.gather(motions, block.corners.at(1));
    const c = PointWide.gather(motions, block.corners.at(2));
    shapes.then.place(
      now.a.addScaled(a.vector, foresight),
      now.b.addScaled(b.vector, foresight),
      now.c.addScaled(c.vector, foresight),
    );
    shapes.margin = a.weight.max(b.weight).max(c.weight).times(0.5);
    const room = block.radius
      .times(CLEARANCE_SHARE)
      .max(block.radius.add(shapes.margin).mul(foresight));
    bounds.now.surround(now, room);
    bounds.then.surround(shapes.then, room);
    if (model.collidesWithItself) findFacings(shapes);
  }
}

function movedLanes(block: TouchBlock, tracks: Span<Track>, since: i32): i32 {
  let lanes = 0;
  for (let lane = 0; lane < LANES; lane++) {
    for (let k = 0; k < 3; k++)
      lanes |= i32(tracks.at(block.corners.at(k).particle(lane)).movedAt >= since) << lane;
  }
  return lanes;
}

/** The directions are those of a cube's 6 faces, 12 edges and 8 corners (Volino and Thalmann 1994). */
function findFacings(shapes: FaceShapes): void {
  const x = shapes.now.normal.x;
  const y = shapes.now.normal.y;
  const z = shapes.now.normal.z;
  const faces = facing(x, 1, 0)
    .or(facing(y, 1, 1))
    .or(facing(z, 1, 2));
  const sums = facing(x.add(y), 2, 3)
    .or(facing(y.add(z), 2, 4))
    .or(facing(z.add(x), 2, 5));
  const gaps = facing(x.sub(y), 2, 6)
    .or(facing(y.sub(z), 2, 7))
    .or(facing(z.sub(x), 2, 8));
  const upper = facing(x.add(y).add(z), 3, 9).or(facing(x.sub(y).add(z), 3, 10));
  const lower = facing(x.add(y).sub(z), 3, 11).or(facing(x.sub(y).sub(z), 3, 12));
  view<FloatWide>(addressOf(shapes.facings)).copy(faces.or(sums).or(gaps).or(upper).or(lower));
}

/** The two bits of an axis, from the normals' products with it. */
function facing(along: FloatWide, lengthSquared: f32, axis: i32): FloatWide {
  const least = FloatWide.splat(FLAT_COSINE * sqrt(lengthSquared));
  const forward = new FloatWide(i32x4.splat(1 << axis)).where(along.above(least));
  return forward.or(new FloatWide(i32x4.splat(0x10000 << axis)).where(least.negate().above(along)));
}

/** A face is as flat as all the faces that it meets, so that a pleat at one vertex is no flat piece. */
function spreadFacings(body: SoftBody): void {
  const tree = body.model.faces;
  const all = scratch.soft.touch.facings.items;
  const shapes = shapesOf(body);
  const bounds = boundsOf(body);
  const blocks = tree.blocks;
  const count = tree.blockCount;
  memory.copy(addressOf(all), addressOf(tree.convexity), body.model.particleCount * sizeof<i32>());
  for (let i = 0; i < count; i++) {
    const corners = blocks.at(i).corners;
    for (let lane = 0; lane < LANES; lane++) {
      const facings = shapes.at(i).facings.at(lane);
      const a = corners.at(0).particle(lane);
      const b = corners.at(1).particle(lane);
      const c = corners.at(2).particle(lane);
      all.put(a, all.at(a) & facings);
      all.put(b, all.at(b) & facings);
      all.put(c, all.at(c) & facings);
    }
  }
  for (let i = 0; i < count; i++) {
    const corners = blocks.at(i).corners;
    for (let lane = 0; lane < LANES; lane++) {
      const shared = all.at(corners.at(0).particle(lane)) & all.at(corners.at(1).particle(lane));
      bounds.at(i).facings.put(lane, shared & all.at(corners.at(2).particle(lane)));
    }
  }
}

/** Gives each lane the union of a child's lanes. Spare lanes repeat the last child. */
function merge(parent: PatchBounds, all: Span<PatchBounds>, first: i32, last: i32): void {
  parent.changed = 0;
  for (let lane = 0; lane < LANES; lane++) {
    const child = all.at(min(first + lane, last));
    const facings = child.facings;
    parent.facings.put(lane, facings.at(0) & facings.at(1) & facings.at(2) & facings.at(3));
    parent.changed |= i32(child.changed != 0) << lane;
  }
  if (!parent.changed && scratch.soft.touch.fittedAt == scratch.soft.touch.clock) return;
  for (let i = 0; i < PATCH_BOUND_COUNT; i++) {
    const lanes = PointWide.transpose(
      bound(all.at(first), i),
      bound(all.at(min(first + 1, last)), i),
      bound(all.at(min(first + 2, last)), i),
      bound(all.at(last), i),
    );
    bound(parent, i).copy(lanes.vector.x.max(lanes.vector.y).max(lanes.vector.z.max(lanes.weight)));
  }
}

function bound(bounds: PatchBounds, index: i32): FloatWide {
  return view<Span<FloatWide>>(addressOf(bounds)).at(index);
}
