import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  add,
  ball,
  box,
  capsule,
  crate,
  dot,
  expectNear,
  G,
  inSpace,
  kineticEnergy,
  length,
  make,
  record,
  rotate,
  run,
  scale,
  spinMomentum,
  turn,
  unit,
  Y,
  Z,
  ZERO,
} from "./kit.ts";

test.each([1, 10, 60, 240])("free flight is the parabola at %i steps a second", (rate) => {
  const { world, ball: body } = make([ball({ position: ZERO, velocity: [3, 12, -1] })], { rate });
  run(world, 2);
  expectNear(body.position, [6, 24 - 2 * G, -2], 1e-3);
  expectNear(body.velocity, [3, 12 - 2 * G, -1], 1e-3);
});

test("a change of gravity starts a new parabola", () => {
  const { world, ball: body } = make([ball({ position: ZERO })]);
  run(world, 1);
  world.gravity = [2, 0, 0];
  run(world, 1);
  expectNear(body.position, [1, -1.5 * G, 0], 1e-4);
});

test.each([20, 60, 240])("damping decays speed as exp(−kt) at %i steps a second", (rate) => {
  const motion = { velocity: [10, 0, 0], angularVelocity: [0, 8, 0], position: ZERO };
  const damped = ball({ ...motion, linearDamping: 0.7, angularDamping: 1.5 });
  const { world, ball: body } = inSpace([damped], { rate });
  run(world, 2);
  expectNear(body.velocity[0], 10 * Math.exp(-1.4), 1e-3);
  expectNear(body.position[0], (10 / 0.7) * (1 - Math.exp(-1.4)), 2e-3);
  expectNear(body.angularVelocity[1], 8 * Math.exp(-3), 1e-3);
});

test("a damped body falls at g / k in the end", () => {
  const { world, ball: body } = make([ball()]);
  body.linearDamping = 4;
  run(world, 4);
  expectNear(body.velocity[1], -G / 4, 0.002);
});

test("the strongest damping stops a body without reversing it", () => {
  const { world, ball: body } = inSpace([ball({ velocity: [9, 0, 0], linearDamping: 1e4 })]);
  const speeds = record(world, 0.2, () => body.velocity[0]);
  expect(Math.min(...speeds)).toBeGreaterThanOrEqual(0);
  expect(speeds[0]).toBeLessThan(1e-6);
});

test.each([
  [box(1, 2, 3), [0.1, 6, 0.1]],
  [box(0.05, 2, 0.3), [3, 20, 5]],
  [capsule(0.05, 2), [2, 30, 0]],
  [box(0.1, 2, 0.1), [2, 100, 0]],
])("a tumbling %j keeps its angular momentum and energy", (shape, angularVelocity) => {
  const { world, crate: body } = inSpace([crate({ shape, angularVelocity })]);
  const [before, energy] = [spinMomentum(body), kineticEnergy([body])];
  run(world, 10);
  expectNear(spinMomentum(body), before, 0.005 * length(before));
  expectNear(kineticEnergy([body]) / energy, 1, 0.002);
});

test("a spin about the middle axis flips over, and one about the longest does not", () => {
  const leastAlong = (axis) => {
    const angularVelocity = add(scale(axis, 6), [0.05, 0.05, 0.05]);
    const { world, crate: body } = inSpace([crate({ shape: box(1, 2, 3), angularVelocity })]);
    return Math.min(...record(world, 6, () => dot(rotate(body.rotation, axis), axis)));
  };
  expect(leastAlong(Y)).toBeLessThan(-0.99);
  expect(leastAlong(Z)).toBeGreaterThan(0.99);
});

test("a symmetric top's axis circles its angular momentum at L / I", () => {
  const top = crate({ shape: box(1, 3, 1), angularVelocity: [1, 5, 0] });
  const { world, crate: body } = inSpace([top]);
  const spin = spinMomentum(body);
  run(world, 3);
  const expected = rotate(turn(unit(spin), (3 * length(spin)) / body.inertia[0]), Y);
  expectNear(rotate(body.rotation, Y), expected, 1e-3);
});
