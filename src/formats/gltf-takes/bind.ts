import type { Skin } from "../../clip/take.ts";
import { determinant, type Matrix } from "./matrix.ts";

/** A node, and what takes a mesh's vertices to where that node holds them at rest. */
export interface Joint {
  readonly node: number;
  readonly matrix: Matrix;
}

export type Pull = Joint & { readonly weight: number };

/** A mesh where its joints hold it at rest. `loose` carries the vertices that none pulls. */
export function bind(
  positions: Float64Array,
  indices: Uint32Array,
  pullsOf: (vertex: number) => Pull[],
  loose: Joint,
): Skin {
  const count = positions.length / 3;
  const skin = {
    positions: new Float32Array(3 * count),
    indices: determinant(loose.matrix) < 0 ? indices.slice().reverse() : indices,
    nodes: new Uint32Array(4 * count).fill(loose.node),
    weights: new Float32Array(4 * count),
  };
  for (let vertex = 0; vertex < count; vertex++) {
    const pulls = pullsOf(vertex);
    if (pulls.length === 0) pulls.push({ ...loose, weight: 1 });
    pulls.sort((a, b) => b.weight - a.weight);
    const total = (kept: typeof pulls): number => kept.reduce((sum, { weight }) => sum + weight, 0);
    const [x, y, z] = positions.subarray(3 * vertex, 3 * vertex + 3);
    for (let k = 0; k < 3; k++) {
      let sum = 0;
      for (const { matrix: m, weight } of pulls)
        sum += weight * (m[k] * x + m[4 + k] * y + m[8 + k] * z + m[12 + k]);
      skin.positions[3 * vertex + k] = sum / total(pulls);
    }
    pulls.slice(0, 4).forEach(({ node, weight }, k, strongest) => {
      skin.nodes[4 * vertex + k] = node;
      skin.weights[4 * vertex + k] = weight / total(strongest);
    });
  }
  return skin;
}

export function joined(parts: readonly Skin[]): Skin {
  const total = (key: keyof Skin): number => parts.reduce((sum, part) => sum + part[key].length, 0);
  const skin = {
    positions: new Float32Array(total("positions")),
    indices: new Uint32Array(total("indices")),
    nodes: new Uint32Array(total("nodes")),
    weights: new Float32Array(total("weights")),
  };
  let [vertices, corners] = [0, 0];
  for (const { positions, indices, nodes, weights } of parts) {
    skin.positions.set(positions, 3 * vertices);
    skin.nodes.set(nodes, 4 * vertices);
    skin.weights.set(weights, 4 * vertices);
    for (const index of indices) skin.indices[corners++] = vertices + index;
    vertices += positions.length / 3;
  }
  return skin;
}
