// How other pages hand files to the character page, without loading it.

import { signal } from "@preact/signals";

export const CHARACTER_EXTENSIONS = [".bvh", ".glb", ".gltf", ".vrm", ".vrma", ".fbx"];

export function isCharacterFile(name: string): boolean {
  return CHARACTER_EXTENSIONS.some((extension) => name.toLowerCase().endsWith(extension));
}

export interface Offer {
  /** A character, and any files that a `.gltf` keeps beside it. */
  readonly files: readonly File[];
  /** Whether the user's settings stay, as when a file is saved again. */
  readonly keep: boolean;
}

/** What the character page has yet to open. */
export const offered = signal<Offer | undefined>(undefined);

export function offerFiles(files: readonly File[], { keep = false } = {}): void {
  if (files.length > 0) offered.value = { files, keep };
}
