import { batch, signal } from "@preact/signals";
import { CHARACTER_EXTENSIONS, isCharacterFile } from "../character/file-kinds.ts";
import { HOME } from "./pages.ts";
import { navigate, route } from "./route.ts";

export interface OpenedScene {
  file: File;
  /** The files that came with it, by name. */
  urls: Record<string, string>;
}

/** The last scene that was dropped or picked. */
export const openedScene = signal<OpenedScene>();

interface Notice {
  kind: "info" | "error";
  text: string;
  /** A bad scene, which the user may yet want to mend. */
  scene?: OpenedScene;
}

/** That the last files are being read, or why they could not be opened. */
export const notice = signal<Notice>();

const isOn = (...pages: string[]) => pages.includes(route.peek().page || HOME);

/** Takes files to the page that shows them. They are only ever read as data. */
export function openFiles(files: readonly File[]): void {
  if (files.length === 0) return;
  const scene = files.find(({ name }) => /\.jsonc?$/i.test(name));
  const character = files.find(({ name }) => isCharacterFile(name));
  notice.value = undefined;
  if (scene) return openScene(scene, files);
  if (character) return openCharacter(character, files);
  notice.value = {
    kind: "error",
    text: `${files[0].name}: the studio opens scenes (.json) and characters (${CHARACTER_EXTENSIONS.join(", ")}). It never runs a file's code.`,
  };
}

export function showScene(scene: OpenedScene): void {
  batch(() => {
    notice.value = undefined;
    openedScene.value = scene;
    navigate("opened");
  });
}

function openScene(file: File, files: readonly File[]): void {
  // They are never revoked: they hold no bytes, and the last good scene may still need its own.
  const urls = files
    .filter((other) => other !== file)
    .map((other) => [other.name, URL.createObjectURL(other)]);
  const scene = { file, urls: Object.fromEntries(urls) };
  // These have nothing to lose, or keep their last good scene themselves.
  if (isOn("gallery", "example", "opened", "link")) return showScene(scene);
  const check = async () => (await import("../scene-page/check-scene.ts")).checkScene(scene);
  void leaveIfGood(file, check, () => showScene(scene), scene);
}

function openCharacter(file: File, files: readonly File[]): void {
  const isThere = isOn("character");
  async function open() {
    const { desk } = await import("../character/character-page.tsx");
    // The character page tells of progress and faults itself.
    if (isThere) return void desk.open({ files, keep: false });
    await desk.open({ files, keep: false });
    const error = desk.error.peek();
    desk.error.value = undefined;
    if (error) throw new Error(error);
  }
  void leaveIfGood(file, open, () => navigate("character"));
}

/** The page stays as it is until the file has been read. A newer file or a dismissal takes over. */
async function leaveIfGood(
  { name }: File,
  read: () => Promise<void>,
  leave: () => void,
  scene?: OpenedScene,
): Promise<void> {
  const reading = (notice.value = { kind: "info", text: `Reading ${name}…` });
  const failure = await read().catch((error: Error): Notice => {
    return { kind: "error", text: error.message, scene };
  });
  if (notice.peek() !== reading) return;
  notice.value = failure ?? undefined;
  if (!failure) leave();
}

/** Shows the browser's file picker. */
export function pickFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.addEventListener("change", () => openFiles([...(input.files ?? [])]));
  input.click();
}
