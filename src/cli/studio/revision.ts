import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { basename, dirname, posix, resolve } from "node:path";
import { InputError } from "../../schema/index.ts";
import { fileError, onFile } from "../../disk/file-error.ts";
import { textOf } from "../../schema/text/text-of.ts";
import { readBytes } from "../../disk/read-text.ts";
import { DATA, type Pages } from "./pages.ts";
import { readReferences } from "./references.ts";
import type { FileKind, ServedState } from "../../schema/served-state.ts";

/** A file and its assets, as they were at one time. */
export interface Revision {
  readonly state: ServedState;
  readonly pages: Pages;
  /** Of every file that was wanted, found or not, from just before it was read. */
  readonly stamps: ReadonlyMap<string, string | undefined>;
}

/** Changes whenever the file does. A file that is missing or empty has none. */
export async function stampOf(file: string): Promise<string | undefined> {
  const found = await stat(file).catch(() => undefined);
  return found?.size ? [found.ino, found.size, found.mtimeMs, found.ctimeMs].join(" ") : undefined;
}

/** A pipe or a device cannot be read twice, and may never end. */
export async function readPlainFile(file: string): Promise<Uint8Array> {
  const found = await onFile(file, "read", () => stat(file));
  if (found.isFile() || found.isDirectory()) return readBytes(file);
  throw fileError(file, "cannot read it: it is not a plain file.");
}

const ASSET = /\.(obj|mtl|gltf|glb|bin|glbin|glbuf|png|jpe?g|webp|avif|ktx2|m?js|json)$/i;
/** Outside the file's folder, or hidden within it. */
const OUT_OF_SIGHT = /^[/.]|^[a-z]:|\/\./i;

export async function readRevision(file: string, kind: FileKind): Promise<Revision> {
  const name = basename(file);
  const stamps = new Map<string, string | undefined>();
  const contents = new Map<string, Uint8Array>();

  async function read(path: string): Promise<Uint8Array> {
    const key = posix.normalize(path);
    // A model from elsewhere must not get a private file given out by calling it a buffer.
    if (key !== name && OUT_OF_SIGHT.test(key) && !ASSET.test(key)) {
      throw fileError(key, "it is no asset.");
    }
    if (!contents.has(key)) {
      const source = resolve(dirname(file), key);
      stamps.set(source, await stampOf(source));
      contents.set(key, await readPlainFile(source));
    }
    return contents.get(key)!;
  }

  let error: string | undefined;
  try {
    const bytes = await read(name);
    // The page then needs to know only one encoding.
    if (kind !== "clip") contents.set(name, new TextEncoder().encode(textOf(bytes, name)));
    await readReferences(name, kind, read);
  } catch (thrown) {
    if (!(thrown instanceof InputError)) throw thrown;
    error = fileError(name, thrown.reason).message;
  }

  // A URL is named after its bytes, so the state changes exactly when a file does.
  const assets = [...contents].map(([path, bytes]) => {
    return { path, bytes, url: `served/${createHash("sha256").update(bytes).digest("hex")}` };
  });
  const urls = Object.fromEntries(assets.map(({ path, url }) => [path, url]));
  return {
    state: { file: name, kind, assets: urls, error },
    pages: new Map(assets.map(({ url, bytes }) => [`/${url}`, { type: DATA, bytes }])),
    stamps,
  };
}
