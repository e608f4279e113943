import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import type { Take } from "../../clip/take.ts";
import { InputError } from "../../schema/input-error.ts";
import type { AnimationSource, AnimationTarget, OpenedAnimation } from "../animation-codec.ts";
import { editDocument } from "./edit.ts";
import { encodeBvh } from "./encode.ts";
import { fromTake } from "./from-take.ts";
import { readHierarchy } from "./read-hierarchy.ts";
import { readMotion } from "./read-motion.ts";
import { Scanner } from "./scanner.ts";
import { addsToOffsets, toTake } from "./to-take.ts";

export async function open({ bytes, file }: AnimationSource): Promise<OpenedAnimation> {
  const scanner = new Scanner(decode(bytes, file), file);
  const document = readMotion(scanner, readHierarchy(scanner));
  const { warnings } = scanner;
  if (addsToOffsets(document)) {
    warnings.push(`${file}  position channels are near 0, so they are added to the offsets.`);
  }
  const name = file.replace(/^.*[\\/]/s, "").replace(/\.bvh$/i, "");
  return {
    takes: [toTake(document, name)],
    warnings,
    edit: async (edited) => encodeBvh(editDocument(document, edited)),
  };
}

export async function create(take: Take, { up }: AnimationTarget): Promise<Uint8Array> {
  return encodeBvh(fromTake(take, up));
}

function decode(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError([], "cannot read it: it is not UTF-8 text. Save it as UTF-8.", file);
  }
}
