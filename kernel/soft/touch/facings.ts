// Which of some fixed directions a face's normal is near. A connected piece that is near one of them
// throughout cannot touch itself. A face counts as no flatter than any face that it meets, so that a
// pleat at one vertex is no flat piece.
import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { scratch } from "../../state/scratch";
import { SoftBody } from "../records";
import { FaceShapes } from "./records";
import { boundsOf, changesOf, RESHAPED, shapesOf } from "./refit";
import { FLAT_COSINE } from "./tuning";

/** The directions are those of a cube's 6 faces, 12 edges and 8 corners (Volino and Thalmann 1994). */
export function findFacings(shapes: FaceShapes): void {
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

/** From the faces to their particles, and back. */
export function spreadFacings(body: SoftBody): void {
  const tree = body.model.faces;
  const all = body.particles.of<i32>(scratch.soft.touch.facings);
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

/** After a repair has moved some faces. Directions are only lost, which is safe and stays local. */
export function narrowFacings(body: SoftBody): void {
  const blocks = body.model.faces.blocks;
  const shapes = shapesOf(body);
  const changes = changesOf(body);
  const all = body.particles.of<i32>(scratch.soft.touch.facings);
  for (let i = 0, count = body.model.faces.blockCount; i < count; i++) {
    for (let lanes = changes.at(i) & ~RESHAPED; lanes; lanes &= lanes - 1) {
      const facings = shapes.at(i).facings.at(ctz(lanes));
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
  for (let i = tree.starStarts.at(particle); i < tree.starStarts.at(particle + 1); i++) {
    const block = tree.stars.at(i) / LANES;
    const lane = tree.stars.at(i) % LANES;
    const own = boundsOf(body).at(block).facings;
    own.put(lane, own.at(lane) & facings);
    changes.put(block, changes.at(block) | RESHAPED);
  }
}
