import fc from "fast-check";
import { expect, test } from "vitest";
import { quat, vec3 } from "../../src/math/index.ts";
import { rotationSpring, spring } from "../../src/rules/index.ts";

const between = (min, max) => fc.double({ min, max, noNaN: true });

test("undamped, it is a cosine of its frequency", () => {
  const { value, velocity } = spring({ from: 3, target: 1, frequency: 1.5, dampingRatio: 0 }).at(
    0.4,
  );
  expect(value).toBeCloseTo(1 + 2 * Math.cos(1.2 * Math.PI), 13);
  expect(velocity).toBeCloseTo(-6 * Math.PI * Math.sin(1.2 * Math.PI), 12);
});

test.each([0, 0.3, 1, 4, 1000])(
  "at a ratio of %d it is first half-way after its half-life",
  (dampingRatio) => {
    const motion = spring({ from: 0, target: 8, halfLife: 0.25, dampingRatio });
    expect(motion.at(0.25).value).toBeCloseTo(4, 11);
    for (let i = 0; i < 25; i++) expect(motion.at(i / 100).value).toBeLessThan(4);
  },
);

test("by default a half-life is critically damped: (1 + ωt)·e^(−ωt) = ½", () => {
  const phase = 2 * Math.PI * spring({ from: 0, halfLife: 0.2 }).frequency * 0.2;
  expect((1 + phase) * Math.exp(-phase)).toBeCloseTo(0.5, 14);
});

test("any steps reach the same state as one, for a fixed or a steadily moving target", () => {
  const steps = fc.array(between(0.001, 0.3), { minLength: 2, maxLength: 8 });
  fc.assert(
    fc.property(between(0.1, 50), between(0, 3), steps, (frequency, dampingRatio, dts) => {
      const tuning = { frequency, dampingRatio, velocity: [4, -20, 9] };
      const moves = () => spring({ from: [1, 2, 3], target: [0, 0, 0], ...tuning });
      const turns = () => rotationSpring({ from: [1, 2, 3, 1], target: [0, 1, 0, 1], ...tuning });
      const [move, turn] = [moves(), turns()];
      let time = 0;
      for (const dt of dts) {
        time += dt;
        move.step(dt, [2 * time, 0, -time]);
        turn.step(dt, [0, 1, 0, 1]);
      }
      expect(vec3.distance(move.value, moves().step(time, [2 * time, 0, -time]))).toBeLessThan(
        1e-10,
      );
      expect(quat.angleBetween(turn.value, turns().at(time).value)).toBeLessThan(1e-10);
    }),
    { seed: 5, numRuns: 60 },
  );
});

test("it trails a steadily moving target by 2ζv/ω", () => {
  const follower = spring({ from: 0, frequency: 2, dampingRatio: 0.7 });
  expect(30 - follower.step(10, 30)).toBeCloseTo((2 * 0.7 * 3) / (4 * Math.PI), 12);
});

test("about one axis a rotation is the spring of its angle, and takes the short way", () => {
  const tuning = { frequency: 1, dampingRatio: 0.2 };
  const about = (angle) => quat.fromAxisAngle([1, 2, 2], angle);
  const turn = rotationSpring({ from: about(0.2), target: about(2 * Math.PI - 1), ...tuning });
  const angle = spring({ from: 0.2, target: -1, ...tuning });
  expect(quat.angleBetween(turn.step(0.3), about(angle.step(0.3)))).toBeLessThan(1e-13);
});

test("a rotation's velocity is how fast it really turns, and a new target leaves it so", () => {
  const turn = rotationSpring({ from: [1, 0, 0, 1], target: [0, 1, 1, 1], velocity: [1, 5, -2] });
  turn.step(0.03);
  const { value, velocity } = turn;
  turn.target = [0, 0, 1, 3];
  const change = quat.toRotationVector(quat.multiply(turn.at(1e-8).value, quat.conjugate(value)));
  expect(vec3.distance(vec3.scale(change, 1e8), velocity)).toBeLessThan(1e-4);
});

test("a kick of v reaches v/ω, and a bad step changes nothing", () => {
  const motion = spring({ from: 5, frequency: 1, dampingRatio: 0 });
  motion.velocity += 2 * Math.PI;
  expect(() => motion.step(-1, 9)).toThrow("dt: must be from 0");
  expect(() => motion.step(1, NaN)).toThrow("target: must be a finite number");
  expect(motion.step(0.25)).toBeCloseTo(6, 14);
});

test.each([
  [{ from: 0, frequency: 0 }, "frequency: must be positive"],
  [{ from: 0, frequency: 1, halfLife: 1 }, 'either "frequency" or "halfLife"'],
  [{ from: 0, halflife: 1 }, 'Did you mean "halfLife"?'],
  [{ from: [0, 0, 0], target: 1 }, "target: must be 3 numbers"],
  [{}, "from: is missing"],
])("%j is refused", (options, message) => {
  expect(() => spring(options)).toThrow(message);
});
