import type { ReadFile } from "../../formats/paths.ts";
import type { WrittenScene } from "../../scene/models/load-scene.ts";
import type { Places } from "../../scene/places.ts";
import { fileError } from "../file-error.ts";
import { readText } from "../read-text.ts";
import { gatherScene, NO_SCENE } from "../../scene/module/gather-scene.ts";
import { prepareImport } from "./hooks.ts";
import { ModuleFiles, urlOf } from "./module-files.ts";

/** Runs a JavaScript module, and gives the scene that it exports. */
export async function importScene(file: string, read: ReadFile): Promise<WrittenScene> {
  const files = new ModuleFiles(file, await readText(file, read));
  // Node loads these itself. They are read too, so that the caller knows all of the scene's input.
  for (const imported of files.imported) await read(imported);
  const url = urlOf(file);
  prepareImport(url);
  const exports: Record<string, unknown> = await import(url).catch((thrown: unknown) => {
    throw files.loadError(thrown);
  });
  const gathered = gatherScene(exports);
  if (!gathered) throw fileError(files.placeOf(["default"]), NO_SCENE);
  const places: Places = {
    file,
    placeOf: (path, thrown) => files.placeOf(gathered.originOf(path), thrown),
  };
  return { definition: gathered.definition, places };
}
