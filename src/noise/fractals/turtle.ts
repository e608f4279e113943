import { quat, type Quat, type Random, vec3, type Vec3 } from "../../math/index.ts";
import { InputError, LIMITS } from "../../schema/index.ts";
import type { LSystemSettings } from "./options.ts";

/** A straight piece of a branch. */
export interface LSystemSegment {
  readonly start: Vec3;
  readonly end: Vec3;
  /** Turns +Y along it. */
  readonly rotation: Quat;
  /** In metres. */
  readonly width: number;
  /** The index of the earlier segment that it grows from, or -1. */
  readonly parent: number;
}

/** A leaf of an L-system's figure. */
export interface LSystemLeaf {
  readonly position: Vec3;
  /** Turns +Y along it, and +Z to its face. */
  readonly rotation: Quat;
  readonly length: number;
  /** The index of the segment that bears it, or -1. */
  readonly parent: number;
}

export interface Skeleton {
  readonly segments: readonly LSystemSegment[];
  readonly leaves: readonly LSystemLeaf[];
  /** The greatest extent of the segments along an axis, in metres. */
  readonly size: number;
}

export const LEAF = "~";

/** The turtle heads along its own +Y. Each turn is about one of its own axes. */
const TURNS = new Map<string, Vec3>([
  ["+", [0, 0, 1]],
  ["-", [0, 0, -1]],
  ["&", [1, 0, 0]],
  ["^", [-1, 0, 0]],
  ["/", [0, 1, 0]],
  ["\\", [0, -1, 0]],
]);
/** In steps. Sizes are divided by it. */
const LEAST_EXTENT = 1e-100;
const ABOUT_TURN: Quat = [0, 0, 1, 0];

/** In units of the first step, width and leaf. */
function walk(word: string, settings: LSystemSettings, random: Random): Omit<Skeleton, "size"> {
  const { angle, variation, narrowing, shortening } = settings;
  const draws = new Set(settings.draws);
  const vary = (): number => (variation > 0 ? 1 + random.between(-variation, variation) : 1);
  const segments: LSystemSegment[] = [];
  const leaves: LSystemLeaf[] = [];
  const rotation = quat.between(vec3.Y, settings.heading);
  let turtle = { position: [0, 0, 0] as Vec3, rotation, step: 1, width: 1, parent: -1 };
  const stack: (typeof turtle)[] = [];
  for (const symbol of word) {
    const { position, rotation, width, parent } = turtle;
    const turn = TURNS.get(symbol);
    if (draws.has(symbol) || symbol === "f") {
      const end = vec3.addScaled(position, quat.rotate(rotation, vec3.Y), turtle.step * vary());
      turtle.position = end;
      if (!draws.has(symbol)) continue;
      turtle.parent = segments.push({ start: position, end, rotation, width, parent }) - 1;
    } else if (turn) {
      const turned = quat.multiply(rotation, quat.fromAxisAngle(turn, angle * vary()));
      turtle.rotation = quat.normalize(turned);
    } else if (symbol === "|") turtle.rotation = quat.multiply(rotation, ABOUT_TURN);
    else if (symbol === "!") turtle.width *= narrowing;
    else if (symbol === "'") turtle.step *= shortening;
    else if (symbol === "[") stack.push({ ...turtle });
    else if (symbol === "]") turtle = stack.pop()!;
    else if (symbol === LEAF) leaves.push({ position, rotation, length: vary(), parent });
  }
  return { segments, leaves };
}

function extentOf(points: readonly Vec3[]): number {
  const along = (axis: number): number =>
    points.reduce((high, point) => Math.max(high, point[axis]), 0) -
    points.reduce((low, point) => Math.min(low, point[axis]), 0);
  return Math.max(along(0), along(1), along(2));
}

/** What a turtle draws as it reads the word, in metres. */
export function drawSkeleton(word: string, settings: LSystemSettings, random: Random): Skeleton {
  const { segments, leaves } = walk(word, settings, random);
  if (segments.length === 0) {
    const reason = `the grown word draws nothing: it has none of "${settings.draws}".`;
    throw new InputError(["draws"], `${reason} Name the symbols that draw, or iterate further.`);
  }
  const extent = extentOf([
    ...segments.flatMap(({ start, end }) => [start, end]),
    ...leaves.map(({ position }) => position),
  ]);
  if (extent < LEAST_EXTENT)
    throw new InputError(["shortening"], "it leaves no segment any length.");
  const step = settings.size === undefined ? settings.step : settings.size / extent;
  const { width = step / 10, leafSize = step / 2 } = settings;
  const fits = (length: number): boolean => length <= LIMITS.size.max;
  if (!fits(extent * step) || !segments.every((segment) => fits(segment.width * width))) {
    throw new InputError([], `it grows to over ${LIMITS.size.max} m long or thick.`);
  }
  return {
    size: extent * step,
    segments: segments.map((segment) => ({
      ...segment,
      start: vec3.scale(segment.start, step),
      end: vec3.scale(segment.end, step),
      width: segment.width * width,
    })),
    leaves: leaves.map((leaf) => ({
      ...leaf,
      position: vec3.scale(leaf.position, step),
      length: leaf.length * leafSize,
    })),
  };
}
