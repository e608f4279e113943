// Gathers an edited file's data into one buffer, without the keys that were replaced. Extensions
// that are unknown here may refer to accessors and views by number, so none is ever renumbered:
// new ones take the places of those that have gone.

import type { GltfParts } from "../gltf-animation.ts";
import { elementBytes } from "./accessors.ts";
import { type Asset, meshoptOf, type Stretch } from "./asset.ts";
import { Binary, type Data } from "./binary.ts";
import type { GltfJson, Item } from "./json.ts";

/** A sampler, still with its old accessors if it had any, and the keys that replace theirs. */
export interface Rewritten {
  readonly sampler: Item<"animations">["samplers"][number];
  readonly input: Data;
  readonly output: Data;
}

const IMAGE_TYPES = {
  png: /^.PNG/,
  jpeg: /^\xff\xd8/,
  webp: /^RIFF....WEBP/s,
  ktx2: /^.KTX 20/,
  avif: /^....ftypavi/s,
};

/** Every number that `value` holds, at any depth, under one of `keys`. */
function numbersUnder(
  keys: readonly string[],
  value: unknown,
  found = new Set<number>(),
  isUnder = false,
): Set<number> {
  if (typeof value === "number" && isUnder) found.add(value);
  if (typeof value !== "object" || value === null) return found;
  for (const [key, part] of Object.entries(value))
    numbersUnder(keys, part, found, isUnder || keys.includes(key));
  return found;
}

/** The accessors that only the rewritten samplers used. */
function retire(json: GltfJson, rewritten: readonly Rewritten[]): number[] {
  const old = new Set(rewritten.flatMap(({ sampler }) => [sampler.input, sampler.output]));
  for (const { sampler } of rewritten) sampler.input = sampler.output = -1;
  const keys = ["input", "output", "attributes", "targets", "indices", "inverseBindMatrices"];
  const used = numbersUnder(keys, { ...json, accessors: undefined });
  return [...old].filter((index) => index >= 0 && !used.has(index));
}

class Repacker {
  readonly #asset: Asset;
  readonly #json: GltfJson;
  readonly #accessors: Item<"accessors">[];
  readonly #views: Item<"bufferViews">[];
  /** The views that are written anew. All others keep their bytes. */
  readonly #contents = new Map<number, Binary>();
  readonly #freeViews: number[] = [];

  constructor(asset: Asset, json: GltfJson) {
    this.#asset = asset;
    this.#json = json;
    this.#accessors = json.accessors!;
    this.#views = json.bufferViews ??= [];
  }

