import type { Side } from "../roles.ts";
import type { Limb } from "./limbs.ts";
import type { Skeleton } from "./skeleton.ts";

/** The words for each bone, surest first: "shoulder" is an upper arm only if nothing else is. */
const WORDS = {
  hips: ["hips", "pelvis", "hip"],
  neck: ["neck"],
  head: ["head"],
  upperArm: ["upperarm", "uparm", "armupper", "humerus", "shldr", "bicep", "arm", "shoulder"],
  lowerArm: ["forearm", "lowerarm", "lowarm", "armlower", "elbow", "radius"],
  hand: ["wrist", "hand", "palm"],
  upperLeg: ["thigh", "upleg", "upperleg", "legupper", "femur", "leg", "hip"],
  lowerLeg: ["shin", "calf", "lowerleg", "lowleg", "leglower", "knee", "tibia", "leg"],
  foot: ["ankle", "foot"],
  toes: ["toebase", "toes", "toe", "ball", "foot"],
};

type Part = keyof typeof WORDS;

const SIDE_WORDS: Record<Side, readonly string[]> = {
  left: ["left", "l", "lf", "lt", "lft"],
  right: ["right", "r", "rt", "rgt"],
};

/** Words that mark a bone as a helper, whatever else it is called. */
const HELPERS = new Set(
  `twist roll ik fk pole target ctrl control helper end nub top site tip tweak parent mch vis wgt
  share corrective socket weapon prop thumb index middle mid ring pinky little finger`.split(/\s+/),
);

/** `mixamorig:LeftUpLeg` as left, up, leg; `LHipJoint` as l, hip, joint. */
function wordsOf(name: string): string[] {
  const own = name.slice(Math.max(name.lastIndexOf(":"), name.lastIndexOf("|")) + 1);
  const spaced = own
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z])/g, "$1 $2")
    .toLowerCase()
    .replace(/(left|right)/g, " $1 ")
    .replace(/\b([lr])(?=femur|tibia|foot|toes|humerus|radius|wrist|hand|thigh|shin)/g, "$1 ");
  return spaced.match(/[a-z]+/g) ?? [];
}

/** Looks bones up by what riggers call them. */
export class BoneNames {
  readonly #skeleton: Skeleton;
  readonly #bones: { node: number; side?: Side; terms: string[]; cost: number }[];

  constructor(skeleton: Skeleton) {
    this.#skeleton = skeleton;
    const all = skeleton.bones.map((node) => wordsOf(skeleton.nodes[node].name));
    // A prefix that most bones share says nothing, though it be "Control" or "L".
    const isPrefix = (word: string): boolean =>
      all.filter((words) => words[0] === word).length > 0.8 * all.length;
    const prefix = [...new Set(all.map((words) => words[0]))].find(isPrefix);
    this.#bones = skeleton.bones.flatMap((node, i) => {
      const words = all[i][0] === prefix ? all[i].slice(1) : all[i];
      if (words.some((word) => HELPERS.has(word))) return [];
      const side = (["left", "right"] as const).find((one) =>
        words.some((word) => SIDE_WORDS[one].includes(word)),
      );
      const rest = words.filter((word) => !side || !SIDE_WORDS[side].includes(word));
      const terms = [...rest, ...rest.slice(1).map((word, at) => rest[at] + word)];
      // Rigify's DEF bones carry the skin, and its ORG bones copy them.
      return [{ node, side, terms, cost: rest.length - (rest.includes("def") ? 1.5 : 0) }];
    });
  }

  /** The bones that may be `part`, likeliest first. */
  find(part: Part, side?: Side): number[] {
    const ranked = this.#bones.flatMap(({ node, side: own, terms, cost }) => {
      const rank = WORDS[part].findIndex((word) => terms.includes(word));
      return own === side && rank >= 0 ? [{ node, order: 100 * rank + cost }] : [];
    });
    return ranked.sort((a, b) => a.order - b.order).map(({ node }) => node);
  }

  /** The first three bones with the right names that also have the shape of a limb. */
  limb(kind: "arm" | "leg", side: Side): Limb | undefined {
    const skeleton = this.#skeleton;
    const parts: Part[] =
      kind === "arm" ? ["upperArm", "lowerArm", "hand"] : ["upperLeg", "lowerLeg", "foot"];
    const [uppers, middles, ends] = parts.map((part) => this.find(part, side).slice(0, 8));
    for (const mustHang of [true, false]) {
      // Those that hang from the bone above come first, but a foot may be parented elsewhere.
      const hanging = (top: number, nodes: number[]): number[] => [
        ...nodes.filter((node) => node !== top && skeleton.holds(top, node)),
        ...nodes.filter((node) => !mustHang && !skeleton.holds(top, node)),
      ];
      for (const upper of uppers) {
        for (const middle of hanging(upper, middles)) {
          const end = hanging(middle, ends).find((end) => isLimb(skeleton, [upper, middle, end]));
          if (end !== undefined) return [upper, middle, end];
        }
      }
    }
    return undefined;
  }
}

function isLimb(skeleton: Skeleton, [upper, middle, end]: Limb): boolean {
  const [first, second] = [skeleton.distance(upper, middle), skeleton.distance(middle, end)];
  const isOrdered = !skeleton.holds(middle, upper) && !skeleton.holds(end, middle);
  return isOrdered && first > 0.3 * second && second > 0.4 * first;
}
