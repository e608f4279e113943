import { signal } from "@preact/signals";
import { CHARACTER_EXTENSIONS, isCharacterFile, offerFiles } from "../character/offer.ts";
import { navigate } from "./route.ts";

export interface OpenedScene {
  file: File;
  /** The files that came with it, by name. */
  urls: Record<string, string>;
}

/** The last scene that was dropped or picked. */
export const openedScene = signal<OpenedScene>();

/** Why the last files could not be opened. */
export const openingError = signal<string>();

/** Takes files to the page that shows them. They are only ever read as data. */
export function openFiles(files: readonly File[]): void {
  if (files.length === 0) return;
  const scene = files.find(({ name }) => /\.jsonc?$/i.test(name));
  openingError.value = undefined;
  if (scene) {
    // They are never revoked: they hold no bytes, and the last good scene may still need its own.
    const urls = files
      .filter((file) => file !== scene)
      .map((file) => [file.name, URL.createObjectURL(file)]);
    openedScene.value = { file: scene, urls: Object.fromEntries(urls) };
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
