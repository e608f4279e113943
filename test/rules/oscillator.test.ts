import { expect, test } from "vitest";
import { oscillate, timeToTurn } from "../../src/rules/oscillator.ts";

const RATIOS = [0, 0.35, 1 - 1e-15, 1 - 1e-9, 1, 1 + 1e-15, 1 + 1e-9, 1.5, 20];

function rungeKutta({ omega, dampingRatio }, { offset: x, velocity: v }, time) {
  const h = time / 20000;
  const pull = (x, v) => -omega * omega * x - 2 * dampingRatio * omega * v;
  for (let step = 0; step < 20000; step++) {
    const a1 = pull(x, v);
    const a2 = pull(x + (h / 2) * v, v + (h / 2) * a1);
    const a3 = pull(x + (h / 2) * (v + (h / 2) * a1), v + (h / 2) * a2);
    const a4 = pull(x + h * (v + (h / 2) * a2), v + h * a3);
    x += h * v + ((h * h) / 6) * (a1 + a2 + a3);
    v += (h / 6) * (a1 + 2 * a2 + 2 * a3 + a4);
  }
  return { offset: x, velocity: v };
}

test.each(RATIOS)("at a damping ratio of %d it solves the spring's equation", (dampingRatio) => {
  const spring = { omega: 7, dampingRatio };
  const start = { offset: 0.3, velocity: -4 };
  const expected = rungeKutta(spring, start, 0.6);
  expect(oscillate(spring, start, 0.6).offset).toBeCloseTo(expected.offset, 11);
  expect(oscillate(spring, start, 0.6).velocity).toBeCloseTo(expected.velocity, 11);
});

test.each(RATIOS)("at a damping ratio of %d it turns when its speed is 0", (dampingRatio) => {
  const spring = { omega: 7, dampingRatio };
  const start = { offset: 0.01, velocity: -4 };
  const time = timeToTurn(spring, start);
  expect(rungeKutta(spring, start, time).velocity).toBeCloseTo(0, 10);
  expect(rungeKutta(spring, start, time / 2).velocity).toBeLessThan(0);
});

test("let go from rest, it turns after half a period, or never if it does not ring", () => {
  const start = { offset: 1, velocity: 0 };
  expect(timeToTurn({ omega: 2, dampingRatio: 0 }, start)).toBeCloseTo(Math.PI / 2, 14);
  expect(timeToTurn({ omega: 2, dampingRatio: 1 }, start)).toBe(Infinity);
});
