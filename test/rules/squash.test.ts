import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { quat, vec3 } from "../../src/math/index.ts";
import { squash } from "../../src/rules/index.ts";

const G = 9.81;
const between = (min, max) => fc.double({ min, max, noNaN: true });

/** The first contact by small Runge-Kutta steps of the model's equation. */
function integrate({ omega, dampingRatio, speed }) {
  const slope = ([x, v]) => [v, -G - omega ** 2 * x - 2 * dampingRatio * omega * v];
  const ahead = (state, rate, dt) => state.map((part, i) => part + rate[i] * dt);
  const dt = 1e-3 / omega;
  let [state, depth] = [[0, -speed], 0];
  for (let time = 0; time < 8 / omega; time += dt) {
    const a = slope(state);
    const b = slope(ahead(state, a, dt / 2));
    const c = slope(ahead(state, b, dt / 2));
    const d = slope(ahead(state, c, dt));
    state = state.map((part, i) => part + (dt / 6) * (a[i] + 2 * b[i] + 2 * c[i] + d[i]));
    depth = Math.max(depth, -state[0]);
    if (state[0] > 0) return { depth, contactTime: time + dt - state[0] / state[1] };
  }
  return { depth, contactTime: Infinity };
}

function bottomOf({ position, rotation, scale }, radius) {
  const up = quat.rotate(quat.conjugate(rotation), [0, 1, 0]);
  return position[1] - radius * Math.hypot(...up.map((part, i) => part * scale[i]));
}

describe("the first landing", () => {
  const weightless = { radius: 1, height: 0, velocity: [0, -10, 0], gravity: 1e-3 };

  test("without weight or damping is v/ω deep and lasts π/ω", () => {
    const { predicted, measured } = squash({ ...weightless, stiffness: 1e4, dampingRatio: 0 });
    for (const { depth, contactTime } of [predicted, measured]) {
      expect(depth).toBeCloseTo(0.1, 6);
      expect(contactTime).toBeCloseTo(Math.PI / 100, 6);
    }
  });

  test("is 0.6355 v/ω deep at a damping ratio of 0.35", () => {
    const { measured } = squash({ ...weightless, stiffness: 1e4, dampingRatio: 0.35 });
    expect(measured.depth).toBeCloseTo(0.06355, 5);
  });

  test.each([0, 0.06, 0.35, 0.9, 1, 2.5])(
    "includes gravity, at damping ratio %d",
    (dampingRatio) => {
      const ball = squash({ radius: 0.5, height: 2, stiffness: 900, dampingRatio });
      const expected = integrate({ omega: 30, dampingRatio, speed: Math.sqrt(4 * G) });
      for (const { depth, contactTime } of [ball.predicted, ball.measured]) {
        expect(depth).toBeCloseTo(expected.depth, 6);
        expect(contactTime).toBeCloseTo(expected.contactTime, 6);
      }
      expect(ball.bottomedOut).toBe(false);
    },
  );

  test("begins when the stretched shape touches", () => {
    const ball = squash({ radius: 0.25, height: 2, stretch: 0.05 });
    // 2 − gt²/2 = 0.25 · 0.05 · gt
    const touch = -0.0125 + Math.sqrt(0.0125 ** 2 + 4 / G);
    expect(ball.touchTime).toBeCloseTo(touch, 12);
    expect(ball.impactTime).toBeCloseTo(Math.sqrt(4 / G), 12);
    expect(ball.at(touch).scale[1]).toBeCloseTo(1 + 0.05 * G * touch, 9);
    expect(bottomOf(ball.at(touch + 0.005), 0.25)).toBeCloseTo(0, 12);
  });

  test("stops at a scale of 0.15, and says so", () => {
    const ball = squash({ height: 20, material: "soft" });
    expect(ball.bottomedOut).toBe(true);
    expect(ball.measured.depth).toBeCloseTo(0.85 * 0.25, 9);
    expect(ball.measured.contactTime).toBeCloseTo(ball.predicted.contactTime, 9);
  });
});

test("it comes to rest pressed by its weight, or at the scale floor if that is too much", () => {
  const ball = squash({ stiffness: 1000 });
  expect(Math.abs(ball.at(ball.duration).position[1] - (0.25 - G / 1000))).toBeLessThan(2.6e-4);
  expect(ball.at(1e9).position[1]).toBeCloseTo(0.25 - G / 1000, 12);
  const limp = squash({ stiffness: 10 });
  expect(limp.at(limp.duration).scale[1]).toBeCloseTo(0.15, 12);
});

