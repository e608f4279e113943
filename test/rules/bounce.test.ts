import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../src/math/index.ts";
import { bounce } from "../../src/rules/index.ts";
import { near } from "../scene/parts.ts";

/** The same ball, followed from one impact to the next. */
function hopByHop({ height, velocity: [vx, vy], gravity, bounciness, speedKept }, time) {
  for (let x = 0, y = height; ; y = 0) {
    const flight = (vy + Math.sqrt(vy * vy + 2 * gravity * y)) / gravity;
    if (time < flight) {
      const position = [x + vx * time, y + vy * time - (gravity * time ** 2) / 2, 0];
      return {
        position: near(position, 7),
        velocity: near([vx, vy - gravity * time, 0], 7),
        resting: false,
      };
    }
    [x, time] = [x + vx * flight, time - flight];
    [vx, vy] = [vx * speedKept, (gravity * flight - vy) * bounciness];
  }
}

test("the closed form is where a ball followed hop by hop is", () => {
  fc.assert(
    fc.property(
      fc.nat(),
      fc.constantFrom(0, 0.3, 0.9, 1 - 1e-13, 1, 1 + 1e-13, 1.3),
      (seed, bounciness) => {
        const random = new Random(seed);
        const options = {
          height: random.between(0.1, 5),
          velocity: [random.between(-3, 3), random.between(-5, 5), 0],
          gravity: random.between(1, 20),
          bounciness,
          speedKept: random.between(0, bounciness < 1 ? 1 : 1.1),
        };
        const ball = bounce(options);
        const time = random.between(0, Math.min(ball.duration, 20));
        expect(ball.at(time)).toEqual(hopByHop(options, time));
      },
    ),
    { seed: 5, numRuns: 300 },
  );
});

test("a dropped ball rests after √(2h/g) (1 + e) / (1 − e), and slides on", () => {
  const ball = bounce({ height: 2, bounciness: 0.7, radius: 0.5, floor: 1, velocity: [1, 0, 0] });
  expect(ball.duration).toBeCloseTo((Math.sqrt(4 / 9.81) * 1.7) / 0.3, 12);
  expect(ball.at(10)).toEqual({ position: [10, 1.5, 0], velocity: [1, 0, 0], resting: true });
  for (let early = 1e-3; early > 1e-17; early /= 3) {
    const lift = ball.at(ball.duration - early).position[1] - 1.5;
    expect(lift).toBeGreaterThanOrEqual(0);
    expect(lift).toBeLessThan(early);
  }
});

test("a ball that loses speed along the floor stops where its series sums to", () => {
  const ball = bounce({
    height: 5,
    gravity: 10,
    bounciness: 0.5,
    speedKept: 0.5,
    velocity: [0, 0, 3],
  });
  expect(ball.at(99)).toEqual({
    position: near([0, 0, 3 * (1 + 0.5 / 0.75)]),
    velocity: [0, 0, 0],
    resting: true,
  });
});

test("each hop is e² as high as the last, and at an impact the ball is leaving", () => {
  const ball = bounce({ height: 2, bounciness: "rubber ball" });
  for (let i = 0; i < 60; i++) {
    const { time, height, velocityBefore, velocityAfter } = ball.impact(i);
    expect(height).toBeCloseTo(2 * 0.81 ** (i + 1), 12);
    expect(ball.at(time).velocity).toEqual(near(velocityAfter));
    expect(ball.at(time - 1e-12).velocity).toEqual(near(velocityBefore));
  }
});

test("a perfect ball is back at its top after a billion bounces", () => {
  const ball = bounce({ height: 5, gravity: 10, bounciness: "perfect" });
  expect([ball.duration, ball.at(2e9).position[1]]).toEqual([Infinity, 5]);
});

test.each([0, 0.5, 1, 2])(
  "a ball at rest on the floor stays there, at bounciness %d",
  (bounciness) => {
    const ball = bounce({ height: 0, bounciness });
    expect([ball.duration, ball.at(1).position]).toEqual([0, [0, 0, 0]]);
  },
);

test("growth beyond what numbers hold is an error", () => {
  const ball = bounce({ height: 1, bounciness: 1, speedKept: 10, velocity: [1, 0, 0] });
  expect(() => ball.at(1000)).toThrow(/^speedKept: .* by 1000 s/);
  expect(() => bounce({ height: 1, bounciness: 2 }).impact(2000)).toThrow(/^bounciness: /);
  expect(() => ball.at(NaN)).toThrow("time: must be a finite number, not NaN.");
});

test.each([
  [{}, /give "height" or "position"/],
  [{ height: 1, position: [0, 1, 0] }, /not both/],
  [{ height: -1 }, /^height: must be from 0/],
  [{ height: 1, gravity: -9.81 }, /^gravity: must be positive/],
  [{ height: 1, speedKept: "booster" }, /^speedKept: .*infinite/],
])("%j is refused", (options, message) => {
  expect(() => bounce(options)).toThrow(message);
});
