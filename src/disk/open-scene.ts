import type { ReadFile } from "../formats/paths.ts";
import { readSceneText, withModels, type WrittenScene } from "../scene/models/load-scene.ts";
import type { Scene } from "../scene/scene.ts";
import { fileError } from "./file-error.ts";
import { CLIPS } from "./find-files.ts";
import { isModule } from "./is-module.ts";
import { readBytes, readText } from "./read-text.ts";
import { isSameFile } from "./replace-file.ts";

export interface OpenSceneOptions {
  /** The file that will be written, which may be neither the scene nor one of its models. */
  output?: string;
  /** Default: from the disk. */
  read?: ReadFile;
  /** Whether a module may be run. */
  mayImport: boolean;
}

/** Reads a scene and its models. */
export async function openScene(file: string, options: OpenSceneOptions): Promise<Scene> {
  const { output, read = readBytes, mayImport } = options;
  const isOutput = (input: string): boolean => output !== undefined && isSameFile(input, output);
  if (isOutput(file)) {
    throw fileError(output!, "this is the scene itself. Give the output another name.");
  }
  const readModel: ReadFile = (model) => {
    if (!isOutput(model)) return read(model);
    throw fileError(model, "the bake would replace this model. Give the output another name.");
  };
  const { definition, places } = await readScene(file, { read: readModel, mayImport });
  return withModels(definition, places, readModel);
}

/** Reads a scene as it is written, without its models. */
export async function readScene(
  file: string,
  { read, mayImport }: Required<Omit<OpenSceneOptions, "output">>,
): Promise<WrittenScene> {
  if (isModule(file)) {
    if (!mayImport) throw fileError(file, "a module is code, which only local workers run.");
    const { importScene } = await import("./module/import-scene.ts");
    return importScene(file, read);
  }
  if (/\.([cm]?ts|cjs)$/i.test(file)) {
    throw fileError(file, "a scene is JSON, or an ES module that ends in .js or .mjs.");
  }
  if (CLIPS.extensions.some((end) => file.toLowerCase().endsWith(end))) {
    throw fileError(
      file,
      "this is no scene. To play a character's clip, name it in a scene's \"characters\".",
    );
  }
  return readSceneText(await readText(file, read), file);
}