test("with no damping it keeps its energy for ever", () => {
  const ball = squash({ dampingRatio: 0 });
  expect(ball.duration).toBe(Infinity);
  for (let time = 1e6; time < 1e6 + 2; time += 0.01) {
    const { position, velocity } = ball.at(time);
    const spring = (ball.stiffness * Math.max(0.25 - position[1], 0) ** 2) / 2;
    expect(G * position[1] + velocity[1] ** 2 / 2 + spring).toBeCloseTo(G * 2.25, 8);
  }
});

test("a thrown ball stretches along its velocity", () => {
  const { rotation, velocity, scale } = squash({ velocity: [3, 2, -1], stretch: 0.05 }).at(0.4);
  const axis = quat.rotate(rotation, [0, 1, 0]);
  expect(vec3.length(vec3.cross(axis, velocity))).toBeCloseTo(0, 12);
  expect(scale[1]).toBeCloseTo(1 + 0.05 * Math.hypot(3, 2 - 0.4 * G, 1), 12);
});

test("any ball keeps its volume, stays above the floor, never pops, and lands as predicted", () => {
  const balls = fc.record({
    radius: between(0.05, 2),
    height: between(0, 10),
    velocity: fc.tuple(fc.constantFrom(0, 0.1, 4, 20), between(-10, 10), fc.constant(0)),
    frequency: between(0.5, 60),
    dampingRatio: fc.oneof(fc.constantFrom(0, 1), between(0.02, 3)),
    stretch: between(0, 0.2),
  });
  const holds = fc.property(balls, (options) => {
    const ball = squash(options);
    const { impactTime, touchTime, predicted, measured } = ball;
    expect(measured.depth / predicted.depth).toBeCloseTo(1, 4);
    if (ball.impactSpeed > 0.01) expect(measured.contactTime).toBeCloseTo(predicted.contactTime, 6);
    const liftOff = Math.min(impactTime + predicted.contactTime, 9);
    for (const time of [touchTime, impactTime, liftOff, 0.3, 1.1, 2.9, 7]) {
      const [before, after] = [ball.at(Math.max(time - 1e-9, 0)), ball.at(time + 1e-9)];
      expect(after.scale[0] * after.scale[1] * after.scale[2]).toBeCloseTo(1, 12);
      expect(after.scale[1]).toBeGreaterThanOrEqual(0.15);
      expect(bottomOf(after, options.radius)).toBeGreaterThan(-1e-12);
      expect(after.scale[1]).toBeCloseTo(before.scale[1], 4);
    }
  });
  fc.assert(holds, { seed: 5, numRuns: 150 });
});

describe("the inverse", () => {
  test("finds the stiffness for a depth or a contact time", () => {
    const wish = { radius: 0.5, dampingRatio: 0.2 };
    const landing = ({ stiffness }) =>
      integrate({ omega: Math.sqrt(stiffness), dampingRatio: 0.2, speed: Math.sqrt(4 * G) });
    expect(landing(squash({ ...wish, depth: 0.2 })).depth).toBeCloseTo(0.2, 6);
    expect(landing(squash({ ...wish, contactTime: 0.1 })).contactTime).toBeCloseTo(0.1, 6);
  });

  test.each([
    [{ depth: 0.3 }, /depth: .* bottoms out at 0.21\d m/],
    [{ depth: 1e-6 }, /stiffest spring still sinks/],
    [{ contactTime: 1 }, /contactTime: .* at most: any softer, and the ball bottoms out/],
    [{ contactTime: 9, radius: 50, dampingRatio: 0.6 }, /the ball never leaves the floor/],
    [{ contactTime: 0.1, dampingRatio: 2 }, /never leaves the floor. Damp it less/],
    [{ depth: 0.1, frequency: 5 }, /give "frequency" or "depth"/],
    [{ radius: -1 }, /radius: /],
    [{ material: "sotf" }, /"soft"/],
    [{ dampingRatio: 1e-9 }, /at least 0.001, or 0/],
  ])("says why %j cannot be", (options, message) => {
    expect(() => squash(options)).toThrow(message);
  });
});
