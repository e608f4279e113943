import { expect, test } from "vitest";
import { diamondSquare, midpointLine } from "../../src/noise/index.ts";
import { playScene } from "../../src/scene/index.ts";

const SEEDS = [...Array(200).keys()];

/** The mean square of n normal numbers has a relative deviation of √(2/n). */
function expectVariance(values, variance) {
  const meanSquare = values.reduce((sum, value) => sum + value * value, 0) / values.length;
  expect(Math.abs(meanSquare / variance - 1)).toBeLessThan(4 * Math.sqrt(2 / values.length));
}

test("a line's displacements at level k have a variance of (height · persistenceᵏ)²", () => {
  const lines = SEEDS.map(
    (seed) => midpointLine({ levels: 6, height: 2, persistence: 0.6, seed }).heights,
  );
  for (let level = 0, half = 32; half >= 1; level++, half /= 2) {
    const middles = Array.from({ length: 2 ** level }, (_, i) => half * (2 * i + 1));
    const moves = lines.flatMap((y) => middles.map((i) => y[i] - (y[i - half] + y[i + half]) / 2));
    expectVariance(moves, (2 * 0.6 ** level) ** 2);
  }
  expect([lines[0].length, lines[0][0], lines[0][64]]).toEqual([65, 0, 0]);
});

test("so have those of diamond-square, at centres, sides and borders", () => {
  const grids = SEEDS.map(
    (seed) => diamondSquare({ levels: 4, height: 2, persistence: 0.6, seed }).heights,
  );
  for (let level = 1, h = 4; h >= 1; level++, h /= 2) {
    const expectMoves = (middle, steps) => {
      const meanOf = (y) =>
        steps.reduce((sum, step) => sum + y[middle - step] + y[middle + step], 0) /
        (2 * steps.length);
      expectVariance(
        grids.map((y) => y[middle] - meanOf(y)),
        (2 * 0.6 ** level) ** 2,
      );
    };
    expectMoves(17 * h + h, [18 * h, 16 * h]);
    expectMoves(17 * h + 2 * h, [h, 17 * h]);
    expectMoves(h, [h]);
    expectMoves(17 * h + 16, [17 * h]);
  }
});

test("a further level keeps the heights that were there", () => {
  const [coarse, fine] = [3, 4].map((levels) => diamondSquare({ levels, seed: 5 }).heights);
  expect(fine.filter((_, i) => (i % 17) % 2 === 0 && Math.floor(i / 17) % 2 === 0)).toEqual(coarse);
});

test.each([
  ["midpointLine", midpointLine, 5],
  ["diamondSquare", diamondSquare, 4 * 9 + 5],
])("a scene's %s is ground at the heights that the API gives", (type, make, index) => {
  const options = { size: 8, levels: 3, seed: 2 };
  const { world } = playScene({ bodies: [{ type: "static", shape: { type, ...options } }] });
  const hit = world.raycast({ origin: [1, 9, 0], direction: [0, -1, 0], maxDistance: 20 });
  expect(hit.point[1]).toBeCloseTo(make(options).heights[index], 5);
  expect(() => make({ levels: 40 })).toThrow("levels: must be from 1 to");
});
