import { loadScene, type Scene } from "../scene/index.ts";
import { fileError } from "./file-error.ts";
import { readBytes, readText } from "./read-text.ts";
import { isSameFile } from "./replace-file.ts";

export const isModule = (file: string): boolean => /\.m?js$/i.test(file);

/** Reads a scene and its models, none of which may be the file that the command will write. */
export async function openScene(file: string, { output }: { output?: string }): Promise<Scene> {
  const isOutput = (input: string): boolean => output !== undefined && isSameFile(input, output);
  if (isOutput(file)) {
    throw fileError(output!, "this is the scene itself. Give the output another name.");
  }
  const read = (model: string): Promise<Uint8Array> => {
    if (!isOutput(model)) return readBytes(model);
    throw fileError(model, "the bake would replace this model. Give the output another name.");
  };
  if (isModule(file)) {
    const { importScene } = await import("./module/import-scene.ts");
    return importScene(file, read);
  }
  if (/\.([cm]?ts|cjs)$/i.test(file)) {
    throw fileError(file, "a scene is JSON, or an ES module that ends in .js or .mjs.");
  }
  return loadScene(await readText(file), { file, read });
}
