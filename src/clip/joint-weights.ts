import type { Skin } from "./take.ts";

/** For each vertex: four places in a list of joints, each at most once, and weights that sum to 1. */
export interface JointWeights {
  readonly slots: Uint16Array;
  readonly weights: Float32Array;
}

/** The nodes that pull any vertex. */
export function carriersOf({ nodes, weights }: Skin): number[] {
  return [...new Set(nodes.filter((_, i) => weights[i] > 0))];
}

/** @param joints Nodes, among which are all the skin's carriers. */
export function jointWeights(skin: Skin, joints: readonly number[]): JointWeights {
  const slotOf = new Map(joints.map((node, slot) => [node, slot]));
  const slots = new Uint16Array(skin.nodes.length);
  const weights = new Float32Array(skin.nodes.length);
  for (let first = 0; first < slots.length; first += 4) {
    const pulls = new Map<number, number>();
    let [at, total] = [first, 0];
    for (let k = first; k < first + 4; k++) {
      if (!(skin.weights[k] > 0)) continue;
      pulls.set(skin.nodes[k], (pulls.get(skin.nodes[k]) ?? 0) + skin.weights[k]);
      total += skin.weights[k];
    }
    weights[first] = 1;
    for (const [node, weight] of pulls)
      [slots[at], weights[at++]] = [slotOf.get(node)!, weight / total];
  }
  return { slots, weights };
}
