import type { Clip } from "../../clip/clip.ts";
import { didYouMean } from "../../schema/did-you-mean.ts";
import { InputError, quote } from "../../schema/input-error.ts";
import { listChoices } from "../../schema/wording.ts";
import { MAX_CHAIN_BONES } from "./chain-options.ts";

function indexOf({ nodes }: Clip, name: string, key: string): number {
  const names = nodes.map((node) => node.name);
  const index = names.indexOf(name);
  if (index < 0) {
    // Exporters put a namespace in front, as in "mixamorig:Tail".
    const prefixed = names.find((known) => known.toLowerCase().endsWith(`:${name.toLowerCase()}`));
    throw new InputError(
      [key],
      `no bone is named ${quote(name)}.${didYouMean(prefixed ?? name, names)}`,
    );
  }
  if (names.lastIndexOf(name) === index) return index;
  throw new InputError(
    [key],
    `several bones are named ${quote(name)}. Rename the one that you mean.`,
  );
}

/** The node's ancestors from the top down, and then the node. */
export function lineTo({ nodes }: Clip, index: number | undefined): number[] {
  const line: number[] = [];
  for (let at = index; at !== undefined; at = nodes[at].parent) line.push(at);
  return line.reverse();
}

/** The end of the unbranched run of nodes under `root`. */
function leafUnder({ nodes }: Clip, root: number): number {
  const childrenOf = (parent: number) =>
    [...nodes.keys()].filter((i) => nodes[i].parent === parent);
  let end = root;
  for (let depth = 0; depth <= MAX_CHAIN_BONES; depth++) {
    const children = childrenOf(end);
    if (children.length === 0) break;
    if (children.length > 1) {
      const some = listChoices(children.slice(0, 5).map((i) => nodes[i].name));
      throw new InputError(
        ["root"],
        `the chain forks at ${quote(nodes[end].name)}, towards ${some}. Name its last bone in "end".`,
      );
    }
    end = children[0];
  }
  return end;
}

/** The indices of a chain's nodes, from `root` to `end`. */
export function findBones(clip: Clip, root: string, end: string | undefined): number[] {
  const first = indexOf(clip, root, "root");
  const line = lineTo(clip, end === undefined ? leafUnder(clip, first) : indexOf(clip, end, "end"));
  if (!line.includes(first))
    throw new InputError(["end"], `${quote(end!)} is not under ${quote(root)}.`);
  const bones = line.slice(line.indexOf(first));
  if (bones.length <= MAX_CHAIN_BONES) return bones;
  throw new InputError(["root"], `a chain may have at most ${MAX_CHAIN_BONES} bones.`);
}
