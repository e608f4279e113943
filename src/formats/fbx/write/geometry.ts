import { toSrgb } from "../../srgb.ts";
import { areaNormal, pointAt } from "../../../geometry/points.ts";
import type { Surface } from "../../../geometry/surface.ts";
import { TripleTable } from "../../../geometry/triple-table.ts";
import { vec3, type Vec3 } from "../../../math/index.ts";
import { arrayRecord } from "../records/arrays.ts";
import { type FbxRecord, group, integer, record, text } from "../records/record.ts";
import type { ObjectList } from "./object-list.ts";
import { properties } from "./properties.ts";

/** A triangle that is kept: its surface, and the first of its three entries in `indices`. */
interface Face {
  readonly slot: number;
  readonly at: number;
}

type CornerReader = (surface: Surface, vertex: number, faceAt: number) => readonly number[];

/**
 * Surfaces as one mesh, with a material slot each. FBX keeps normals by corner, so the vertices that
 * a sharp edge or a seam had parted are joined again, and an artist gets a closed mesh.
 */
export function addWeldedGeometry(
  list: ObjectList,
  name: string,
  surfaces: readonly Surface[],
): bigint {
  const table = new TripleTable(surfaces.reduce((sum, each) => sum + each.positions.length / 3, 0));
  const faces: Face[] = [];
  const corners: number[] = [];
  surfaces.forEach(({ positions, indices }, slot) => {
    // Adding 0 turns -0 into 0.
    const bits = new Int32Array(positions.map((value) => value + 0).buffer);
    const weld = (i: number): number => table.add(bits[3 * i], bits[3 * i + 1], bits[3 * i + 2]);
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [weld(indices[at]), weld(indices[at + 1]), weld(indices[at + 2])];
      if (a === b || b === c || c === a) continue;
      corners.push(a, b, c);
      faces.push({ slot, at });
    }
  });
  const positions = new Float32Array(table.triples.buffer, 0, 3 * table.size);
  const mesh = { positions, indices: new Uint32Array(corners) };
  return addGeometry(list, name, mesh, layersOf(surfaces, faces));
}

export function addGeometry(
  list: ObjectList,
  name: string,
  { positions, indices }: Surface,
  layers: readonly FbxRecord[] = [],
): bigint {
  const corners = Int32Array.from(indices, (vertex, at) => (at % 3 === 2 ? ~vertex : vertex));
  const entries = layers.map(({ name }) =>
    group("LayerElement", [text("Type", name), integer("TypedIndex", 0)]),
  );
  return list.add("Geometry", name, "Mesh", [
    properties([]),
    arrayRecord("Vertices", "d", new Float64Array(positions)),
    arrayRecord("PolygonVertexIndex", "i", corners),
    integer("GeometryVersion", 124),
    ...layers,
    record("Layer", "I", [0], [integer("Version", 100), ...entries]),
  ]);
}

function layersOf(surfaces: readonly Surface[], faces: readonly Face[]): FbxRecord[] {
  const byCorner = (type: string, name: string, width: number, read: CornerReader): FbxRecord => {
    const numbers = new Float64Array(3 * width * faces.length);
    faces.forEach(({ slot, at }, face) => {
      const surface = surfaces[slot];
      for (let k = 0; k < 3; k++) {
        numbers.set(read(surface, surface.indices[at + k], at), width * (3 * face + k));
      }
    });
    const arrays = [arrayRecord(name, "d", numbers)];
    if (type !== "Normal") {
      arrays.push(
        arrayRecord(
          `${type}Index`,
          "i",
          new Int32Array(3 * faces.length).map((_, i) => i),
        ),
      );
    }
    return layer(type, "ByPolygonVertex", arrays);
  };
  const layers = [byCorner("Normal", "Normals", 3, normalOf)];
  if (surfaces.some(({ uvs }) => uvs)) layers.push(byCorner("UV", "UV", 2, uvOf));
  if (surfaces.some(({ colors }) => colors)) layers.push(byCorner("Color", "Colors", 4, colorOf));
  const [mapping, slots] =
    surfaces.length > 1 ? ["ByPolygon", faces.map(({ slot }) => slot)] : ["AllSame", [0]];
  return [
    ...layers,
    layer("Material", mapping, [arrayRecord("Materials", "i", new Int32Array(slots))]),
  ];
}

function layer(type: string, mapping: string, arrays: readonly FbxRecord[]): FbxRecord {
  const children = [
    integer("Version", 101),
    text("Name", type === "UV" || type === "Color" ? type : ""),
    text("MappingInformationType", mapping),
    text("ReferenceInformationType", type === "Normal" ? "Direct" : "IndexToDirect"),
    ...arrays,
  ];
  return record(`LayerElement${type}`, "I", [0], children);
}

function normalOf({ positions, normals, indices }: Surface, vertex: number, faceAt: number): Vec3 {
  if (normals) return pointAt(normals, vertex);
  const [a, b, c] = [0, 1, 2].map((k) => pointAt(positions, indices[faceAt + k]));
  return vec3.normalize(areaNormal(a, b, c), vec3.Y);
}

/** From an image's bottom left. */
function uvOf({ uvs }: Surface, vertex: number): number[] {
  return uvs ? [uvs[2 * vertex], 1 - uvs[2 * vertex + 1]] : [0, 0];
}

/** In sRGB, and opaque. */
function colorOf({ colors }: Surface, vertex: number): number[] {
  return [...(colors ? pointAt(colors, vertex).map(toSrgb) : [1, 1, 1]), 1];
}