  async release(retired: readonly number[]): Promise<void> {
    const gone = new Set(retired.map((index) => this.#accessors[index]));
    const live = this.#accessors.filter((accessor) => !gone.has(accessor));
    const sparse = live.map((accessor) => accessor.sparse);
    const usedWhole = numbersUnder(["bufferView"], { ...this.#json, accessors: sparse });
    const users = this.#views.map((): typeof live => []);
    for (const accessor of live) users[accessor.bufferView ?? -1]?.push(accessor);
    for (const index of numbersUnder(["bufferView"], [...gone])) {
      if (usedWhole.has(index)) continue;
      if (users[index].length === 0) this.#freeViews.push(index);
      else if (!meshoptOf(this.#views[index])) await this.#trim(index, users[index]);
    }
  }

  async #trim(index: number, users: readonly Item<"accessors">[]): Promise<void> {
    const { byteStride } = this.#views[index];
    const stretches = users.map((accessor) => ({
      byteOffset: accessor.byteOffset,
      byteLength: accessor.count * (byteStride ?? elementBytes(accessor)),
    }));
    if (stretches.some(({ byteLength }) => Number.isNaN(byteLength))) return;
    const contents = new Binary();
    contents.keep(await this.#asset.view(index, []), stretches);
    users.forEach((accessor, i) => (accessor.byteOffset = stretches[i].byteOffset));
    this.#contents.set(index, contents);
  }

  #addView(): number {
    const index = this.#freeViews.shift() ?? this.#views.length;
    this.#views[index] = { buffer: 0, byteLength: 0 };
    this.#contents.set(index, new Binary());
    return index;
  }

  addKeys(rewritten: readonly Rewritten[], retired: readonly number[]): void {
    const free = [...retired].reverse();
    let bufferView: number | undefined;
    const add = ({ bytes, accessor }: Data): number => {
      if (bufferView === undefined || this.#freeViews.length > 0) bufferView = this.#addView();
      const { byteOffset } = this.#contents.get(bufferView)!.add(bytes);
      const index = free.pop() ?? this.#accessors.length;
      this.#accessors[index] = { bufferView, byteOffset, ...accessor };
      return index;
    };
    for (const { sampler, output } of rewritten) sampler.output = add(output);
    const alike = new Map<string, { bytes: Uint8Array; index: number }>();
    for (const { sampler, input } of rewritten) {
      const key = JSON.stringify(input.accessor);
      const twin = alike.get(key);
      const isShared = free.length === 0 && twin?.bytes.every((byte, i) => byte === input.bytes[i]);
      sampler.input = isShared ? twin!.index : add(input);
      alike.set(key, { bytes: input.bytes, index: sampler.input });
    }
    // A sparse accessor frees more views than its successor needs, and none may be empty.
    while (this.#freeViews.length > 0) this.#contents.get(this.#addView())!.add(new Uint8Array(4));
  }

  /** The file may be written to another folder. An image that is missing keeps its path. */
  async embedImages(): Promise<void> {
    for (const image of this.#json.images ?? []) {
      if (image.uri === undefined || /^data:/i.test(image.uri)) continue;
      const bytes = await this.#asset.fetch(image.uri, []).catch(() => new Uint8Array());
      const start = String.fromCharCode(...bytes.subarray(0, 12));
      const type = Object.entries(IMAGE_TYPES).find(([, signature]) => signature.test(start));
      if (!type) continue;
      delete image.uri;
      image.mimeType = `image/${type[0]}`;
      image.bufferView = this.#addView();
      this.#contents.get(image.bufferView)!.add(bytes);
    }
  }

  async gather(): Promise<GltfParts> {
    const buffers = this.#json.buffers ?? [];
    const stored = buffers.map((): Stretch[] => []);
    // Compressed views also name a buffer that has no data, for what they unpack to.
    const hollow = new Map<number, number>();
    for (const [index, view] of this.#views.entries()) {
      if (this.#contents.has(index)) continue;
      const packed = meshoptOf(view);
      const isHollow =
        packed &&
        view.buffer !== packed.buffer &&
        this.#asset.item("buffers", view.buffer, ["bufferViews", index]).uri === undefined;
      for (const stretch of [...(packed ? [packed] : []), ...(isHollow ? [] : [view])]) {
        await this.#asset.stored(stretch, ["bufferViews", index]);
        stored[stretch.buffer].push(stretch);
        stretch.buffer = 0;
      }
      if (!isHollow) continue;
      hollow.set(view.buffer, hollow.get(view.buffer) ?? hollow.size + 1);
      view.buffer = hollow.get(view.buffer)!;
    }

    const binary = new Binary();
    for (const [buffer, stretches] of stored.entries()) {
      if (stretches.length > 0) binary.keep(await this.#asset.buffer(buffer, []), stretches);
    }
    for (const [index, contents] of this.#contents) {
      Object.assign(this.#views[index], { buffer: 0, ...binary.append(contents) });
    }
    const main = hollow.has(0) ? {} : { ...buffers[0], uri: undefined };
    const json = {
      ...this.#json,
      buffers: [main, ...[...hollow.keys()].map((index) => buffers[index])],
    };
    return {
      json: json as GltfParts["json"],
      byteLength: binary.byteLength,
      binary: binary.pieces,
    };
  }
}

export async function repack(
  asset: Asset,
  json: GltfJson,
  rewritten: readonly Rewritten[],
): Promise<GltfParts> {
  const repacker = new Repacker(asset, json);
  const retired = retire(json, rewritten);
  await repacker.release(retired);
  repacker.addKeys(rewritten, retired);
  await repacker.embedImages();
  return repacker.gather();
}
