import { readScene } from "../disk/open-scene.ts";
import { readText } from "../disk/read-text.ts";
import type { ReadFile } from "../formats/paths.ts";
import { readSceneText, withModels, type WrittenScene } from "../scene/models/load-scene.ts";
import { Scene } from "../scene/scene.ts";
import { type Change, deepCopy, withChanges } from "./values/changes.ts";

/** Stands for the file of a scene that a program gave as data. Its models are found from the working folder. */
export const DATA_FILE = "scene";

/** A scene, and the same with some of its values changed. */
export interface Variants extends WrittenScene {
  readonly scene: Scene;
  /** @param read Default: what the scene itself was read with. */
  vary(changes: readonly Change[], read?: ReadFile): Promise<Scene>;
}

export interface SceneOrigin {
  readonly file: string;
  /** Whether the file's text was made from data, so that its lines would mean nothing to the user. */
  readonly isData: boolean;
}

export const namesFile = ({ path, value }: Change): boolean =>
  /"(file|sprite)"/.test(JSON.stringify([path.at(-1), value]));

/** Whether the change may alter what is made of a model, a character or a picture. */
const needsLoading = (change: Change): boolean =>
  namesFile(change) ||
  change.path.some((key) => /^(shape|mesh|type|characters|particles)$/.test(`${key}`));

export async function openVariants(
  { file, isData }: SceneOrigin,
  { read, mayImport }: { read: ReadFile; mayImport: boolean },
): Promise<Variants> {
  const { definition, places } = isData
    ? { ...readSceneText(await readText(file, read), file), places: { file, placeOf: () => file } }
    : await readScene(file, { read, mayImport });
  const scene = await withModels(deepCopy(definition), places, read);
  return {
    definition,
    places,
    scene,
    vary: async (changes, readModel = read) =>
      changes.some(needsLoading)
        ? withModels(deepCopy(withChanges(definition, changes)), places, readModel)
        : new Scene(withChanges(scene.definition, changes), places),
  };
}
