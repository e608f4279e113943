import fc from "fast-check";
import { expect, test } from "vitest";
import * as math from "../../src/math/index.ts";

const RUNS = { seed: 1, numRuns: 2000 };
const evenly = (min, max) =>
  fc.integer({ min: 0, max: 1e9 }).map((n) => min + (max - min) * (n / 1e9));
const numbers = (min, max) => fc.oneof(fc.double({ min, max, noNaN: true }), evenly(min, max));

function expectWithinUlps(actual, expected, ulps) {
  const allowed = Math.max(Math.abs(expected) * Number.EPSILON, Number.MIN_VALUE) * ulps;
  expect(Math.abs(actual - expected)).toBeLessThanOrEqual(allowed);
}

test.each([
  ["sin", -1e6, 1e6],
  ["sin", -7, 7],
  ["cos", -1e6, 1e6],
  ["cos", -7, 7],
  ["tan", -100, 100],
  ["atan", -1e300, 1e300],
  ["atan", -3, 3],
  ["asin", -1, 1],
  ["acos", -1, 1],
  ["exp", -745, 709],
  ["exp", -2, 2],
  ["log", Number.MIN_VALUE, Number.MAX_VALUE],
  ["log", 0.1, 3],
])("%s from %d to %d agrees with the engine's to the last few bits", (name, min, max) => {
  fc.assert(
    fc.property(numbers(min, max), (x) => expectWithinUlps(math[name](x), Math[name](x), 4)),
    RUNS,
  );
});

test("atan2 finds the angle in every quadrant", () => {
  const coordinate = numbers(-10, 10).filter((value) => value !== 0);
  fc.assert(
    fc.property(coordinate, coordinate, (y, x) =>
      expectWithinUlps(math.atan2(y, x), Math.atan2(y, x), 4),
    ),
    RUNS,
  );
  const onAxes = [math.atan2(0, 1), math.atan2(1, 0), math.atan2(0, -1), math.atan2(-1, 0)];
  expect(onAxes).toEqual([0, Math.PI / 2, Math.PI, -Math.PI / 2]);
});

test.each(["sin", "cos", "tan", "atan", "asin", "acos", "exp", "log"])(
  "%s treats zeros, infinities and NaN as the standard does",
  (name) => {
    for (const x of [0, Infinity, -Infinity, NaN]) expect(math[name](x)).toBe(Math[name](x));
  },
);
