import type { EditedTake, Take, UpAxis } from "../clip/take.ts";
import type { ReadFile } from "./paths.ts";

export const ANIMATION_FORMATS = ["bvh", "glb", "gltf", "fbx"] as const;

/** The formats of a character's file. */
export type AnimationFormat = (typeof ANIMATION_FORMATS)[number];

export interface AnimationSource {
  readonly bytes: Uint8Array;
  /** For messages, and to find the files beside it. */
  readonly file: string;
  readonly read: ReadFile;
  /** For a format that has seconds and no frames. */
  readonly fps?: number;
}

/** The format to write, and what the take's unit and up axis were found to be. */
export interface AnimationTarget {
  readonly format: AnimationFormat;
  readonly metersPerUnit: number;
  readonly up: UpAxis;
}

export interface OpenedAnimation {
  /** At least one. */
  readonly takes: readonly Take[];
  /** Whole sentences, each led by its place, as an `InputError`'s message is. */
  readonly warnings: readonly string[];
  /** The same file with `edited` in the place of `edited.source`, which is one of `takes`. */
  edit(edited: EditedTake, target: AnimationTarget): Promise<Uint8Array>;
  /** Edits of several takes in one pass. Without it, the file is read again after each. */
  editAll?(edits: readonly EditedTake[], target: AnimationTarget): Promise<Uint8Array>;
}

/** What the module of a format exports. */
export interface AnimationCodec {
  open(source: AnimationSource): Promise<OpenedAnimation>;
  /** A new file that holds a take of any origin. */
  create(take: Take, target: AnimationTarget): Promise<Uint8Array>;
}
