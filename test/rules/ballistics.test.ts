import fc from "fast-check";
import { expect, test } from "vitest";
import { fall, jump } from "../../src/rules/index.ts";
import { near } from "../scene/parts.ts";

const figures = ({ height, airTime, gravity }) => [height, airTime, gravity];

test.each([
  { height: 20, airTime: 2 },
  { height: 20, gravity: 10 },
  { airTime: 2, gravity: 10 },
  { height: 20, airTime: 2, gravity: 10 },
])("a fall from %j follows ½gt², and then lies still", (options) => {
  const flight = fall(options);
  expect(figures(flight)).toEqual(near([20, 2, 10]));
  expect(flight.at(1)).toEqual({
    position: near([0, 15, 0]),
    velocity: near([0, -10, 0]),
    landed: false,
  });
  expect(flight.landingVelocity).toEqual(near([0, -20, 0]));
  expect(flight.at(3)).toEqual({ position: [0, 0, 0], velocity: [0, 0, 0], landed: true });
});

test("a fall is placed by either end, or runs between both", () => {
  expect(fall({ from: [1, 9, 2], height: 5 }).at(9).position).toEqual([1, 4, 2]);
  expect(fall({ to: [1, 9, 2], height: 5 }).at(0).position).toEqual([1, 14, 2]);
  expect(fall({ from: [0, 5, 0], to: [3, 0, 0], gravity: 10 }).launchVelocity).toEqual(
    near([3, 0, 0]),
  );
});

test("gravity is Earth's unless it is named", () => {
  expect(fall({ airTime: 1 }).height).toBe(9.81 / 2);
  expect(fall({ airTime: 1, gravity: "Moon" }).height).toBe(0.81);
});

test.each([
  { height: 5, airTime: 2 },
  { height: 5, gravity: 10 },
  { airTime: 2, gravity: 10 },
  { height: 5, airTime: 2, gravity: 10.01 },
])("a jump from %j has h = gT²/8", (options) => {
  const flight = jump(options);
  expect(figures(flight)).toEqual(near([5, 2, 10]));
  expect([flight.apexTime, flight.at(1).position]).toEqual(near([1, [0, 5, 0]]));
});

test("a fall four times as heavy takes half as long as the rise", () => {
  const flight = jump({ height: 5, gravity: 10, fallMultiplier: 4 });
  expect([flight.apexTime, flight.airTime, flight.landingVelocity[1]]).toEqual(near([1, 1.5, -20]));
});

test("two points alone give the slowest launch: v² = g (y + √(x² + y²))", () => {
  for (const [x, y] of [
    [4, 0],
    [4, 3],
    [4, -3],
    [0, 2],
    [0, -2],
  ]) {
    const { launchVelocity } = jump({ to: [x, y, 0], gravity: 10 });
    expect(Math.hypot(...launchVelocity) ** 2).toBeCloseTo(10 * (y + Math.hypot(x, y)), 6);
  }
});

test("a jump's launch, integrated finely, reaches its height and lands on its target", () => {
  const number = (low, high) => fc.integer({ min: 100 * low, max: 100 * high }).map((n) => n / 100);
  const point = fc.tuple(number(-5, 5), number(-5, 5), number(-5, 5));
  const jumps = fc.record({
    from: point,
    to: point,
    airTime: number(0.25, 3),
    gravity: number(2, 30),
    fallMultiplier: number(0.5, 4),
  });
  fc.assert(
    fc.property(jumps, (options) => {
      const { from, to, airTime, gravity, fallMultiplier } = options;
      const flight = jump(options);
      const dt = airTime / 100_000;
      let [y, vy, top] = [from[1], flight.launchVelocity[1], from[1]];
      for (let i = 0; i < 100_000; i++) {
        const pull = vy > 0 ? gravity : gravity * fallMultiplier;
        y += (vy - (pull * dt) / 2) * dt;
        vy -= pull * dt;
        top = Math.max(top, y);
      }
      expect([y, top - from[1], vy]).toEqual(
        near([to[1], flight.height, flight.landingVelocity[1]], 2),
      );
      expect(flight.at(airTime - 1e-12).position).toEqual(near(to, 8));

      const { height, apexTime } = flight;
      if (height < 1e-4 || apexTime === airTime) return;
      expect(jump({ ...options, height, airTime: undefined }).airTime).toBeCloseTo(airTime, 7);
      expect(jump({ ...options, height, gravity: undefined }).gravity).toBeCloseTo(gravity, 7);
    }),
    { seed: 5 },
  );
});

test.each([
  [jump, {}, /a jump needs "height", "airTime"/],
  [jump, { height: 2, airTime: 1, gravity: "earth" }, /disagree.* 1\.226 m, not 2/],
  [jump, { height: 1, to: [1, 2, 0] }, /^height: must be at least 2 m/],
  [jump, { height: 1, gravity: "mon" }, /Did you mean "moon"/],
  [jump, { airTime: 0 }, /^airTime: must be positive/],
  [fall, { gravity: 9 }, /a fall needs "height" or "airTime"/],
  [fall, { height: 2, airTime: 1, gravity: 10 }, /disagree.* 5 m, not 2/],
  [fall, { from: [0, 1, 0], to: [0, 1, 0] }, /^to: a fall must end below/],
  [fall, { from: [0, 1, 0], to: [0, 0, 0], height: 1 }, /^height: .*already decide/],
  [fall, { height: -2 }, /^height: must be positive/],
])("bad input %# is refused with its cause", (rule, options, message) => {
  expect(() => rule(options)).toThrow(message);
});
