import fc from "fast-check";
import { expect, test } from "vitest";
import { topple } from "../../src/rules/index.ts";
import { axesOf, near } from "../scene/parts.ts";

const DEGREE = Math.PI / 180;

/** Runge–Kutta on θ'' = k sin θ. */
function integrate(k, angle, rate, time, steps = 20_000) {
  const h = time / steps;
  for (let i = 0; i < steps; i++) {
    const a = k * Math.sin(angle);
    const b = k * Math.sin(angle + (h / 2) * rate);
    const c = k * Math.sin(angle + (h / 2) * (rate + (h / 2) * a));
    const d = k * Math.sin(angle + h * (rate + (h / 2) * b));
    angle += h * (rate + (h * (a + b + c)) / 6);
    rate += (h * (a + 2 * b + 2 * c + d)) / 6;
  }
  return [angle, rate];
}

test.each([
  [0.6, 0.9, 22],
  [1, 1.162, 28],
  [1.5, 1.423, 35],
])("%d m falls from 5° in %d s, by frame %d", (length, seconds, frames) => {
  const fall = topple({ length, gravity: 9.8 });
  expect([fall.duration, fall.frames(24)]).toEqual([expect.closeTo(seconds, 3), frames]);
  expect(fall.landingAngularVelocity ** 2).toBeCloseTo((19.6 / length) * Math.cos(5 * DEGREE), 11);
  expect(fall.at(5)).toMatchObject({
    angle: Math.PI / 2,
    angularVelocity: 0,
    x: length,
    y: 0,
    landed: true,
  });
});

test("any topple is within 1e-9 of a fine integration, at any time and at its end", () => {
  const number = (low, high) =>
    fc.integer({ min: 1000 * low, max: 1000 * high }).map((n) => n / 1000);
  const topples = fc.record({
    length: number(0.1, 5),
    startAngle: number(-1, 1).filter(Boolean),
    startAngularVelocity: fc.oneof(fc.constant(0), number(-4, 4), number(-500, 500)),
    endAngle: number(1.125, 3.125),
  });
  fc.assert(
    fc.property(topples, number(0, 0.875), (options, share) => {
      const fall = topple(options);
      const exact = (time) =>
        integrate(9.81 / options.length, options.startAngle, options.startAngularVelocity, time);
      const { angle, angularVelocity } = fall.at(share * fall.duration);
      expect([angle, angularVelocity]).toEqual(near(exact(share * fall.duration)));
      expect([fall.at(fall.duration).angle, fall.landingAngularVelocity]).toEqual(
        near(exact(fall.duration)),
      );
    }),
    { seed: 5, numRuns: 60 },
  );
});

test.each([1e-8, 1e-30, 1e-300])(
  "from %d rad it takes √(l/g) ln(8 tan(π/8) / θ₀)",
  (startAngle) => {
    const seconds = Math.log((8 * Math.tan(Math.PI / 8)) / startAngle) / Math.sqrt(9.81);
    expect(topple({ length: 1, startAngle }).duration).toBeCloseTo(seconds, 9);
  },
);

test("a push back sends it over the top only if it has the energy", () => {
  const enough = Math.sqrt(2 * 9.81 * (1 - Math.cos(5 * DEGREE)));
  const side = (share) => topple({ length: 1, startAngularVelocity: -share * enough }).at(99).x;
  expect([side(0.999999), side(1.000001)]).toEqual([1, -1]);
  expect(topple({ length: 1, startAngle: 0, startAngularVelocity: 0.1 }).at(99).x).toBe(1);
});

test("the root bone's Y axis points from the pivot to the centre of mass", () => {
  const fall = topple({ length: 2, direction: [3, 0, -4], pivot: [1, 2, 3] });
  const state = fall.at(1.25);
  const up = [0.6 * Math.sin(state.angle), Math.cos(state.angle), -0.8 * Math.sin(state.angle)];
  expect(axesOf(state)[1]).toEqual(near(up));
  expect(state.position).toEqual(near(up.map((part, i) => i + 1 + 2 * part)));

  const { times, rotations } = fall.rootCurve(24);
  expect([times[30], rotations.slice(120, 124)]).toEqual([1.25, state.rotation]);
  expect(times.slice(-2).map((time) => fall.at(time).landed)).toEqual([false, true]);
});

test("the rectangle rule steps θ'', and its delay shrinks with its step", () => {
  const coarse = topple({ length: 1, gravity: 10, startAngle: Math.PI / 6, step: 0.1 });
  const angles = [0.1, 0.2, 0.25, 0.3].map((time) => coarse.at(time).angle - Math.PI / 6);
  expect(angles).toEqual(near([0, 0.05, 0.1, 0.15]));
  const delay = (step) => topple({ length: 1, step }).duration - topple({ length: 1 }).duration;
  expect(delay(0.01) / delay(0.001)).toBeCloseTo(10, 0);
});

test.each([
  [{ length: -1 }, /^length: must be positive/],
  [{ startAngle: 0 }, /^startAngle: exactly upright and at rest, it is balanced and never falls/],
  [{ startAngle: 5e-324 }, /^startAngle: it stays balanced/],
  [{ startAngle: 5 }, /^startAngle: 5 is in radians.*5°/],
  [{ startAngle: 2 }, /^startAngle: at 114.592° it is already down/],
  [{ direction: [0, 1, 0] }, /^direction: must be level/],
  [{ step: 0 }, /^step: must be positive/],
  [{ length: 1e4, step: 1e-5 }, /^step: it is not down after/],
])("%j is refused", (changes, message) => {
  expect(() => topple({ length: 1, ...changes })).toThrow(message);
});

test("a frame rate of zero is refused", () => {
  expect(() => topple({ length: 1 }).frames(0)).toThrow(/^fps: must be positive/);
});
