import type { Surface } from "../../geometry/surface.ts";
import type { ReadFile } from "../paths.ts";
import { ModelFile } from "./files.ts";

/** The triangles of an OBJ or glTF file. Each reader is loaded on first use. */
export async function readModel(name: string, read: ReadFile): Promise<Surface[]> {
  const file = await ModelFile.open(name, read);
  const surfaces = /\.obj(\?|$)/i.test(name)
    ? await (await import("./obj.ts")).readObj(file)
    : await (await import("./gltf-model.ts")).readGltf(file);
  const drawn = surfaces.filter(({ indices }) => indices.length > 0);
  if (drawn.length === 0) throw file.fault("it has no faces. Export it as a polygon mesh.");
  return drawn;
}
