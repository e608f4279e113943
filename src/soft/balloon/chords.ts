import { boundsOf, pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import type { Dashpots } from "../../world/soft/model.ts";
import type { WeldedMesh } from "../mesh/weld.ts";
import { SurfaceTree } from "../solid/surface-tree.ts";

/**
 * A dashpot from each particle to one on the far side, which slows it at `rate`. They stand for
 * all that a ball loses in a bounce. Dashpots in the skin would miss a dent, which hardly strains it.
 */
export function chordsOf(
  { points, triangles }: WeldedMesh,
  masses: Float32Array,
  rate: number,
): Dashpots {
  const surface = new SurfaceTree(points, triangles);
  const { low, high } = boundsOf(points);
  const particles = new Uint32Array(2 * masses.length);
  for (let particle = 0; particle < masses.length; particle++) {
    const opposite = vec3.subtract(vec3.add(low, high), pointAt(points, particle));
    const first = 3 * surface.nearest(opposite).triangle;
    const far = triangles.subarray(first, first + 3).find((corner) => corner !== particle)!;
    particles.set([particle, far], 2 * particle);
  }
  return { particles, resistances: masses.map((mass) => rate * mass) };
}
