import * as z from "zod/mini";
import { pathBeside, type ReadFile } from "../../formats/paths.ts";
import { InputError, parse, type Path, type Shape } from "../../schema/index.ts";
import { mustBe } from "../../schema/wording.ts";
import type { Places } from "../places.ts";
import { type ParseSceneOptions, Scene } from "../scene.ts";
import { SCENE_TEXT } from "../limits.ts";
import { readJsonc } from "../../schema/text/read-jsonc.ts";
import { Source } from "../../schema/text/source.ts";
import { findMeshFiles, findSoftEntries } from "../soft/find-entries.ts";
import { findModels } from "./find-models.ts";
import { modelShape } from "./format.ts";
import { findCharacters, loadFigure } from "./load-character.ts";
import { isModelMesh, type ModelMesh, readMesh, unloadedMesh } from "./load-mesh.ts";
import { makeModelShape, reader } from "./load-model.ts";
import { embedSprites } from "./sprites.ts";

/** What `loadScene()` takes. */
export interface LoadSceneOptions extends ParseSceneOptions {
  /** Gives the bytes of each file that the scene names. Paths start from the folder of `file`. */
  read: ReadFile;
}

const optionsSchema = z.strictObject({ file: z.optional(z.string()), read: reader });

/**
 * Like `parseScene`, and also reads the models, characters and sprites that the scene names.
 *
 * @example
 * await loadScene(await readFile(file, "utf8"), { file, read: readFile });
 */
export async function loadScene(text: string, options: LoadSceneOptions): Promise<Scene> {
  if (typeof text !== "string") throw new InputError(["text"], mustBe("a scene file's text", text));
  const { file = "scene", read } = parse(optionsSchema, options ?? {});
  const { definition, places } = readSceneText(text, file);
  return withModels(definition, places, read);
}

/** A scene that has not been checked yet, and whose models have not been read. */
export interface WrittenScene {
  readonly definition: unknown;
  readonly places: Places;
}

export function readSceneText(text: string, file: string): WrittenScene {
  const places = new Source(text, file);
  return { definition: readJsonc(places, SCENE_TEXT), places };
}

/** Puts a shape in place of each model of a scene that has not been checked yet, and checks it. */
export async function withModels(
  definition: unknown,
  source: Places,
  read: ReadFile,
): Promise<Scene> {
  const { file } = source;
  await loadMeshes(definition, source, read);
  const shapes = new Map<string, Shape>();
  for (const { holder, path, isDynamic } of findModels(definition)) {
    await placingFaults(source, path, async () => {
      const model = parse(modelShape, holder.shape);
      model.as ??= isDynamic ? "hull" : "mesh";
      const key = JSON.stringify(model);
      const shape =
        shapes.get(key) ?? (await makeModelShape(pathBeside(file, model.file), model, read));
      shapes.set(key, shape);
      holder.shape = shape;
    });
  }
  for (const use of findCharacters(definition)) {
    await placingFaults(source, use.path, async () => {
      // Two systems of a module may share one emitter.
      if (typeof use.entry.file === "string") use.entry.file = await loadFigure(use, file, read);
    });
  }
  await embedSprites(definition, source, read);
  return new Scene(definition, source);
}

async function loadMeshes(definition: unknown, source: Places, read: ReadFile): Promise<void> {
  for (const { entry, path } of findSoftEntries(definition)) {
    if ((entry.shape as { type?: unknown } | null)?.type !== "model") continue;
    const reason = 'a soft body takes a model as its mesh: write "mesh": { "file": ... }.';
    throw new InputError([...path, "shape"], reason, source.placeOf([...path, "shape"]));
  }
  const meshes = new Map<string, ModelMesh>();
  for (const { mesh, path } of findMeshFiles(definition)) {
    // Two entries of a module may share one mesh.
    if (isModelMesh(mesh.file)) continue;
    await placingFaults(source, path, async () => {
      const { file, ...settings } = parse(unloadedMesh, mesh);
      const key = JSON.stringify([file, settings]);
      if (!meshes.has(key))
        meshes.set(key, await readMesh(pathBeside(source.file, file), settings, read));
      mesh.file = meshes.get(key);
    });
  }
}

async function placingFaults(source: Places, path: Path, load: () => Promise<void>): Promise<void> {
  try {
    await load();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // A fault in the model's own file is told with both places.
    const at = [...path, ...(error.place === undefined ? error.path : ["file"])];
    const reason = error.place === undefined ? error.reason : `${error.place}: ${error.reason}`;
    throw new InputError(at, reason, source.placeOf(at));
  }
}
