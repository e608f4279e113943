import type { Grid } from "./grid.ts";

/** Vertices are one if they are nearer than this share of the surface's reach: f32 rounds at 6e-8. */
const CLOSE = 1e-6;

/** `count` vertices from `first` on, `stride` apart. */
type Edge = readonly [first: number, stride: number, count: number];

/** Finds where a surface closes on itself, as a tube, a torus or a sphere does. */
export class Seams {
  readonly #twins: Uint32Array;
  /** Opposite edges, and each edge with its own first vertex, which is a pole. */
  readonly #pairs: readonly (readonly [Edge, Edge])[];

  constructor({ columns, rows, count }: Grid) {
    this.#twins = new Uint32Array(count);
    const edges: Edge[] = [
      [0, columns, rows],
      [columns - 1, columns, rows],
      [0, 1, columns],
      [count - columns, 1, columns],
    ];
    const poles = edges.map((edge): [Edge, Edge] => [edge, [edge[0], 0, edge[2]]]);
    this.#pairs = [[edges[0], edges[1]], [edges[2], edges[3]], ...poles];
  }

  /** For each vertex, the first that it is joined to. An open surface has none. */
  twinsAt(positions: Float32Array): Uint32Array | undefined {
    let reach = 0;
    for (let i = 0; i < positions.length; i++) reach = Math.max(reach, Math.abs(positions[i]));
    const closed = this.#pairs.filter(([a, b]) => meet(positions, a, b, CLOSE * reach));
    if (closed.length === 0) return undefined;
    const twins = this.#twins;
    const rootOf = (vertex: number): number =>
      twins[vertex] === vertex ? vertex : rootOf(twins[vertex]);
    for (let i = 0; i < twins.length; i++) twins[i] = i;
    for (const [[a, strideA, count], [b, strideB]] of closed) {
      for (let i = 0; i < count; i++) {
        const [one, other] = [rootOf(a + i * strideA), rootOf(b + i * strideB)];
        twins[Math.max(one, other)] = Math.min(one, other);
      }
    }
    for (let i = 0; i < twins.length; i++) twins[i] = twins[twins[i]];
    return twins;
  }
}

function meet(
  positions: Float32Array,
  [a, strideA, count]: Edge,
  [b, strideB]: Edge,
  gap: number,
): boolean {
  for (let i = 0; i < count; i++) {
    const [one, other] = [3 * (a + i * strideA), 3 * (b + i * strideB)];
    for (let axis = 0; axis < 3; axis++) {
      if (Math.abs(positions[one + axis] - positions[other + axis]) > gap) return false;
    }
  }
  return true;
}
