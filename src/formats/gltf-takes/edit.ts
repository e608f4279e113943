// Writes edited takes into the file that they came from, by changing its JSON and its buffer.

import type { ClipNode, Pose } from "../../clip/clip.ts";
import type { EditedTake } from "../../clip/take.ts";
import type { GltfParts } from "../gltf-animation.ts";
import type { AccessorType } from "./accessors.ts";
import type { Asset } from "./asset.ts";
import { type Data, floatData, timeData } from "./binary.ts";
import { ChannelReader, PARTS } from "./channels.ts";
import type { Curve } from "./curve.ts";
import type { GltfJson, Item } from "./json.ts";
import type { GltfTakes, Origin } from "./read-takes.ts";
import { type Rewritten, repack } from "./repack.ts";
import { spliceCurve } from "./splice.ts";

const UNSIGNED_BYTE = 5121;

function valuesOf({ tracks, rest }: ClipNode, part: keyof Pose, frameCount: number): Float64Array {
  const still = rest[part];
  return (
    tracks[part]?.values ??
    new Float64Array(still.length * frameCount).map((_, i) => still[i % still.length])
  );
}

/** glTF animates no node that has a matrix. */
function splitMatrix(node: Item<"nodes">, { position, rotation, scale }: Pose): void {
  if (!node.matrix) return;
  delete node.matrix;
  Object.assign(node, { translation: position, rotation, scale });
}

class Editor {
  readonly json: GltfJson;
  readonly rewritten: Rewritten[] = [];
  readonly #asset: Asset;
  readonly #takes: GltfTakes;

  constructor(asset: Asset, takes: GltfTakes) {
    this.json = structuredClone(asset.json);
    this.#asset = asset;
    this.#takes = takes;
  }

  async apply(edited: EditedTake, { animation, timing }: Origin): Promise<void> {
    const { sourceFrames, frameCount, changes, clip } = edited;
    const { fromFile, toFile, nodes } = this.#takes.hierarchy;
    const { channels, samplers } = this.json.animations![animation];
    const reader = new ChannelReader(this.#asset, animation);
    const isRetimed =
      frameCount !== timing.frameCount || sourceFrames.some((from, frame) => from !== frame);
    const editOf = (node: number, part: keyof Pose) => {
      const flags = part === "scale" ? undefined : changes.get(node)?.[part];
      const changed = flags?.some(Boolean) ? flags : undefined;
      return changed || isRetimed
        ? { timing, sourceFrames, changed, values: valuesOf(clip.nodes[node], part, frameCount) }
        : undefined;
    };

    const users = samplers.map(() => 0);
    for (const { sampler } of channels) users[sampler]++;
    const keyed = new Set(channels.map(({ target }) => `${target.node} ${target.path}`));
    for (const [index, channel] of channels.entries()) {
      const [node, part] = [fromFile[channel.target.node ?? -1], PARTS.get(channel.target.path)];
      const edit =
        part && node !== undefined ? editOf(node, part) : isRetimed && { timing, sourceFrames };
      if (!edit) continue;
      const sampler = { ...samplers[channel.sampler] };
      if (--users[channel.sampler] === 0) samplers[channel.sampler] = sampler;
      else channel.sampler = samplers.push(sampler) - 1;
      this.#rewrite(sampler, spliceCurve(await reader.curve(index), edit), reader.typeOf(index));
    }

    for (const node of changes.keys()) {
      for (const [path, part] of PARTS) {
        const edit = keyed.has(`${toFile[node]} ${path}`) ? undefined : editOf(node, part);
        if (!edit?.changed) continue;
        const { rest } = nodes[node];
        const still: Curve = {
          times: Float64Array.of(timing.start),
          values: Float64Array.from(rest[part]),
          width: rest[part].length,
          interpolation: "LINEAR",
          isRotation: part === "rotation",
        };
        const sampler = { input: -1, output: -1 };
        channels.push({
          sampler: samplers.push(sampler) - 1,
          target: { node: toFile[node], path },
        });
        splitMatrix(this.json.nodes![toFile[node]], rest);
        this.#rewrite(sampler, spliceCurve(still, edit), still.isRotation ? "VEC4" : "VEC3");
      }
    }
  }

  #rewrite(
    sampler: Rewritten["sampler"],
    { times, values, interpolation }: Curve,
    type: AccessorType,
  ): void {
    let output: Data = floatData(values, type);
    const old = this.json.accessors![sampler.output];
    // What an extension switches on and off must stay a byte.
    if (old?.componentType === UNSIGNED_BYTE && !old.normalized && interpolation === "STEP") {
      output = {
        bytes: Uint8Array.from(values),
        accessor: { ...output.accessor, componentType: UNSIGNED_BYTE },
      };
    }
    this.rewritten.push({ sampler, input: timeData(times), output });
  }
}

export async function editFile(
  asset: Asset,
  takes: GltfTakes,
  edits: readonly EditedTake[],
): Promise<GltfParts> {
  const editor = new Editor(asset, takes);
  for (const edited of edits) await editor.apply(edited, takes.origins.get(edited.source)!);
  return repack(asset, editor.json, editor.rewritten);
}
