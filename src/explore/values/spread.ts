import { lerp } from "../../math/index.ts";
import { degreesOf } from "../../scene/format/angles.ts";
import type { Bound, Range, Variation } from "../../scene/format/variation.ts";
import { InputError } from "../../schema/index.ts";

/** The values that a variation can give. */
export interface Spread {
  readonly isRandom: boolean;
  /** How many different ones. Infinity for a range with no step. */
  readonly count: number;
  /** How many shares one value takes: one for each part of a random vector. */
  readonly size: number;
  /** @param shares Each from 0, for the first value, to 1, for the last. */
  valueAt(shares: ArrayLike<number>): unknown;
}

/** One number's way from one end of a range to the other, in the unit that it is written in. */
interface Span {
  readonly start: number;
  readonly end: number;
  readonly step: number | undefined;
  readonly write: (value: number) => number | string;
}

/** A range is cut this finely, so that a table shows the very value that ran, and briefly. */
const RANDOM_DIGITS = 6;
/** Of a step: 0.3 / 0.1 is a little under 3. */
const ROUNDING = 1e-9;

const indexAt = (share: number, count: number): number =>
  Math.max(0, Math.min(count - 1, Math.floor(share * count)));

/** Without the last bits, which make 0.1 + 0.2 long, and what is left of them near 0. */
function rounded(value: number, { start, end }: Span, digits: number): number {
  const exponent = Number((Math.abs(end - start) || 1).toExponential().split("e")[1]);
  return Number(value.toFixed(Math.max(0, Math.min(100, digits - 1 - exponent)))) + 0;
}

function spansOf(first: Bound, last: Bound, step: Range["step"], lastKey: string): Span[] {
  const [starts, ends] = [[first].flat(), [last].flat()];
  if (starts.length !== ends.length || Array.isArray(first) !== Array.isArray(last)) {
    throw new InputError([lastKey], "both ends of a range must have as many numbers.");
  }
  return starts.map((start, i) => {
    const given = [start, ends[i], step];
    const isInDegrees = given.some((amount) => typeof amount === "string");
    if (isInDegrees && given.some((amount) => typeof amount === "number" && amount !== 0)) {
      throw new InputError([], 'write all of a range in degrees, such as "30deg", or none of it.');
    }
    const [from, to, by] = given.map((amount) => degreesOf(amount) ?? (amount as number));
    if (by === 0) throw new InputError(["step"], "a step cannot be 0.");
    if (!Number.isFinite(to - from)) throw new InputError([lastKey], "the range is too wide.");
    const write: Span["write"] = isInDegrees ? (value) => `${value}deg` : (value) => value;
    return { start: from, end: to, step: by && Math.abs(by) * (to < from ? -1 : 1), write };
  });
}

const countOf = ({ start, end, step }: Span): number =>
  step === undefined
    ? start === end
      ? 1
      : Infinity
    : Math.floor((end - start) / step + ROUNDING) + 1;

function valueOf(span: Span, share: number, count: number): number | string {
  const { start, end, step, write } = span;
  if (count === Infinity) {
    return write(
      Math.min(end, Math.max(start, rounded(lerp(start, end, share), span, RANDOM_DIGITS))),
    );
  }
  const index = indexAt(share, count);
  if (index === 0) return write(start);
  return write(rounded(start + index * (step ?? (end - start) / (count - 1)), span, 12));
}

function listed(items: readonly unknown[], isRandom: boolean): Spread {
  const count = items.length;
  return { isRandom, count, size: 1, valueAt: (shares) => items[indexAt(shares[0], count)] };
}

export function spreadOf(variation: Variation): Spread {
  if (Array.isArray(variation)) return listed(variation, false);
  const { from, to, min, max, step, oneOf } = variation;
  if (oneOf) return listed(oneOf, true);
  const isVector = Array.isArray(from ?? min);
  const shaped = (parts: unknown[]): unknown => (isVector ? parts : parts[0]);
  if (from !== undefined) {
    if (isVector && step !== undefined) {
      throw new InputError(["step"], 'between two vectors, give a "count".');
    }
    const spans = spansOf(from, to!, step, "to");
    const count = variation.count ?? countOf(spans[0]);
    const valueAt: Spread["valueAt"] = (shares) =>
      shaped(spans.map((span) => valueOf(span, shares[0], count)));
    return { isRandom: false, count, size: 1, valueAt };
  }
  const spans = spansOf(min!, max!, step, "max");
  if (spans.some(({ start, end }) => start > end)) {
    throw new InputError(["max"], 'it is below "min". Swap the two.');
  }
  return {
    isRandom: true,
    count: spans.reduce((product, span) => product * countOf(span), 1),
    size: spans.length,
    valueAt: (shares) => shaped(spans.map((span, i) => valueOf(span, shares[i], countOf(span)))),
  };
}
