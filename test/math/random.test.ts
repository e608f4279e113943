import { expect, test } from "vitest";
import { quat, Random } from "../../src/math/index.ts";

const draw = (count, next) => Array.from({ length: count }, next);

/** Pearson's statistic for values that should fill ten equal bins from 0 to 1. */
function chiSquared(values) {
  const bins = draw(10, () => 0);
  for (const value of values) bins[Math.floor(value * 10)]++;
  const expected = values.length / 10;
  return bins.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
}

/** With nine degrees of freedom, chance passes this once in a thousand. */
const UNEVEN = 27.88;

test("a saved state repeats what followed it", () => {
  const random = new Random(5);
  const { state } = random;
  const first = draw(10, () => random.next());
  random.state = state;
  expect(draw(10, () => random.next())).toEqual(first);
  expect(new Set(first).size).toBe(10);
});

test("numbers are uniform, within one seed and across neighbouring seeds", () => {
  const random = new Random(0);
  expect(chiSquared(draw(20_000, () => random.next()))).toBeLessThan(UNEVEN);
  expect(chiSquared(draw(20_000, (_, seed) => new Random(seed).next()))).toBeLessThan(UNEVEN);
});

test("directions and rotations cover the sphere evenly, so their heights are uniform", () => {
  const random = new Random(1);
  const heights = (next) => draw(20_000, () => (next()[1] + 1) / 2);
  expect(chiSquared(heights(() => random.direction()))).toBeLessThan(UNEVEN);
  expect(chiSquared(heights(() => quat.rotate(random.rotation(), [1, 0, 0])))).toBeLessThan(UNEVEN);
});
