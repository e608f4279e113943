// Brings a body's tree of faces up to date. Its shape never changes, only its bounds.
import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { parallel, Task } from "../../parallel";
import { scratch } from "../../state/scratch";
import { Point, PointWide } from "../point";
import { SoftBody } from "../records";
import {
  facingsOf,
  laneFacingsOf,
  mergeFacings,
  narrowFacings,
  ownFacingsOf,
  spreadFacings,
} from "./facings";
import { FaceShapes, PATCH_BOUND_COUNT, PatchBounds, Track } from "./records";
import { CLEARANCE_SHARE, FOLD_SHARE } from "./tuning";

/** Beside the bits of a patch's lanes: none of them need have moved, but their facings have changed. */
export const RESHAPED = 16;

export function changedLanes(changes: Span<i32>, patch: i32): i32 {
  return changes.at(patch) & (RESHAPED - 1);
}

export function changesOf(body: SoftBody): Span<i32> {
  const touch = scratch.soft.touch;
  return touch.changes.itemsFrom(touch.members.at(body.index).firstPatch);
}

export function boundsOf(body: SoftBody): Span<PatchBounds> {
  const touch = scratch.soft.touch;
  return touch.bounds.itemsFrom(touch.members.at(body.index).firstPatch);
}

export function shapesOf(body: SoftBody): Span<FaceShapes> {
  const touch = scratch.soft.touch;
  return touch.shapes.itemsFrom(touch.members.at(body.index).firstBlock);
}

export function tracksOf(body: SoftBody): Span<Track> {
  return body.particles.of<Track>(scratch.soft.touch.tracks);
}

export function refit(body: SoftBody): void {
  const tree = body.model.faces;
  const isWhole = isStale() || scratch.soft.touch.since == 0;
  markChanges(body, scratch.soft.touch.since);
  scratch.soft.body = body;
  parallel(Task.RefitFaces, 0, tree.blockCount);
  if (body.model.collidesWithItself) {
    if (isWhole) spreadFacings(body);
    else narrowFacings(body);
  }
  const bounds = boundsOf(body);
  const facings = laneFacingsOf(body);
  const changes = changesOf(body);
  for (let i = tree.blockCount; i < tree.patchCount; i++) {
    const first = tree.patches.at(i).firstChild;
    const last = first + tree.patches.at(i).laneCount - 1;
    for (let child = first; child <= last; child++)
      changes.put(i, changes.at(i) | (changes.at(child) & RESHAPED));
    if (!isWhole && !changes.at(i)) continue;
    merge(bounds.at(i), bounds, first, last);
    mergeFacings(facings, i, first, last);
  }
}

/** Whether a substep has passed since the last fit. Within one, only what a repair moves needs another. */
function isStale(): bool {
  return scratch.soft.touch.fittedAt != scratch.soft.touch.clock;
}

/** Marks the faces that have moved since a pass, and the patches above them. */
export function markChanges(body: SoftBody, since: i32): void {
  const tree = body.model.faces;
  const movedAt = body.particles.of<i32>(scratch.soft.touch.movedAt);
  const changes = changesOf(body);
  memory.fill(addressOf(changes), since == 0 ? 0xff : 0, tree.patchCount * sizeof<i32>());
  if (since == 0) return;
  for (let particle = body.model.particleCount - 1; particle >= 0; particle--) {
    if (movedAt.at(particle) < since) continue;
    for (let i = tree.starStarts.at(particle); i < tree.starStarts.at(particle + 1); i++) {
      const block = tree.stars.at(i) / LANES;
      changes.put(block, changes.at(block) | (1 << (tree.stars.at(i) % LANES)));
    }
  }
  for (let i = tree.blockCount; i < tree.patchCount; i++) {
    const patch = tree.patches.at(i);
    for (let lane = 0; lane < patch.laneCount; lane++)
      changes.put(i, changes.at(i) | (i32(changes.at(patch.firstChild + lane) != 0) << lane));
  }
}

export function refitFaces(begin: i32, end: i32): void {
  const touch = scratch.soft.touch;
  const body = scratch.soft.body;
  const points = body.points;
  const motions = body.particles.of<Point>(touch.motions);
  const allBounds = boundsOf(body);
  const allShapes = shapesOf(body);
  const changes = changesOf(body);
  const facings = view<Span<FloatWide>>(addressOf(ownFacingsOf(body)));
  const isWhole = isStale();
  const model = body.model;
  const foresight = FloatWide.splat(f32(touch.wantsContacts));
  for (let i = begin; i < end; i++) {
    if (!isWhole && !changes.at(i)) continue;
    const block = model.faces.blocks.at(i);
    const bounds = allBounds.at(i);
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
    bounds.surround(now, shapes.then, room);
    if (!model.collidesWithItself) continue;
    facings.put(i, facingsOf(now.normal));
    const usual = block.reach.add(block.height.times(FOLD_SHARE));
    shapes.stretched = now.reachSquared().above(usual.mul(usual)).bits();
  }
}

/** Gives each lane the union of a child's lanes. Spare lanes repeat the last child. */
function merge(parent: PatchBounds, all: Span<PatchBounds>, first: i32, last: i32): void {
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
