import { signal } from "@preact/signals";
import { CHARACTER_EXTENSIONS, isCharacterFile, offerFiles } from "../character/offer.ts";
import { navigate } from "./route.ts";

/** The last scene that was dropped or picked, and the models that came with it. */
export const openedScene = signal<{ file: File; assets: readonly File[] }>();

/** Why the last files could not be opened. */
export const openingError = signal<string>();

/** Takes files to the page that shows them. They are only ever read as data. */
export function openFiles(files: readonly File[]): void {
  if (files.length === 0) return;
  const scene = files.find(({ name }) => /\.jsonc?$/i.test(name));
  openingError.value = undefined;
  if (scene) {
    openedScene.value = { file: scene, assets: files };
    navigate("opened");
  } else if (files.some(({ name }) => isCharacterFile(name))) {
    offerFiles(files);
    navigate("character");
  } else {
    openingError.value = `${files[0].name}: the studio opens scenes (.json) and characters (${CHARACTER_EXTENSIONS.join(", ")}). It never runs a file's code.`;
  }
}

/** Shows the browser's file picker. */
export function pickFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => openFiles([...(input.files ?? [])]));
  input.click();
}
