// Model files as the meshes of soft bodies.
import * as z from "zod/mini";
import type { ReadFile } from "../../formats/paths.ts";
import {
  type Finish,
  joinSurfaces,
  placeSurface,
  stretch,
  type Surface,
} from "../../geometry/surface.ts";
import { field, Refusal } from "../../schema/field.ts";
import { defaulted, required } from "../../schema/help.ts";
import { InputError, parse, quote } from "../../schema/index.ts";
import { type MeshData, softMesh } from "../../soft/mesh/format.ts";
import { modelFile, modelKeys } from "./format.ts";
import { type LoadModelOptions, reader } from "./load-model.ts";

/** A model file as one mesh. It is plain data, so it can go to a worker. */
export interface ModelMesh {
  readonly mesh: MeshData;
  readonly finish?: Finish | undefined;
  /** Three numbers a vertex, in linear light. */
  readonly colors?: Float32Array | undefined;
}

const meshKeys = {
  scale: modelKeys.scale,
  materials: defaulted(z.boolean(), true, "Whether it keeps its own colours, or takes the look."),
};

/** As it is written. */
export const unloadedMesh = z.strictObject({ file: modelFile, ...meshKeys });

export const isModelMesh = (value: unknown): value is ModelMesh =>
  (value as Partial<ModelMesh> | null)?.mesh?.positions instanceof Float64Array;

/** `loadScene` has put a mesh in place of each path by now. */
const loadedFile = field<string, ModelMesh>({ type: "string" }, (value) =>
  isModelMesh(value)
    ? value
    : new Refusal(
        "a mesh has to be read from its file first. Open the scene with loadScene(), or make the mesh with loadMesh().",
      ),
);

export const meshFile = z.strictObject({
  file: required(loadedFile, "An .obj, .gltf or .glb file, relative to the scene."),
  ...meshKeys,
});

/** One mesh has one material, so each of several leaves only its colour, on its vertices. */
function paintedOn(surface: Surface): Surface {
  const { positions, colors, finish } = surface;
  const paint = positions.map((_, at) => (colors?.[at] ?? 1) * (finish?.color[at % 3] ?? 1));
  return { ...surface, colors: paint, finish: undefined };
}

function withUvs(surface: Surface): Surface {
  return { ...surface, uvs: surface.uvs ?? new Float32Array((2 * surface.positions.length) / 3) };
}

export async function readMesh(
  file: string,
  { scale = [1, 1, 1], materials }: Omit<z.output<typeof unloadedMesh>, "file">,
  read: ReadFile,
): Promise<ModelMesh> {
  const { readModel } = await import("../../formats/models/read-model.ts");
  let surfaces = (await readModel(file, read)).map((each) => placeSurface(each, stretch(scale)));
  if (surfaces.some(({ finish }) => finish !== surfaces[0].finish))
    surfaces = surfaces.map(paintedOn);
  if (surfaces.some(({ uvs }) => uvs)) surfaces = surfaces.map(withUvs);
  const { positions, indices, uvs, colors, finish } = joinSurfaces(surfaces);
  try {
    const mesh = parse(softMesh, { positions, indices, uvs });
    return materials ? { mesh, colors, finish } : { mesh };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(["file"], `${quote(file)} cannot be a soft body: ${error.message}`);
  }
}

/** What `loadMesh()` takes. */
export type LoadMeshOptions = Pick<LoadModelOptions, "read" | "scale">;

const optionsSchema = z.strictObject({ read: reader, scale: modelKeys.scale });

/**
 * The triangles and uvs of an OBJ or glTF file, as a soft body's `mesh`.
 *
 * @example
 * addSoftBody(world, { type: "jelly", mesh: await loadMesh("bear.glb", { read: readFile }) });
 */
export async function loadMesh(file: string, options: LoadMeshOptions): Promise<MeshData> {
  const { read, scale } = parse(optionsSchema, options ?? {});
  return (await readMesh(parse(modelFile, file, ["file"]), { scale, materials: false }, read)).mesh;
}
