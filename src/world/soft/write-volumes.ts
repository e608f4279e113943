// Lays out the constraints of jelly, balloons and strands.
import { measureTriangle, pointAt } from "../../geometry/points.ts";
import { vec3 } from "../../math/index.ts";
import {
  EnclosureLayout,
  SkinLayout,
  SoftModelLayout as Layout,
  StrandsLayout,
} from "../generated/layout.ts";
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

/** A `FaceBlock`'s columns. */
function measureFaces({ positions, triangles, skin }: SoftModel): Float32Array[] {
  const columns = Array.from({ length: 5 }, () => new Float32Array(triangles.length / 3));
  skin?.strengths.forEach((strength, triangle) => {
    const { area, cotangents } = measureTriangle(positions, triangles, triangle);
    [area, ...cotangents, strength].forEach((value, k) => (columns[k][triangle] = value));
  });
  return columns;
}

function writeEnclosure(writer: ModelWriter, model: SoftModel, enclosure: Enclosure): void {
  const { at } = Layout.enclosure;
  const faces = { at: at + EnclosureLayout.faces.at };
  writer.attachColored(faces, {
    particles: model.triangles,
    arity: 3,
    columns: measureFaces(model),
  });
  for (const key of ["tension", "shearModulus", "swellModulus"] as const) {
    writer.floats[Layout.skin.at + SkinLayout[key]] = model.skin?.[key] ?? 0;
  }
  for (const key of Object.keys(enclosure) as (keyof Enclosure)[]) {
    writer.floats[at + EnclosureLayout[key]] = enclosure[key];
  }
}

export function writeVolumes(writer: ModelWriter, model: SoftModel): void {
  const { dashpots, flesh, enclosure, strands } = model;
  if (dashpots) {
    const { particles, resistances } = dashpots;
    writer.attachColored(Layout.dashpots, { particles, arity: 2, columns: [resistances] });
  }
  if (flesh) writeFlesh(writer, model.positions, flesh);
  if (enclosure) writeEnclosure(writer, model, enclosure);
  if (!strands) return;
  const { at } = Layout.strands;
  writer.ints[at + StrandsLayout.count] = model.masses.length / (strands.segments + 1);
  writer.ints[at + StrandsLayout.segments] = strands.segments;
  writer.floats[at + StrandsLayout.stretch] = strands.stretch;
  writer.floats[at + StrandsLayout.bend] = strands.bend;
}
