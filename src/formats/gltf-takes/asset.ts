import { InputError, type Path, quote } from "../../schema/input-error.ts";
import { GLB } from "../gltf-container.ts";
import { pathBeside, type ReadFile, readBytes } from "../paths.ts";
import { type GltfJson, type Item, type ListName, readJson } from "./json.ts";

type View = Item<"bufferViews">;
export type Stretch = Pick<View, "buffer" | "byteOffset" | "byteLength">;

export function meshoptOf({ extensions }: View) {
  return extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression;
}

interface Chunks {
  readonly text: Uint8Array;
  readonly binary?: Uint8Array;
  readonly warnings: readonly string[];
}

function chunksOf(bytes: Uint8Array, file: string): Chunks {
  const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => data.getUint32(at, true);
  if (bytes.length < 4 || word(0) !== GLB.magic) return { text: bytes, warnings: [] };
  const refuse = (reason: string): InputError => new InputError([], reason, file);
  const cutShort = (wanted: number): string =>
    `the file is cut short: it ends at byte ${bytes.length}, and needs ${wanted}.`;
  if (bytes.length < 20) throw refuse(cutShort(20));
  if (word(4) !== 2) throw refuse(`only glTF 2.0 can be read, and this is version ${word(4)}.`);
  if (word(16) !== GLB.jsonChunk) throw refuse("the chunk at byte 12 must be the JSON.");
  const end = 20 + word(12);
  if (end > bytes.length) throw refuse(cutShort(Math.max(word(8), end)));
  const hasBinary = end + 8 <= bytes.length && word(end + 4) === GLB.binaryChunk;
  return {
    text: bytes.subarray(20, end),
    binary: hasBinary ? bytes.subarray(end + 8, end + 8 + word(end)) : undefined,
    warnings: word(8) > bytes.length ? [cutShort(word(8))] : [],
  };
}

function remembered<Value>(known: Map<number, Value>, key: number, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

/** A glTF or GLB file. Its buffers are fetched, and its views unpacked, on first use. */
export class Asset {
  readonly name: string;
  readonly json: GltfJson;
  readonly warnings: readonly string[];
  readonly #binary: Uint8Array | undefined;
  readonly #read: ReadFile;
  readonly #buffers = new Map<number, Promise<Uint8Array>>();
  readonly #views = new Map<number, Promise<Uint8Array>>();

  private constructor(name: string, json: GltfJson, chunks: Chunks, read: ReadFile) {
    this.name = name;
    this.json = json;
    this.warnings = chunks.warnings;
    this.#binary = chunks.binary;
    this.#read = read;
  }

  static async open(bytes: Uint8Array, name: string, read: ReadFile): Promise<Asset> {
    const chunks = chunksOf(bytes, name);
    const json = await readJson(chunks.text, name);
    return new Asset(name, json, chunks, read);
  }

  fault(path: Path, reason: string): InputError {
    return new InputError(path, reason, this.name);
  }

  /** The entry of a list that the index at `path` refers to. */
  item<Name extends ListName>(list: Name, index: number, path: Path): Item<Name> {
    const items = (this.json[list] ?? []) as Item<Name>[];
    if (Number.isInteger(index) && index >= 0 && index < items.length) return items[index];
    throw this.fault(path, `there is no ${list}[${index}]: the file has ${items.length}.`);
  }

  /** The bytes of a data URI, or of a file beside this one. */
  async fetch(uri: string, path: Path): Promise<Uint8Array> {
    const isData = /^data:/i.test(uri);
    if (!isData && /^([a-z][a-z\d+.-]+:|[\\/]{2})/i.test(uri.trim())) {
      throw this.fault(path, `${quote(uri)} is an address. Put that file beside this one.`);
    }
    let decoded: string;
    try {
      decoded = isData
        ? atob(uri.slice(uri.indexOf(",") + 1))
        : uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
    } catch {
      throw this.fault(path, `${quote(uri)} is damaged: it cannot be decoded.`);
    }
    if (isData) {
      const bytes = new Uint8Array(decoded.length);
      for (let i = 0; i < bytes.length; i++) bytes[i] = decoded.charCodeAt(i);
      return bytes;
    }
    return readBytes(pathBeside(this.name, decoded), this.#read).catch((error: InputError) => {
      throw this.fault(path, `${quote(decoded)}: ${error.reason}`);
    });
  }

  async buffer(index: number, path: Path): Promise<Uint8Array> {
    const { uri } = this.item("buffers", index, path);
    return remembered(this.#buffers, index, async () => {
      if (uri !== undefined) return this.fetch(uri, ["buffers", index, "uri"]);
      return (index === 0 && this.#binary) || new Uint8Array();
    });
  }

  /** A stretch of a buffer, as it is stored. */
  async stored({ buffer, byteOffset = 0, byteLength }: Stretch, path: Path): Promise<Uint8Array> {
    const bytes = await this.buffer(buffer, [...path, "buffer"]);
    const end = byteOffset + byteLength;
    if (end <= bytes.length) return bytes.subarray(byteOffset, end);
    throw this.fault(
      path,
      `buffers[${buffer}] is cut short: it has ${bytes.length} bytes, and this needs ${end}.`,
    );
  }

  /** The contents of a buffer view. */
  async view(index: number, path: Path): Promise<Uint8Array> {
    const view = this.item("bufferViews", index, path);
    return remembered(this.#views, index, async () => {
      const [packed, place] = [meshoptOf(view), ["bufferViews", index]];
      const bytes = await this.stored(packed ?? view, place);
      if (!packed) return bytes;
      const { unpackMeshopt } = await import("../models/meshopt.ts");
      return unpackMeshopt(bytes, packed).catch((error: Error) => {
        throw this.fault(place, `its meshopt data is damaged (${error.message}).`);
      });
    });
  }
}
