// What a geometry holds beside its shape, for the triangles of the soft body that was made of it.
// Clean-up may have dropped some, halving their edges may have added more, and tears split vertices.
import {
  BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type Mesh,
} from "three";
import { withMiddles } from "../../soft/solid/refine.ts";
import { cornersOf } from "./surface.ts";

type Groups = BufferGeometry["groups"];

export function carryAttribute(
  attribute: BufferAttribute | InterleavedBufferAttribute,
  halved: Uint32Array | undefined,
  origins: Uint32Array | undefined,
): BufferAttribute {
  const { itemSize: size, count } = attribute;
  const listOf = (length: number, read: (vertex: number, part: number) => number): Float32Array =>
    new Float32Array(size * length).map((_, at) => read(Math.floor(at / size), at % size));
  const given = listOf(count, (vertex, part) => attribute.getComponent(vertex, part));
  const whole = withMiddles(given, size, halved);
  const torn =
    origins && listOf(origins.length, (vertex, part) => whole[size * origins[vertex] + part]);
  return new BufferAttribute(torn ?? whole, size);
}

const keyOf = (vertices: readonly number[]): string => [...new Set(vertices)].sort().join();

/** Runs of `indices` that share one of the mesh's materials. */
export function carryGroups(
  mesh: Mesh,
  indices: Uint32Array,
  halved: ArrayLike<number> = [],
): Groups {
  const { groups, drawRange, attributes } = mesh.geometry;
  if (groups.length === 0) return [];
  const corners = cornersOf(mesh);
  const materials = new Map<string, number>();
  for (const { start, count, materialIndex = 0 } of groups) {
    const end = Math.min(start + count - drawRange.start, corners.length);
    for (let at = Math.max(0, start - drawRange.start); at < end; at += 3) {
      materials.set(keyOf(corners.slice(at, at + 3)), materialIndex);
    }
  }
  // The given vertices that each lies among. Those of a triangle are the corners of a given one.
  const roots = Array.from({ length: attributes.position.count }, (_, vertex) => [vertex]);
  for (let at = 0; at < halved.length; at += 2) {
    roots.push([...new Set([...roots[halved[at]], ...roots[halved[at + 1]]])]);
  }
  const runs: Groups = [];
  for (let start = 0; start < indices.length; start += 3) {
    const key = keyOf([0, 1, 2].flatMap((corner) => roots[indices[start + corner]]));
    const [last, materialIndex] = [runs.at(-1), materials.get(key) ?? runs.at(-1)?.materialIndex];
    if (last && last.materialIndex === materialIndex) last.count += 3;
    else runs.push({ start, count: 3, materialIndex: materialIndex ?? 0 });
  }
  return runs;
}
