// Checks what a noise is asked to fill.
import * as z from "zod/mini";
import { field, Refusal } from "../schema/field.ts";
import { InputError } from "../schema/input-error.ts";
import { isList, numberIn } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import { mustBe } from "../schema/wording.ts";
import type { Grid, Outputs } from "./sampler.ts";

interface OutputOptions {
  /** Where the values go, with one place for each point. Default: a new array. */
  out?: Float32Array | undefined;
  /** Also fills this with each point's derivatives, one for each dimension. */
  gradients?: Float32Array | undefined;
}

/** What `noise.fill()` takes. */
export interface FillOptions extends OutputOptions {
  /** The numbers in each point, from 1 to 4. Default 3. */
  dimensions?: number;
}

/** What `noise.fillCurl()` takes. */
export interface CurlOptions {
  /** The numbers in each point, from 2 to 4. Default 3. */
  dimensions?: number;
  /** Where the vectors go. Default: a new array. */
  out?: Float32Array | undefined;
}

/** What `noise.grid()` takes. */
export interface GridOptions extends OutputOptions {
  /** How many points lie along each of 1 to 4 axes. */
  size: readonly number[];
  /** The first point. Default: zero. */
  origin?: readonly number[];
  /** From one point to the next, on every axis or on each. Default: 1 / size, which spans one unit. */
  step?: number | readonly number[];
}

/** A gigabyte of values. */
const MAX_GRID_POINTS = 0x10000000;

const floats = z.optional(
  field<Float32Array, Float32Array>({}, (value) =>
    value instanceof Float32Array ? value : new Refusal(mustBe("a Float32Array", value)),
  ),
);
const dimensionsFrom = (min: number) => z._default(numberIn({ min, max: 4, whole: true }), 3);
const coordinate = numberIn({ min: -1e15, max: 1e15 });

export const fillOptions = z.strictObject({
  dimensions: dimensionsFrom(1),
  out: floats,
  gradients: floats,
});
export const curlOptions = z.strictObject({ dimensions: dimensionsFrom(2), out: floats });
const gridOptions = z.strictObject({
  size: z
    .array(numberIn({ min: 0, max: MAX_GRID_POINTS, whole: true }))
    .check(z.minLength(1), z.maxLength(4)),
  origin: z.optional(z.array(coordinate)),
  step: z.optional(z.union([z.array(coordinate), coordinate])),
  out: floats,
  gradients: floats,
});

export function checkLength(
  list: ArrayLike<number> | undefined,
  length: number,
  key: string,
): void {
  if (list && list.length !== length) {
    throw new InputError([key], `must hold ${length} numbers, not ${list.length}.`);
  }
}

export function outputsFor(
  count: number,
  dimensions: number,
  { out, gradients }: OutputOptions,
): Outputs {
  checkLength(out, count, "out");
  checkLength(gradients, count * dimensions, "gradients");
  return { values: out ?? new Float32Array(count), gradients };
}

export function readPoints(
  points: ArrayLike<number>,
  dimensions: number,
): Float32Array | Float64Array {
  if (!isList(points) || (points.length > 0 && typeof points[0] !== "number")) {
    throw new InputError(
      ["points"],
      mustBe("a flat list of numbers, one point after another", points),
    );
  }
  if (points.length % dimensions !== 0) {
    const reason = `${points.length} numbers do not make points of ${dimensions} each. Is "dimensions" right?`;
    throw new InputError(["points"], reason);
  }
  return points instanceof Float32Array || points instanceof Float64Array
    ? points
    : new Float64Array(points);
}

export function readGrid(options: GridOptions): [Grid, Outputs] {
  const { size, origin = size.map(() => 0), step, ...outputs } = parse(gridOptions, options);
  const steps = Array.isArray(step) ? step : size.map((length) => step ?? 1 / length);
  checkLength(origin, size.length, "origin");
  checkLength(steps, size.length, "step");
  const count = size.reduce((product, length) => product * length);
  if (count > MAX_GRID_POINTS) {
    throw new InputError(
      ["size"],
      `a grid may have at most ${MAX_GRID_POINTS} points, not ${count}.`,
    );
  }
  return [{ size, origin, step: steps }, outputsFor(count, size.length, outputs)];
}

/** How many were given. A list or a vector in their place would otherwise give NaN, and no hint. */
export function countCoordinates(x: number, y?: number, z?: number, w?: number): number {
  const count = w !== undefined ? 4 : z !== undefined ? 3 : y !== undefined ? 2 : 1;
  checkCoordinate(x, "x");
  if (count > 1) checkCoordinate(y, "y");
  if (count > 2) checkCoordinate(z, "z");
  if (count > 3) checkCoordinate(w, "w");
  return count;
}

function checkCoordinate(value: unknown, axis: string): void {
  if (typeof value !== "number") throw new InputError([axis], mustBe("a number", value));
}
