// Which of some fixed directions a face's normal is near. A connected piece that is near one of them
// throughout cannot touch itself. A face counts as no flatter than any face that it meets, so that a
// pleat at one vertex is no flat piece.
import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { SoftBody } from "../records";
import { changesOf, RESHAPED } from "./refit";
import { FLAT_COSINE } from "./tuning";

/** Four faces' bits, with two more shifted in for each axis. */
class FacingBits {
  constructor(public bits: v128) {}

  /** From the normals' products with the axis, and the least that counts. */
  add(along: FloatWide, least: FloatWide): FacingBits {
    const forward = i32x4.sub(i32x4.add(this.bits, this.bits), along.above(least).lanes);
    const backward = least.negate().above(along).lanes;
    return new FacingBits(i32x4.sub(i32x4.add(forward, forward), backward));
  }
}

/** The directions are those of a cube's 6 faces, 12 edges and 8 corners (Volino and Thalmann 1994). */
export function facingsOf(normals: Vec3Wide): FloatWide {
  const x = normals.x;
  const y = normals.y;
  const z = normals.z;
  const face = FloatWide.splat(FLAT_COSINE);
  const edge = face.times(sqrt<f32>(2));
  const corner = face.times(sqrt<f32>(3));
  const sum = x.add(y);
  const gap = x.sub(y);
  const found = new FacingBits(i32x4.splat(0))
    .add(x, face)
    .add(y, face)
    .add(z, face)
    .add(sum, edge)
    .add(y.add(z), edge)
    .add(z.add(x), edge)
    .add(gap, edge)
    .add(y.sub(z), edge)
    .add(z.sub(x), edge)
    .add(sum.add(z), corner)
    .add(gap.add(z), corner)
    .add(sum.sub(z), corner)
    .add(gap.sub(z), corner);
  return new FloatWide(found.bits);
}

/** Of each face by itself. */
export function ownFacingsOf(body: SoftBody): Span<i32> {
  const touch = scratch.soft.touch;
  return touch.ownFacings.itemsFrom(LANES * touch.members.at(body.index).firstBlock);
}

/** Of each lane of each patch. Those of the blocks come first, so a face has its own number. */
export function laneFacingsOf(body: SoftBody): Span<i32> {
  const touch = scratch.soft.touch;
  return touch.laneFacings.itemsFrom(LANES * touch.members.at(body.index).firstPatch);
}

/** Bit 4i + j is set if lane i of one patch and lane j of another face a common direction. */
export function facingAlike(facings: Span<i32>, a: i32, b: i32): i32 {
  const theirs = view<Span<FloatWide>>(addressOf(facings)).at(b).lanes;
  let unlike = 0;
  for (let i = 0; i < LANES; i++) {
    const shared = v128.and(i32x4.splat(facings.at(LANES * a + i)), theirs);
    unlike |= i32x4.bitmask(i32x4.eq(shared, i32x4.splat(0))) << (LANES * i);
  }
  return ~unlike;
}

/** From the faces round each particle to all of them. */
export function spreadFacings(body: SoftBody): void {
  const tree = body.model.faces;
  const starStarts = tree.starStarts;
  const stars = tree.stars;
  const convexity = tree.convexity;
  const all = body.particles.of<i32>(scratch.soft.touch.facings);
  const own = ownFacingsOf(body);
  const lanes = laneFacingsOf(body);
  memory.fill(addressOf(lanes), 0xff, tree.blockCount * LANES * sizeof<i32>());
  for (let particle = 0, count = body.model.particleCount; particle < count; particle++) {
    const first = starStarts.at(particle);
    const end = starStarts.at(particle + 1);
    let shared = convexity.at(particle);
    for (let i = first; i < end; i++) shared &= own.at(stars.at(i));
    for (let i = first; i < end; i++) lanes.put(stars.at(i), lanes.at(stars.at(i)) & shared);
    all.put(particle, shared);
  }
}

/** Gives each lane of a patch what all of a child's share. Spare lanes repeat the last child. */
export function mergeFacings(facings: Span<i32>, patch: i32, first: i32, last: i32): void {
  for (let lane = 0; lane < LANES; lane++) {
    const child = LANES * min(first + lane, last);
    const firstTwo = facings.at(child) & facings.at(child + 1);
    facings.put(LANES * patch + lane, firstTwo & facings.at(child + 2) & facings.at(child + 3));
  }
}

/** After a repair has moved some faces. Directions are only lost, which is safe and stays local. */
export function narrowFacings(body: SoftBody): void {
  const blocks = body.model.faces.blocks;
  const own = ownFacingsOf(body);
  const changes = changesOf(body);
  const all = body.particles.of<i32>(scratch.soft.touch.facings);
  for (let i = 0, count = body.model.faces.blockCount; i < count; i++) {
    for (let lanes = changes.at(i) & ~RESHAPED; lanes; lanes &= lanes - 1) {
      const facings = own.at(LANES * i + ctz(lanes));
      for (let k = 0; k < 3; k++) {
        const particle = blocks.at(i).corners.at(k).particle(ctz(lanes));
        if (!(all.at(particle) & ~facings)) continue;
        all.put(particle, all.at(particle) & facings);
        narrowStar(body, particle, facings);
      }
    }
  }
}

function narrowStar(body: SoftBody, particle: i32, facings: i32): void {
  const tree = body.model.faces;
  const changes = changesOf(body);
  const lanes = laneFacingsOf(body);
  for (let i = tree.starStarts.at(particle); i < tree.starStarts.at(particle + 1); i++) {
    const face = tree.stars.at(i);
    lanes.put(face, lanes.at(face) & facings);
    changes.put(face / LANES, changes.at(face / LANES) | RESHAPED);
  }
}
