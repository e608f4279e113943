// Meshes of plain shapes whose triangles are all about one size. A drawn sphere's crowd at its poles.
import { meshOf } from "../../clip/meshes/mesh-of.ts";
import { cos, lerp, sin } from "../../math/index.ts";
import type { SolidShape } from "./format.ts";
import { type IndexedMesh, refine } from "./refine.ts";

/** A point of an outline that is turned about the Y axis. */
type Mark = readonly [radius: number, y: number];

/** Between the rows of equilateral triangles, in edges. */
const ROW = Math.sqrt(3) / 2;

function marks(length: number, edge: number, at: (share: number) => Mark): Mark[] {
  const count = Math.max(1, Math.round(length / (ROW * edge)));
  return Array.from({ length: count + 1 }, (_, i) => at(i / count));
}

function line([r0, y0]: Mark, [r1, y1]: Mark, edge: number): Mark[] {
  const length = Math.sqrt((r1 - r0) * (r1 - r0) + (y1 - y0) * (y1 - y0));
  return marks(length, edge, (share) => [lerp(r0, r1, share), lerp(y0, y1, share)]);
}

function capsuleOutline(radius: number, height: number, edge: number): Mark[] {
  const top = marks((Math.PI / 2) * radius, Math.min(edge, radius), (share) => [
    share === 1 ? 0 : radius * cos((share * Math.PI) / 2),
    height / 2 + radius * sin((share * Math.PI) / 2),
  ]);
  const bottom = top.map(([r, y]): Mark => [r, -y]).reverse();
  if (height < edge / 4) return [...bottom.slice(0, -1), [radius, 0], ...top.slice(1)];
  return [...bottom, ...line(bottom.at(-1)!, top[0], edge).slice(1, -1), ...top];
}

/** Each run is smooth, and starts where the one below it ends, at a crease. */
function revolve(runs: readonly Mark[][], edge: number): IndexedMesh {
  const positions: number[] = [];
  const indices: number[] = [];
  let row = 0;
  for (const run of runs) {
    const rings = run.map(([radius, y], step) => {
      const count = radius === 0 ? 1 : Math.max(5, Math.round((2 * Math.PI * radius) / edge));
      const ring = { first: positions.length / 3, count, shift: ((row + step) % 2) / 2 };
      for (let i = 0; i < count; i++) {
        const angle = (2 * Math.PI * (i + ring.shift)) / count;
        positions.push(radius * sin(angle), y, radius * cos(angle));
      }
      return ring;
    });
    row += run.length - 1;
    rings.slice(1).forEach((high, step) => {
      const low = rings[step];
      const vertex = (ring: typeof low, i: number): number => ring.first + (i % ring.count);
      const nextEdgeAt = (ring: typeof low, i: number): number =>
        i === ring.count || ring.count === 1 ? Infinity : (i + ring.shift + 0.5) / ring.count;
      for (let [i, j] = [0, 0]; Math.min(nextEdgeAt(low, i), nextEdgeAt(high, j)) < Infinity;) {
        indices.push(vertex(high, j), vertex(low, i));
        indices.push(
          nextEdgeAt(low, i) <= nextEdgeAt(high, j) ? vertex(low, ++i) : vertex(high, ++j),
        );
      }
    });
  }
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

/** The shape as it is drawn when rigid. */
export function plainMesh(shape: SolidShape): IndexedMesh {
  const { positions, indices } = meshOf(shape);
  return { positions: Float64Array.from(positions), indices: Uint32Array.from(indices) };
}

/** With edges about `edge` long, and vertices split along its creases. */
export function evenMesh(shape: SolidShape, edge: number): IndexedMesh {
  if (shape.type === "box" || shape.type === "hull") return refine(plainMesh(shape), 1.7 * edge);
  if (shape.type === "sphere") return revolve([capsuleOutline(shape.radius, 0, edge)], edge);
  const { type, radius, height } = shape;
  if (type === "capsule") return revolve([capsuleOutline(radius, height, edge)], edge);
  const y = height / 2;
  const rim: Mark[] = type === "cylinder" ? [[radius, y]] : [];
  const corners: Mark[] = [[0, -y], [radius, -y], ...rim, [0, y]];
  return revolve(
    corners.slice(1).map((corner, i) => line(corners[i], corner, edge)),
    edge,
  );
}
