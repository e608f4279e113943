import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  ball,
  box,
  crate,
  expectNear,
  floor,
  G,
  inSpace,
  make,
  rotate,
  run,
  scale,
  turn,
  unit,
  Y,
  ZERO,
} from "./kit.ts";

const platform = (keys) =>
  floor({ name: "platform", type: "kinematic", shape: box(20, 1, 20), ...keys });

test("a kinematic body keeps its velocities through gravity, walls and other bodies", () => {
  const motion = { velocity: [2, 0, 0], angularVelocity: [0, 1, 0], linearDamping: 5 };
  const { world, crate: body } = make([
    floor(),
    crate({ type: "kinematic", ...motion }),
    crate({ name: "wall", type: "static", position: [2, 0.5, 3] }),
    crate({ name: "post", type: "static", position: [4, 0.5, 0] }),
    ball({ position: [2, 0.5, 0], mass: 1e9 }),
  ]);
  run(world, 3);
  expectNear(body.position, [6, 0.5, 0], 1e-4);
  expectNear(body.rotation, turn(Y, 3), 1e-4);
});

test("moveTo arrives at the end of the next step, and the velocity stays", () => {
  const { world, platform: body } = make([platform({ position: ZERO })]);
  const rotation = turn(unit([1, 2, 3]), 0.8);
  body.moveTo([1, 2, 3], rotation);
  world.step();
  expectNear(body.position, [1, 2, 3], 1e-5);
  expectNear(body.rotation, rotation, 1e-4);
  world.step();
  expectNear(body.position, [2, 4, 6], 1e-5);
});

test("moveTo turns the short way, whichever sign the quaternion has", () => {
  const { platform: body } = make([platform()]);
  body.moveTo(body.position, scale(turn(Y, 0.1), -1));
  expectNear(body.angularVelocity, [0, 6, 0], 1e-4);
});

test("a platform that starts to move wakes its load, which slips v²/2μg and then rides", () => {
  const { world, platform: body, crate: load } = make([platform(), crate()]);
  run(world, 2);
  expect(load.asleep).toBe(true);
  body.velocity = [2, 0, 0];
  run(world, 2);
  expectNear(load.velocity, [2, 0, 0], 1e-3);
  expectNear(load.position[0], 4 - 4 / (2 * 0.5 * G), 0.01);
});

test.each([0.01, -0.01, 1])("a lift at %f m/s carries its load", (speed) => {
  const { world, crate: load } = make([platform({ velocity: [0, speed, 0] }), crate()]);
  run(world, 5);
  expectNear(load.position[1], 0.5 + 5 * speed, 0.002);
});

test("a turntable carries a crate round", () => {
  const { world, crate: load } = make([
    platform({ angularVelocity: [0, 0.5, 0] }),
    crate({ position: [2, 0.5, 0], velocity: [0, 0, -1], angularVelocity: [0, 0.5, 0] }),
  ]);
  run(world, 6);
  expectNear(load.position, rotate(turn(Y, 3), [2, 0.5, 0]), 0.03);
});

test("a load sleeps on a platform that is told to stay where it is", () => {
  const { world, platform: body, crate: load } = make([platform(), crate()]);
  world.on("beforeStep", () => body.moveTo([0, -0.5, 0]));
  run(world, 2);
  expect(load.asleep).toBe(true);
});

test("a bat sends a sleeping ball off at (1 + e) v", () => {
  const bat = crate({ type: "kinematic", position: [-20, 0.5, 0], velocity: [10, 0, 0] });
  const { world, ball: body } = inSpace([bat, ball({ restitution: 0.6 })]);
  run(world, 2.5);
  expectNear(body.velocity, [16, 0, 0], 0.01);
});
