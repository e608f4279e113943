import * as z from "zod/mini";
import { IDENTITY_POSE } from "../clip/clip.ts";
import type { Surface } from "../geometry/surface.ts";
import { InputError, name, parse, shape } from "../schema/index.ts";
import { DEFAULT_MATERIAL } from "../schema/material.ts";
import { drawnShape } from "../schema/shape-drawing.ts";
import { encodeGlb, encodeGltf } from "./gltf.ts";
import { objChunks } from "./obj.ts";

export const MESH_FORMATS = ["glb", "gltf", "obj"] as const;

const encodeOptions = z.strictObject({
  format: z.enum(MESH_FORMATS),
  name: z._default(name, "mesh"),
});

/** What `encodeMesh()` takes. */
export type EncodeMeshOptions = z.input<typeof encodeOptions>;

const floats = z.instanceof(Float32Array, { error: "must be a Float32Array." });
const lists = z.looseObject({
  positions: floats,
  indices: z.instanceof(Uint32Array, { error: "must be a Uint32Array." }),
  normals: z.optional(floats),
  colors: z.optional(floats),
});

function checkMesh(mesh: Surface): void {
  const { positions, indices } = parse(lists, mesh, ["mesh"]);
  parse(shape, { type: "mesh", positions, indices }, ["mesh"]);
  for (const key of ["normals", "colors"] as const) {
    const list = mesh[key];
    if (!list || (list.length === positions.length && list.every(Number.isFinite))) continue;
    throw new InputError(["mesh", key], "must have three finite numbers for each vertex.");
  }
}

/**
 * A still mesh as a glTF or OBJ file, in chunks, with its normals and its vertices' colours.
 *
 * @example
 * await writeFile("hills.obj", encodeMesh(terrain().mesh(), { format: "obj" }));
 */
export function encodeMesh(mesh: Surface, options: EncodeMeshOptions): AsyncIterable<Uint8Array> {
  const { format, name } = parse(encodeOptions, options);
  checkMesh(mesh);
  if (format === "obj") return objChunks(mesh, name);
  const look = { ...DEFAULT_MATERIAL.look, roughness: 1 };
  const node = {
    name,
    rest: IDENTITY_POSE,
    tracks: {},
    appearance: { shape: drawnShape(mesh), look },
  };
  return (format === "glb" ? encodeGlb : encodeGltf)({ duration: 0, fps: 1, nodes: [node] });
}
