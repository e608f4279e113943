import type { EditedTake, Take } from "../../clip/take.ts";
import type { AnimationSource, AnimationTarget, OpenedAnimation } from "../animation-codec.ts";
import type { GltfParts } from "../gltf-animation.ts";
import { glbChunks, gltfChunks } from "../gltf-container.ts";
import { Asset } from "./asset.ts";
import { readTakes } from "./read-takes.ts";

async function pack(parts: GltfParts, { format }: AnimationTarget): Promise<Uint8Array> {
  const chunks = [...(format === "gltf" ? gltfChunks(parts) : glbChunks(parts))];
  return new Uint8Array(await new Blob(chunks as Uint8Array<ArrayBuffer>[]).arrayBuffer());
}

export async function open({ bytes, file, read, fps }: AnimationSource): Promise<OpenedAnimation> {
  const asset = await Asset.open(bytes, file, read);
  const takes = await readTakes(asset, fps);
  const editAll = async (edits: readonly EditedTake[], target: AnimationTarget) => {
    const { editFile } = await import("./edit.ts");
    return pack(await editFile(asset, takes, edits), target);
  };
  return {
    takes: [...takes.origins.keys()],
    warnings: takes.warnings.map((warning) => `${file}  ${warning}`),
    edit: (edited, target) => editAll([edited], target),
    editAll,
  };
}

export async function create(take: Take, target: AnimationTarget): Promise<Uint8Array> {
  const { createFile } = await import("./create.ts");
  return pack(await createFile(take, target), target);
}
