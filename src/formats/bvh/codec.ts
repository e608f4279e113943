import type { Take } from "../../clip/take.ts";
import { textOf } from "../../schema/text/text-of.ts";
import type { AnimationSource, AnimationTarget, OpenedAnimation } from "../animation-codec.ts";
import { editDocument } from "./edit.ts";
import { encodeBvh } from "./encode.ts";
import { fromTake } from "./from-take.ts";
import { readHierarchy } from "./read-hierarchy.ts";
import { readMotion } from "./read-motion.ts";
import { Scanner } from "./scanner.ts";
import { addsToOffsets, toTake } from "./to-take.ts";

export async function open({ bytes, file }: AnimationSource): Promise<OpenedAnimation> {
  const scanner = new Scanner(textOf(bytes, file), file);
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
