import fc from "fast-check";
import { expect, test } from "vitest";
import { Population } from "../../src/explore/evolve/population.ts";

const sum = (list) => list.reduce((a, b) => a + b, 0);
const compare = (a, b) => a - b;

/** The least cost found within `runs`, for genes spread over ±reach. */
function minimum(cost, { genes, reach, runs, seed, size = 20, ordered = true }) {
  const population = new Population({ ordered: Array(genes).fill(ordered), compare, size, seed });
  let least = Infinity;
  for (let done = 0; done < runs; done += size) {
    const costs = population.children.map((child) => cost(child.map((g) => reach * (2 * g - 1))));
    least = Math.min(least, ...costs);
    population.advance(costs);
  }
  return least;
}

// Each has a least value of 0, which is moved off the middle of the ranges.
const shifted = (cost) => (x) => cost(x.map((value, i) => value - 0.7 + 0.3 * (i % 4)));
const sphere = (x) => sum(x.map((v) => v * v));
const ridge = (x) => sum(x.map((_, i) => sum(x.slice(0, i + 1)) ** 2));
const rosenbrock = (x) =>
  sum(x.slice(1).map((next, i) => 100 * (next - x[i] ** 2) ** 2 + (1 - x[i]) ** 2));
const rastrigin = (x) => sum(x.map((v) => v * v + 10 - 10 * Math.cos(2 * Math.PI * v)));
const ackley = (x) =>
  20 +
  Math.E -
  20 * Math.exp(-0.2 * Math.sqrt(sphere(x) / x.length)) -
  Math.exp(sum(x.map((v) => Math.cos(2 * Math.PI * v))) / x.length);
const terraces = (x) => sphere(x.map(Math.round));

test.each([
  ["a bowl", sphere, 10, 5, 4000],
  ["a slanted ridge", ridge, 6, 5, 3000],
  ["Rosenbrock's valley", rosenbrock, 3, 3, 4000],
  ["Rastrigin's 1,300 pits", rastrigin, 3, 5.12, 6000],
  ["Ackley's funnel", ackley, 5, 30, 4000],
  ["terraces", terraces, 6, 50, 2000],
])("it finds the bottom of %s from at least 9 seeds of 10", (_, cost, genes, reach, runs) => {
  const found = Array.from({ length: 10 }, (_, seed) =>
    minimum(shifted(cost), { genes, reach, runs, seed }),
  );
  expect(found.filter((least) => least < 1e-3).length).toBeGreaterThanOrEqual(9);
});

test("it reaches a best value that lies on a bound", () => {
  expect(minimum(sum, { genes: 4, reach: 1, runs: 2000, seed: 1 })).toBeCloseTo(-4, 3);
});

test("it finds one combination in a million of choices that have no order", () => {
  const code = [3, 9, 0, 5, 5, 1];
  const wrong = (x) => sum(x.map((v, i) => Number(Math.floor(v + 5) !== code[i])));
  expect(minimum(wrong, { genes: 6, reach: 5, runs: 1500, seed: 1, ordered: false })).toBe(0);
});

test("whatever the scores, genes stay within 0 and 1, and one seed gives one search", () => {
  const settings = fc.record({
    ordered: fc.array(fc.boolean(), { minLength: 1, maxLength: 5 }),
    size: fc.integer({ min: 4, max: 9 }),
    seed: fc.nat(),
  });
  fc.assert(
    fc.property(settings, fc.array(fc.integer(), { minLength: 1 }), (options, scores) => {
      const [first, second] = [0, 1].map(() => new Population({ ...options, compare }));
      for (let round = 0; round < 40; round++) {
        const given = first.children.map((_, i) => scores[(round * 7 + i) % scores.length]);
        for (const population of [first, second]) population.advance(given);
        expect(first.children.flat().every((gene) => gene >= 0 && gene <= 1)).toBe(true);
      }
      expect(first.children).toHaveLength(options.size);
      expect(first.children).toEqual(second.children);
    }),
    { numRuns: 30, seed: 1 },
  );
});
