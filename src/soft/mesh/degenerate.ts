import { areaNormal, pointAt, type Points } from "../../geometry/points.ts";
import { TripleTable } from "../../geometry/triple-table.ts";
import { vec3 } from "../../math/index.ts";

type Triangle = [number, number, number];

/**
 * The triangles without repeats and those lower than `tolerance`. One whose corners are apart but
 * in line closes a T-junction, so the triangle beside it is split in two, which leaves no slit.
 */
export function dropDegenerate(
  points: Points,
  indices: ArrayLike<number>,
  twins: Uint32Array,
  tolerance: number,
): Uint32Array {
  const keyOf = (a: number, b: number): number =>
    Math.min(twins[a], twins[b]) * twins.length + Math.max(twins[a], twins[b]);
  const middles = new Map<number, number>();
  const seen = new TripleTable(indices.length / 3);
  const sound: Triangle[] = [];
  for (let at = 0; at < indices.length; at += 3) {
    const triangle: Triangle = [indices[at], indices[at + 1], indices[at + 2]];
    const [low, middle, high] = triangle.map((vertex) => twins[vertex]).sort((a, b) => a - b);
    const count = seen.size;
    if (low === middle || middle === high || seen.add(low, middle, high) < count) continue;
    const [a, b, c] = triangle.map((vertex) => pointAt(points, twins[vertex]));
    const sides = [vec3.distance(a, b), vec3.distance(b, c), vec3.distance(c, a)];
    const longest = Math.max(...sides);
    if (vec3.length(areaNormal(a, b, c)) > tolerance * longest) sound.push(triangle);
    else {
      const [from, to, between] = turned(triangle, sides.indexOf(longest));
      middles.set(keyOf(from, to), between);
    }
  }

  if (middles.size === 0) return Uint32Array.from(sound.flat());
  const kept: number[] = [];
  for (const whole of sound) {
    const pieces = [whole];
    for (let piece = pieces.pop(); piece; piece = pieces.pop()) {
      const side = piece.findIndex((from, k, all) => middles.has(keyOf(from, all[(k + 1) % 3])));
      if (side < 0) {
        kept.push(...piece);
        continue;
      }
      const [from, to, far] = turned(piece, side);
      const between = middles.get(keyOf(from, to))!;
      middles.delete(keyOf(from, to));
      pieces.push([from, between, far], [between, to, far]);
    }
  }
  return Uint32Array.from(kept);
}

function turned(triangle: Triangle, first: number): Triangle {
  return [triangle[first], triangle[(first + 1) % 3], triangle[(first + 2) % 3]];
}
