import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/math/index.ts";
import { asWave, bothWays, colorConstraints } from "../../src/world/soft/coloring.ts";

/** For each particle, the constraints that it meets, each with its colour. */
function meetings({ particles }, { lanes, starts }) {
  const met = [];
  let color = 0;
  lanes.forEach((constraint, place) => {
    while (place >= 4 * starts[color + 1]) color++;
    if (constraint < 0) return;
    for (const particle of particles.slice(2 * constraint, 2 * constraint + 2))
      (met[particle] ??= []).push({ constraint, color });
  });
  return met.filter(Boolean);
}

test("a wave of colours takes each particle's constraints in the same order, one to a colour", () => {
  const sizes = fc.record({
    count: fc.integer({ min: 1, max: 9000 }),
    spread: fc.constantFrom(3, 100, 3000),
    seed: fc.nat(1000),
  });
  const keepsOrder = ({ count, spread, seed }) => {
    const random = new Random(seed);
    const particles = Array.from({ length: count }, (_, i) => [
      i >> 1,
      (i >> 1) + 1 + Math.floor(random.between(0, spread)),
    ]).flat();
    const sharing = { particles, count, firstOf: (i) => 2 * i };
    const plain = colorConstraints(sharing, bothWays(count));
    const [before, after] = [plain, asWave(sharing, plain)].map((each) => meetings(sharing, each));
    const orderOf = (lists) =>
      lists.map((met) => met.map(({ constraint }) => constraint)).join(";");
    expect(orderOf(after)).toBe(orderOf(before));
    expect(after.flat()).toHaveLength(2 * count);
    const isRising = (met) => met.every(({ color }, i) => i === 0 || color > met[i - 1].color);
    expect(after.every(isRising)).toBe(true);
  };
  fc.assert(fc.property(sizes, keepsOrder), { seed: 9, numRuns: 8 });
});
