// Stable neo-Hookean flesh (Smith et al. 2018), which has no stress at rest and undoes inversion:
//   energy / V₀ = 2μ/3 (|F|² − log(|F|² + 1)) − μ J + λ/2 (J − 1)²,  J = V / V₀
import { FloatWide } from "../math/float-wide";
import { square, TINY, view } from "../math/scalar";
import { Mat3Wide, Vec3Wide } from "../math/vec3-wide";
import { scratch } from "../state/scratch";
import { PointOffsets, PointWide } from "./point";
import { LEAST_SQUEEZE_GIVE } from "./tuning";

export class TetrahedronBlock {
  a: PointOffsets;
  b: PointOffsets;
  c: PointOffsets;
  d: PointOffsets;
  volume: FloatWide;
  /** The symmetric K for which V₀ |F|² = Σ Kᵢⱼ eᵢ·eⱼ, over the edges from `a`. */
  diagonal: Vec3Wide;
  /** K₂₃, K₁₃ and K₁₂. */
  mixed: Vec3Wide;
}

export function solveTetrahedra(begin: i32, end: i32): void {
  const body = scratch.soft.body;
  const points = body.points;
  const blocks = view<Span<TetrahedronBlock>>(body.model.tetrahedra.blocks);
  const timeSquared = square(scratch.soft.substep);
  const shear = FloatWide.splat(body.model.shearModulus * timeSquared);
  const squeezeGive = FloatWide.splat(1 / (body.model.squeezeModulus * timeSquared));
  for (let i = begin; i < end; i++) {
    const block = blocks.at(i);
    const a = PointWide.gather(points, block.a);
    const b = PointWide.gather(points, block.b);
    const c = PointWide.gather(points, block.c);
    const d = PointWide.gather(points, block.d);
    const edges = new Mat3Wide(
      b.vector.sub(a.vector),
      c.vector.sub(a.vector),
      d.vector.sub(a.vector),
    );

    // The gradients of the volume, and of the energy's terms in μ.
    const growB = edges.y.cross(edges.z).times(1 / 6);
    const growC = edges.z.cross(edges.x).times(1 / 6);
    const growD = edges.x.cross(edges.y).times(1 / 6);
    const growA = growB.add(growC).add(growD).negate();
    const diagonal = block.diagonal;
    const mixed = block.mixed;
    const pullB = edges.apply(new Vec3Wide(diagonal.x, mixed.z, mixed.y));
    const pullC = edges.apply(new Vec3Wide(mixed.z, diagonal.y, mixed.x));
    const pullD = edges.apply(new Vec3Wide(mixed.y, mixed.x, diagonal.z));
    const size = pullB
      .dot(edges.x)
      .add(pullC.dot(edges.y))
      .add(pullD.dot(edges.z))
      .abs()
      .div(block.volume.plus(TINY));
    const tautness = size.times(4 / 3).div(size.plus(1));
    const strainB = pullB.scale(tautness).sub(growB);
    const strainC = pullC.scale(tautness).sub(growC);
    const strainD = pullD.scale(tautness).sub(growD);
    const strainA = strainB.add(strainC).add(strainD).negate();
    const volume = growB.dot(edges.x);

    // The modulus holds in full up to where a substep would overshoot, which stretch brings nearer.
    const ones = new Vec3Wide(FloatWide.splat(1), FloatWide.splat(1), FloatWide.splat(1));
    const mobility = diagonal
      .dot(new Vec3Wide(b.weight, c.weight, d.weight))
      .addScaled(diagonal.add(mixed.times(2)).dot(ones), a.weight);
    const stretch = size.times(1 / 3).sqrt();
    const relax = shear.min(mobility.mul(stretch.times(0.5).plus(1)).inverseOrZero()).negate();

    const moveA = growA.scale(a.weight);
    const moveB = growB.scale(b.weight);
    const moveC = growC.scale(c.weight);
    const moveD = growD.scale(d.weight);
    const swell = moveA
      .dot(strainA)
      .add(moveB.dot(strainB))
      .add(moveC.dot(strainC))
      .add(moveD.dot(strainD));
    const give = moveA
      .dot(growA)
      .add(moveB.dot(growB))
      .add(moveC.dot(growC))
      .add(moveD.dot(growD))
      .addScaled(squeezeGive.max(mobility.times(LEAST_SQUEEZE_GIVE)), block.volume);
    const push = block.volume.sub(volume).sub(swell.mul(relax)).mul(give.inverseOrZero());
    a.pushed(strainA, relax).pushed(growA, push).scatter(points, block.a);
    b.pushed(strainB, relax).pushed(growB, push).scatter(points, block.b);
    c.pushed(strainC, relax).pushed(growC, push).scatter(points, block.c);
    d.pushed(strainD, relax).pushed(growD, push).scatter(points, block.d);
  }
}
