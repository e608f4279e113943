import * as z from "zod/mini";
import type { Surface } from "../../geometry/surface.ts";
import { Random } from "../../math/index.ts";
import { checkNumber, parse } from "../../schema/index.ts";
import { checkGrowth, grow, type Growth, type Quota } from "./growth.ts";
import { type LSystemLimb, splitIntoLimbs, wholeMesh } from "./limbs.ts";
import {
  type GivenSettings,
  grammarKeys,
  lSystemOptions,
  type LSystemOptions,
  type LSystemSettings,
  settle,
} from "./options.ts";
import { type LimbPose, sway } from "./sway.ts";
import { drawSkeleton, LEAF, type Skeleton } from "./turtle.ts";

const MAX_PARTS = 100_000;
const ANY_TIME = { min: -1e7, max: 1e7, unit: "s" };

/** The figure that an L-system's word draws. */
export interface LSystem extends Skeleton {
  /** All of it at rest, with colours. */
  mesh(): Surface;
  /** The rigid parts that make it up. Without wind there is one. */
  limbs(): readonly LSystemLimb[];
  /** The pose of each of `limbs()` at any time, in seconds. */
  posesAt(time: number): LimbPose[];
}

const wordOptions = z.strictObject(grammarKeys);

/**
 * The word that an L-system's rules make of its axiom.
 *
 * @example
 * lSystemWord({ axiom: "A", rules: { A: "AB", B: "A" }, iterations: 3 }); // "ABAAB"
 */
export function lSystemWord(options: z.input<typeof wordOptions>): string {
  const settings = settle(parse(wordOptions, options));
  return grow(settings, new Random(settings.seed));
}

/**
 * An L-system, grown and drawn by a turtle.
 *
 * @example
 * lSystem({ preset: "tree", seed: 4, wind: {} }).posesAt(2.5);
 */
export function lSystem(options: LSystemOptions): LSystem {
  return lSystemOf(parse(lSystemOptions, options));
}

function partsOf({ draws }: LSystemSettings): Quota {
  const drawn = new Set(draws + LEAF);
  return { most: MAX_PARTS, what: "segments and leaves", counts: (symbol) => drawn.has(symbol) };
}

/** What growing it can take, found without growing it. */
export function growthOf(given: GivenSettings): Growth {
  const settings = settle(given);
  return checkGrowth(settings, partsOf(settings));
}

export function lSystemOf(given: GivenSettings): LSystem {
  const settings = settle(given);
  const { wind, seed } = settings;
  const random = new Random(seed);
  const word = grow(settings, random, partsOf(settings));
  const skeleton = drawSkeleton(word, settings, random);
  let limbs: LSystemLimb[] | undefined;
  const limbsOf = (): LSystemLimb[] => (limbs ??= splitIntoLimbs(skeleton, settings));
  return {
    ...skeleton,
    mesh: () => wholeMesh(skeleton, settings),
    limbs: limbsOf,
    posesAt: (time) => sway(skeleton, limbsOf(), wind, seed, checkNumber(time, ANY_TIME, "time")),
  };
}
