// Lays out the constraints of jelly, balloons and strands.
import { pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import { EnclosureLayout, SoftModelLayout as Layout, StrandsLayout } from "../generated/layout.ts";
import type { Enclosure, Flesh, SoftModel } from "./model.ts";
import type { ModelWriter } from "./model-writer.ts";

/** The entries of a `TetrahedronBlock`'s matrix, in its order. */
const ENTRIES = [
  [0, 0],
  [1, 1],
  [2, 2],
  [1, 2],
  [0, 2],
  [0, 1],
];

function writeFlesh(writer: ModelWriter, positions: Float32Array, flesh: Flesh): void {
  const { particles } = flesh;
  const columns = Array.from(
    { length: 1 + ENTRIES.length },
    () => new Float32Array(particles.length / 4),
  );
  for (let i = 0; 4 * i < particles.length; i++) {
    const [apex, ...others] = [0, 1, 2, 3].map((k) => pointAt(positions, particles[4 * i + k]));
    const edges = others.map((corner) => vec3.subtract(corner, apex));
    const faces = edges.map((_, k) => vec3.cross(edges[(k + 1) % 3], edges[(k + 2) % 3]));
    const volume = (columns[0][i] = vec3.dot(faces[0], edges[0]) / 6);
    ENTRIES.forEach(([j, k], entry) => {
      columns[1 + entry][i] = vec3.dot(faces[j], faces[k]) / (36 * volume);
    });
  }
  writer.attachColored(Layout.tetrahedra, { particles, arity: 4, columns });
  writer.floats[Layout.shearModulus] = flesh.shearModulus;
  writer.floats[Layout.squeezeModulus] = flesh.squeezeModulus;
}

function writeEnclosure(writer: ModelWriter, triangles: Uint32Array, enclosure: Enclosure): void {
  const { at } = Layout.enclosure;
  const faces = { at: at + EnclosureLayout.faces.at };
  writer.attachColored(faces, { particles: triangles, arity: 3, columns: [] });
  for (const key of Object.keys(enclosure) as (keyof Enclosure)[]) {
    writer.floats[at + EnclosureLayout[key]] = enclosure[key];
  }
}

export function writeVolumes(writer: ModelWriter, model: SoftModel): void {
  const { flesh, enclosure, strands } = model;
  if (flesh) writeFlesh(writer, model.positions, flesh);
  if (enclosure) writeEnclosure(writer, model.triangles, enclosure);
  if (!strands) return;
  const { at } = Layout.strands;
  writer.ints[at + StrandsLayout.count] = model.masses.length / (strands.segments + 1);
  writer.ints[at + StrandsLayout.segments] = strands.segments;
  writer.floats[at + StrandsLayout.stretch] = strands.stretch;
  writer.floats[at + StrandsLayout.bend] = strands.bend;
}
