import { pointAt, type Points } from "../../geometry/points.ts";
import { TripleTable } from "../../geometry/triple-table.ts";
import { vec3 } from "../../math/index.ts";
import type { Dashpots } from "../../world/soft/model.ts";

/** Edges that point every way resist shear with 1/15 of Σ c L², and a tetrahedron has six. */
const PER_EDGE = 15 / 6;

/** A dashpot on each edge of some tetrahedra, for a shear viscosity in Pa·s. */
export function dashpotsOf(
  points: Points,
  corners: Uint32Array,
  volumes: readonly number[],
  viscosity: number,
): Dashpots {
  const edges = new TripleTable(6 * volumes.length);
  const particles: number[] = [];
  const resistances: number[] = [];
  corners.forEach((a, at) => {
    const tetrahedron = Math.floor(at / 4);
    for (const b of corners.subarray(at + 1, 4 * (tetrahedron + 1))) {
      const edge = edges.add(Math.min(a, b), Math.max(a, b), 0);
      if (edge === resistances.length) particles.push(a, b);
      const length = vec3.distance(pointAt(points, a), pointAt(points, b));
      resistances[edge] =
        (resistances[edge] ?? 0) +
        (PER_EDGE * viscosity * volumes[tetrahedron]) / (length * length);
    }
  });
  return { particles: Uint32Array.from(particles), resistances: Float32Array.from(resistances) };
}
