import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  add,
  ball,
  box,
  capsule,
  crate,
  expectNear,
  floor,
  G,
  ground,
  inSpace,
  length,
  make,
  record,
  rotate,
  run,
  scale,
  turn,
  unit,
  Z,
} from "./kit.ts";

const LYING = turn(Z, Math.PI / 2);

test.each(
  [floor(), ground()].flatMap((base) => [
    [base, ball(), 0.5],
    [base, crate(), 0.5],
    [base, crate({ shape: capsule(0.2, 1), rotation: LYING }), 0.2],
    [base, crate({ shape: box(0.024, 0.008, 0.048) }), 0.004],
  ]),
)("a dropped body comes to rest on the surface (%#)", (base, dropped, height) => {
  const { world } = make([base]);
  const body = world.addBody({ ...dropped, position: [3, 2, -4] });
  run(world, 2);
  expectNear(body.position[1], height, 0.0005);
  expect(body.asleep).toBe(true);
});

test("a plane is endless, whatever size it is drawn at", () => {
  const base = ground({ shape: { type: "plane", size: [1, 1] }, position: [0, 2, 0] });
  const { world, ball: body } = make([base, ball({ position: [5000, 4, -5000] })]);
  run(world, 2);
  expectNear(body.position[1], 2.5, 0.001);
});

test("a body under a plane comes up gently, and is not thrown", () => {
  const { world, ball: body } = make([ground(), ball({ position: [0, -3, 0] })]);
  expect(Math.max(...record(world, 3, () => body.position[1]))).toBeLessThan(0.51);
  expectNear(body.position[1], 0.5, 0.001);
});

test("an upright plane is a wall", () => {
  const wall = ground({ rotation: LYING, position: [3, 0, 0], friction: 0 });
  const { world, ball: body } = inSpace([wall, ball({ velocity: [4, 1, 0], restitution: 1 })]);
  run(world, 1);
  expectNear(body.velocity, [-4, 1, 0], 1e-3);
  expectNear(body.position, [1, 1.5, 0], 1e-3);
});

test("a ball rolls down a tilted plane at 5/7 g sin θ", () => {
  const tilt = turn(unit([1, 0, 2]), 0.3);
  const { world, ball: body } = make([
    ground({ rotation: tilt }),
    ball({ position: rotate(tilt, [0, 0.5, 0]) }),
  ]);
  run(world, 2);
  expectNear(length(body.velocity), (5 / 7) * G * Math.sin(0.3) * 2, 0.01);
  expectNear(0.5 * length(body.angularVelocity), length(body.velocity), 0.01);
});

test("a skidding ball ends up rolling at 5/7 of its speed", () => {
  const { world, ball: body } = make([floor(), ball({ velocity: [7, 0, 0] })]);
  run(world, 2);
  expectNear(body.velocity, [5, 0, 0], 0.01);
  expectNear(body.angularVelocity, [0, 0, -10], 0.02);
});

test.each([0, 0.4, Math.PI / 4, 2, 4])("a crate slides v²/2μg at a heading of %f", (heading) => {
  const direction = [Math.cos(heading), 0, Math.sin(heading)];
  const sliding = crate({ velocity: scale(direction, 5), friction: 0.8 });
  const { world, crate: body } = make([floor({ friction: 0.2 }), sliding]);
  run(world, 2);
  expectNear(body.position, add([0, 0.5, 0], scale(direction, 25 / (2 * 0.4 * G))), 0.02);
});

test("a crate that sleeps on a slope slides once the slope turns to ice", () => {
  const gravity = [G * Math.sin(0.2), -G * Math.cos(0.2), 0];
  const { world, floor: slope, crate: body } = make([floor(), crate()], { gravity });
  run(world, 1);
  expect(body.asleep).toBe(true);
  slope.friction = 0;
  run(world, 1);
  expectNear(body.velocity[0], gravity[0], 0.01);
});

test("a crate balances only while its centre is over the ledge", () => {
  const drop = (x) => {
    const { world, crate: body } = make([floor(), crate({ position: [x, 0.5, 0] })]);
    run(world, 3);
    return 0.5 - body.position[1];
  };
  expect(drop(99.97)).toBeLessThan(0.002);
  expect(drop(100.03)).toBeGreaterThan(1);
});
