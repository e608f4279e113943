import type { Take } from "../../clip/take.ts";
import type { AnimationSource, AnimationTarget, OpenedAnimation } from "../animation-codec.ts";
import { readTakes } from "./read/takes.ts";
import { encodeBinary } from "./records/encode-binary.ts";
import { parseFbx } from "./records/parse.ts";

export async function open({ bytes, file }: AnimationSource): Promise<OpenedAnimation> {
  const { takes, warnings } = readTakes(parseFbx(bytes, file), file);
  return {
    takes: [...takes.keys()],
    warnings,
    async edit(edited) {
      const { editTree } = await import("./write/edit-tree.ts");
      return encodeBinary(editTree(takes.get(edited.source)!, edited));
    },
  };
}

export async function create(take: Take, target: AnimationTarget): Promise<Uint8Array> {
  const { takeTree } = await import("./write/take-tree.ts");
  return encodeBinary(await takeTree(take, target));
}
