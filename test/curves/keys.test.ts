import fc from "fast-check";
import { expect, test } from "vitest";
import { fitKeys } from "../../src/curves/fit-keys.ts";
import { sampleKeys } from "../../src/curves/keys.ts";

/** The worst error of the keys' Bézier handles, which is how Blender and Maya would play them. */
function worstError(keys, at) {
  let worst = 0;
  keys.slice(1).forEach((to, index) => {
    const from = keys[index];
    const points = [[from.time, from.value], from.rightHandle, to.leftHandle, [to.time, to.value]];
    for (let u = 0; u <= 1; u += 1 / 211) {
      const weights = [(1 - u) ** 3, 3 * u * (1 - u) ** 2, 3 * u * u * (1 - u), u ** 3];
      const [time, value] = [0, 1].map((axis) =>
        points.reduce((sum, point, i) => sum + weights[i] * point[axis], 0),
      );
      worst = Math.max(worst, Math.abs(value - at(time)));
    }
  });
  return worst;
}

test("a parabola needs two keys, with the slopes of mechanics", () => {
  const keys = fitKeys((t) => 3 * t - 4.9 * t * t, { duration: 0.5, tolerance: 1e-8 });
  expect(keys).toHaveLength(2);
  expect(keys[0].outSlope).toBeCloseTo(3, 7);
  expect(keys[1].inSlope).toBeCloseTo(3 - 4.9, 7);
  expect(sampleKeys(keys, 0.2)).toBeCloseTo(0.6 - 0.196, 8);
  expect(sampleKeys(keys, 9)).toBe(keys[1].value);
});

test("corners are found, and get one broken key each", () => {
  const hops = (t) => (t % 0.7) * (0.7 - (t % 0.7));
  const keys = fitKeys(hops, { duration: 2, tolerance: 1e-5 });
  expect(keys.map(({ time }) => +time.toFixed(8))).toEqual([0, 0.7, 1.4, 2]);
  expect(keys[1].inSlope).toBeCloseTo(-0.7, 5);
  expect(keys[1].outSlope).toBeCloseTo(0.7, 5);
});

test("keys stay within the tolerance at every time", () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const property = fc.property(
    between(1, 40),
    between(-6, -1),
    fc.boolean(),
    (speed, power, folded) => {
      const wave = (t) => Math.exp(-t) * Math.sin(speed * t + 1);
      const at = folded ? (t) => Math.abs(wave(t)) : wave;
      const keys = fitKeys(at, { duration: 2, tolerance: 10 ** power });
      expect(worstError(keys, at)).toBeLessThanOrEqual(10 ** power);
      if (!folded) expect(keys.every((key) => key.inSlope === key.outSlope)).toBe(true);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 30 });
});

test("a turn of a sine takes few keys", () => {
  // A cubic with true slopes errs by h⁴/384 at most, which allows 8 even spans at 0.001.
  expect(fitKeys(Math.sin, { duration: 2 * Math.PI }).length).toBeLessThanOrEqual(9);
});

test.for([
  [Math.sin, { duration: 1, tolerance: 0 }, /^tolerance: /],
  [Math.sin, { duration: -1 }, /^duration: /],
  [() => NaN, { duration: 1 }, /gives NaN/],
  [(t) => (t < 0.3 ? 0 : 1), { duration: 1 }, /jumps at 0.300000 s/],
])("what cannot be fitted is refused: %#", ([at, options, message]) => {
  expect(() => fitKeys(at, options)).toThrow(message);
});
