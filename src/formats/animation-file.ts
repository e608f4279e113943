import * as z from "zod/mini";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { EditedTake, Take, UpAxis } from "../clip/take.ts";
import { InputError } from "../schema/input-error.ts";
import { fileSpaceKeys, type Unit } from "../schema/file-space.ts";
import { parse } from "../schema/parse.ts";
import { listChoices, mustBe, mustBeOneOf, numberFault } from "../schema/wording.ts";
import {
  ANIMATION_FORMATS,
  type AnimationCodec,
  type AnimationFormat,
  type AnimationTarget,
} from "./animation-codec.ts";
import { MAX_FILE_MEBIBYTES, type ReadFile } from "./paths.ts";

interface Family {
  readonly formats: readonly AnimationFormat[];
  readonly load: () => Promise<AnimationCodec>;
}

/** Each is loaded on first use. Formats of one family can be edited into each other. */
const FAMILIES: readonly Family[] = [
  // BVH
  { formats: ["bvh"], load: () => import("./bvh/codec.ts") },
  // glTF
  { formats: ["glb", "gltf"], load: () => import("./gltf-takes/codec.ts") },
  // FBX
  { formats: ["fbx"], load: () => import("./fbx/codec.ts") },
];

/** How each format starts, which counts for more than the file's name. */
const SIGNATURES: Record<AnimationFormat, RegExp> = {
  bvh: /^\s*hierarchy\b/i,
  glb: /^glTF/,
  gltf: /^\s*\{\s*"/,
  fbx: /^(Kaydara FBX|\s*; FBX)/,
};

const FPS = { min: 1, max: 1000 };
const fileSpace = z.strictObject(fileSpaceKeys);

/** What `readAnimation()` takes. */
export interface ReadAnimationOptions {
  /** The file's name, for messages. */
  file?: string;
  /** Gives the files that a `.gltf` keeps beside it. */
  read?: ReadFile;
  /** The rate at which to sample a glTF, which has seconds and no frames. Default: its keys' own. */
  fps?: number;
}

/** What an `AnimationFile`'s `write()` takes. */
export interface WriteAnimationOptions {
  /** Default: the format that was read. */
  format?: AnimationFormat;
  /** The take's unit, by name or in metres, for a change of format. Default: the file's, or 1. */
  unit?: Unit;
  /** The take's up axis, for a change of format. Default: what the file states, or else Y. */
  up?: UpAxis;
}

/** A character's file that has been read, and can be written again with its takes changed. */
export interface AnimationFile {
  readonly format: AnimationFormat;
  /** At least one. */
  readonly takes: readonly Take[];
  /** What was wrong with the file, where the rest of it could be used. */
  readonly warnings: readonly string[];
  /** In the format that was read, the same file with those takes changed. In another, a new file. */
  write(
    take: Take | EditedTake | readonly (Take | EditedTake)[],
    options?: WriteAnimationOptions,
  ): Promise<Uint8Array>;
}

/**
 * Reads the animations of a character from a BVH, glTF, GLB, VRM, VRMA or FBX file.
 *
 * @example
 * const { takes } = await readAnimation(await readFile("jump.bvh"), { file: "jump.bvh" });
 */
export async function readAnimation(
  data: Uint8Array | ArrayBuffer,
  { file = "animation", read = refuseToRead, fps }: ReadAnimationOptions = {},
): Promise<AnimationFile> {
  if (!(data instanceof Uint8Array || data instanceof ArrayBuffer)) {
    throw new InputError(["bytes"], mustBe("a Uint8Array or an ArrayBuffer", data));
  }
  if (typeof file !== "string") throw new InputError(["file"], mustBe("a file's name", file));
  if (fps !== undefined && !(typeof fps === "number" && fps >= FPS.min && fps <= FPS.max)) {
    throw new InputError(["fps"], numberFault(fps, FPS));
  }
  if (data.byteLength === 0) throw new InputError([], "the file is empty.", file);
  if (data.byteLength > MAX_FILE_MEBIBYTES << 20) {
    throw new InputError([], `the file is over the limit of ${MAX_FILE_MEBIBYTES} MiB.`, file);
  }
  // A copy, which readers may keep and lay typed arrays over.
  const bytes = new Uint8Array(data instanceof ArrayBuffer ? data.slice(0) : data);
  const format = formatOf(bytes, file);
  const family = familyOf(format);
  const opened = await (await family.load()).open({ bytes, file, read, fps });
  const { takes, warnings } = opened;
  return {
    format,
    takes,
    warnings,
    async write(given, options = {}) {
      const list = [given].flat();
      if (list.length === 0 || !list.every((take) => Array.isArray(take?.clip?.nodes))) {
        throw new InputError(["take"], mustBe("a take", given));
      }
      const target = targetOf(list[0], { ...options, format: options.format ?? format });
      const edits = list.map((take) => ("source" in take ? take : unedited(take)));
      const places = edits.map(({ source }) => takes.indexOf(source));
      if (!family.formats.includes(target.format) || places.includes(-1)) {
        if (list.length > 1) throw new InputError(["take"], "a new file holds one take.");
        return (await familyOf(target.format).load()).create(list[0], target);
      }
      if (new Set(places).size < places.length) {
        throw new InputError(["take"], "the list has two edits of one take.");
      }
      if (opened.editAll) return opened.editAll(edits, target);
      let written = await opened.edit(edits[0], target);
      for (let i = 1; i < edits.length; i++) {
        const next = await (await family.load()).open({ bytes: written, file, read, fps });
        written = await next.edit({ ...edits[i], source: next.takes[places[i]] }, target);
      }
      return written;
    },
  };
}

export function formatOf(bytes: Uint8Array, file: string): AnimationFormat {
  const start = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes.subarray(0, 256));
  const extension = file
    .toLowerCase()
    .replace(/^.*\./s, "")
    .replace(/^vrma?$/, "glb");
  const format =
    ANIMATION_FORMATS.find((known) => SIGNATURES[known].test(start)) ??
    ANIMATION_FORMATS.find((known) => known === extension);
  if (format !== undefined) return format;
  const names = listChoices([...ANIMATION_FORMATS, "vrm", "vrma"].map((known) => `.${known}`));
  throw new InputError([], `this is not a character's animation. Give a ${names} file.`, file);
}

function familyOf(format: AnimationFormat): Family {
  const family = FAMILIES.find(({ formats }) => formats.includes(format));
  if (family !== undefined) return family;
  throw new InputError(["format"], mustBeOneOf(ANIMATION_FORMATS, format));
}

function targetOf(
  { stated }: Take,
  options: WriteAnimationOptions & { format: AnimationFormat },
): AnimationTarget {
  const { format, ...space } = options;
  const { unit, up = stated.up ?? "y" } = parse(fileSpace, space);
  return { format, metersPerUnit: unit ?? stated.metersPerUnit ?? 1, up };
}

function unedited(take: Take): EditedTake {
  const sourceFrames = Float64Array.from({ length: take.frameCount }, (_, frame) => frame);
  return { ...take, source: take, sourceFrames, changes: new Map() };
}

function refuseToRead(): Promise<never> {
  return Promise.reject(new Error('give readAnimation() a "read" function for files beside it'));
}
