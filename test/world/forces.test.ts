import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  ball,
  box,
  crate,
  cross,
  expectNear,
  floor,
  G,
  inSpace,
  length,
  make,
  run,
  scale,
  spinMomentum,
  turn,
  unit,
  X,
  Y,
  Z,
  ZERO,
} from "./kit.ts";

const brick = (keys) => ({ name: "brick", shape: box(1, 2, 3), mass: 12, ...keys });
const MOMENTS = [13, 10, 5];

test("a steady force gives x = F t² / 2m", () => {
  const { world, brick: body } = inSpace([brick()]);
  world.on("beforeStep", () => body.applyForce([24, 0, -12]));
  run(world, 2);
  expectNear(body.position, [4, 0, -2], 1e-4);
  expectNear(body.velocity, [4, 0, -2], 1e-4);
});

test("forces add up, and act for one step", () => {
  const { world, brick: body } = inSpace([brick()]);
  body.applyForce([360, 0, 0]);
  body.applyForce([360, 720, 0]);
  run(world, 1);
  expectNear(body.velocity, [1, 1, 0], 1e-5);
});

test("a force equal to the weight holds a body up", () => {
  const { world, brick: body } = make([brick()]);
  world.on("beforeStep", () => body.applyForce([0, 12 * G, 0]));
  run(world, 3);
  expectNear(body.position, ZERO, 1e-4);
});

test.each([0, 1, 2])("a steady torque about axis %i gives θ = τ t² / 2I", (i) => {
  const axis = [X, Y, Z][i];
  const { world, brick: body } = inSpace([brick()]);
  world.on("beforeStep", () => body.applyTorque(scale(axis, 10)));
  run(world, 1);
  expectNear(body.angularVelocity, scale(axis, 10 / MOMENTS[i]), 1e-4);
  expectNear(body.rotation, turn(axis, 5 / MOMENTS[i]), 1e-4);
  expect(body.position).toEqual(ZERO);
});

test("a torque on a tumbling body changes its angular momentum by τ t", () => {
  const { world, brick: body } = inSpace([brick({ angularVelocity: [1, 2, 3] })]);
  world.on("beforeStep", () => body.applyTorque([4, -5, 6]));
  run(world, 2);
  expectNear(spinMomentum(body), [13 + 8, 20 - 10, 15 + 12], 0.05);
});

test("an impulse at a point gives momentum J and angular momentum r × J", () => {
  const pose = { position: [5, 6, 7], rotation: turn(unit([1, 2, 3]), 1) };
  const { brick: body } = inSpace([brick(pose)]);
  body.applyImpulse([3, -6, 12], [6, 6, 9]);
  expectNear(body.velocity, [0.25, -0.5, 1], 1e-6);
  expectNear(spinMomentum(body), cross([1, 0, 2], [3, -6, 12]), 1e-4);
});

test("a force at a point is a force and a torque", () => {
  const { world, brick: body } = inSpace([brick({ position: [10, 0, 0] })]);
  body.applyForce([0, 60, 0], [10.5, 0, 0]);
  world.step();
  expectNear(body.velocity, [0, 1 / 12, 0], 1e-6);
  expectNear(body.angularVelocity, [0, 0, 0.5 / 5], 1e-6);
});

test("angular impulses add to the angular momentum", () => {
  const { brick: body } = inSpace([brick({ rotation: turn(unit([3, 1, 2]), 2) })]);
  body.applyAngularImpulse([1, 2, 3]);
  body.applyAngularImpulse([4, 0, -1]);
  expectNear(spinMomentum(body), [5, 2, 2], 1e-5);
});

test.each([
  [0.95, 0],
  [1.5, 0.25 * G * 0.5],
])("a push of %f μmg moves a crate %f m in a second", (share, distance) => {
  const { world, crate: body } = make([floor(), crate({ shape: box(1, 0.2, 1), mass: 10 })]);
  run(world, 1);
  world.on("beforeStep", () => body.applyForce([share * 0.5 * 10 * G, 0, 0]));
  run(world, 1);
  expectNear(body.position[0], distance, 0.002 + 0.01 * distance);
});

test("the largest loads leave a speck at the speed caps", () => {
  const { world, ball: speck } = inSpace([ball({ shape: box(1e-4), mass: 1e-9 })]);
  speck.applyImpulse([1e18, 1e18, 0], [1e6, 0, 0]);
  speck.applyForce([1e18, 0, 1e18], [0, 1e6, 0]);
  run(world, 0.1);
  expectNear(length(speck.velocity), 1000, 0.01);
  expect(length(speck.angularVelocity)).toBeLessThan(240.01);
  expectNear(length(speck.rotation), 1, 1e-6);
});
