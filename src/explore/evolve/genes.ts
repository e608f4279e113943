import { degreesOf } from "../../scene/format/angles.ts";
import type { Variation } from "../../scene/format/variation.ts";
import { type Change, valueAt } from "../values/changes.ts";
import type { Variable } from "../values/variables.ts";
import type { Genome } from "./population.ts";

/** The values of one run, by address, and what gives them to the scene. */
export interface Candidate {
  readonly values: Readonly<Record<string, unknown>>;
  readonly changes: readonly Change[];
}

export interface Genes {
  readonly ordered: readonly boolean[];
  /** The genes nearest to the scene as it is written, where it writes them. */
  readonly start: readonly (number | undefined)[];
  /** How many different candidates there are. */
  readonly count: number;
  express(genome: Genome): Candidate;
}

const HALVINGS = 40;

/** NaN for what is neither a number nor an angle. */
function amountOf(value: unknown): number {
  return typeof value === "number" ? value : ((degreesOf(value) ?? NaN) / 180) * Math.PI;
}

function isSorted(items: readonly unknown[]): boolean {
  const steps = items.slice(1).map((item, i) => amountOf(item) - amountOf(items[i]));
  return steps.every((step) => step >= 0) || steps.every((step) => step <= 0);
}

/** The share at which one part of a range comes nearest to `written`. */
function shareInRange(variable: Variable, part: number, written: unknown): number | undefined {
  const partOf = (value: unknown): number => amountOf([value].flat()[part]);
  const at = (share: number): number => partOf(variable.valueAt(Array(variable.size).fill(share)));
  const target = partOf(written);
  if (Number.isNaN(target)) return undefined;
  const direction = Math.sign(at(1) - at(0));
  let [low, high] = [0, 1];
  for (let i = 0; i < HALVINGS; i++) {
    const middle = (low + high) / 2;
    if ((at(middle) - target) * direction < 0) low = middle;
    else high = middle;
  }
  return high;
}

function shareInList(items: readonly unknown[], written: unknown): number | undefined {
  const text = JSON.stringify(written);
  const index = items.findIndex((item) => JSON.stringify(item) === text);
  return index < 0 ? undefined : (index + 0.5) / items.length;
}

export function genesOf(
  variables: readonly Variable[],
  vary: Readonly<Record<string, Variation>>,
  scene: unknown,
): Genes {
  const genes = variables.flatMap((variable) => {
    const variation = vary[variable.address];
    const items = Array.isArray(variation) ? variation : variation.oneOf;
    const written = valueAt(scene, variable.paths[0]);
    if (items) return [{ isOrdered: isSorted(items), start: shareInList(items, written) }];
    return Array.from({ length: variable.size }, (_, part) => ({
      isOrdered: true,
      start: shareInRange(variable, part, written),
    }));
  });
  return {
    ordered: genes.map(({ isOrdered }) => isOrdered),
    start: genes.map(({ start }) => start),
    count: variables.reduce((product, { count }) => product * count, 1),
    express(genome) {
      let next = 0;
      const values = variables.map(({ size, valueAt }) =>
        valueAt(genome.slice(next, (next += size))),
      );
      return {
        values: Object.fromEntries(variables.map(({ address }, i) => [address, values[i]])),
        changes: variables.flatMap(({ changes }, i) => changes(values[i])),
      };
    },
  };
}
