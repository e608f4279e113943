import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  ball,
  box,
  crate,
  expectNear,
  floor,
  G,
  ground,
  heap,
  inSpace,
  make,
  run,
  stack,
  turn,
  X,
  Y,
  ZERO,
} from "./kit.ts";

test.each([0, -1, 2.5])("a gravity scale of %f scales the fall", (gravityScale) => {
  const { world, ball: body } = make([ball({ position: ZERO, gravityScale })]);
  run(world, 1);
  expectNear(body.position[1], (-G * gravityScale) / 2, 1e-4);
});

test("a bounce under scaled gravity keeps its height", () => {
  const { world, ball: body } = make([
    floor(),
    ball({ position: [0, 2.5, 0], gravityScale: 4, restitution: 1 }),
  ]);
  run(world, 5);
  expectNear(body.position[1] + body.velocity[1] ** 2 / (8 * G), 2.5, 0.01);
});

test("a sleeping body rises once its gravity scale is negative", () => {
  const { world, ball: body } = make([floor(), ball()]);
  run(world, 1);
  body.gravityScale = -1;
  run(world, 1);
  expectNear(body.position[1], 0.5 + G / 2, 0.01);
});

test("locked axes hold through gravity, impulses, set velocities and collisions", () => {
  const locks = { lockPosition: ["z"], lockRotation: ["x", "y"] };
  const { world, crate: body } = make([...heap(12), crate({ position: [0, 8, 0], ...locks })], {
    gravity: [0, -G, 1],
  });
  body.velocity = [0, 0, 1];
  body.angularVelocity = [1, 1, 1];
  body.applyImpulse([100, 0, 500], [1, 9, 1]);
  run(world, 3, () => {
    expectNear([body.position[2], body.velocity[2]], [0, 0], 1e-6);
    expectNear(body.rotation.slice(0, 2), [0, 0], 1e-5);
  });
  expect(body.position[1]).toBeLessThan(3);
});

test("a tilted body that can only turn about Y has its moment about that axis", () => {
  const tilted = crate({
    shape: box(1, 2, 3),
    mass: 12,
    rotation: turn(X, 0.6),
    lockRotation: ["x", "z"],
  });
  const { world, crate: body } = inSpace([tilted]);
  const moment = 10 * Math.cos(0.6) ** 2 + 5 * Math.sin(0.6) ** 2;
  body.applyAngularImpulse([3, moment, 3]);
  expectNear(body.angularVelocity, Y, 1e-4);
  world.on("beforeStep", () => body.applyTorque([3, moment, 3]));
  run(world, 1);
  expectNear(body.angularVelocity, [0, 2, 0], 1e-3);
});

test("a body with every axis locked holds a load up", () => {
  const all = ["x", "y", "z"];
  const [lower, upper] = stack(2);
  const { world, crate1 } = make([
    floor(),
    { ...lower, lockPosition: all, lockRotation: all },
    upper,
  ]);
  run(world, 1);
  expectNear(crate1.position, [0, 1.5, 0], 0.002);
});

test("a conveyor brings a crate up to its speed at μg, along the belt's own axes", () => {
  const belt = floor({ surfaceVelocity: [2, 0, 0], rotation: turn(Y, Math.PI / 2) });
  const { world, crate: body } = make([belt, crate()]);
  run(world, 2);
  expectNear(body.velocity, [0, 0, -2], 0.005);
  expectNear(body.position[2], 4 / (2 * 0.5 * G) - 4, 0.02);
});

test("a slow conveyor that is switched on wakes its load and keeps it moving", () => {
  const { world, floor: belt, crate: body } = make([floor(), crate()]);
  run(world, 1);
  belt.surfaceVelocity = [0.02, 0, 0];
  run(world, 5);
  expectNear(body.position[0], 0.1, 0.003);
});

test("a body passes through a layer that either of the two ignores", () => {
  const { world, a, b, c } = make([
    floor({ layer: "ground", ignore: ["ghosts"] }),
    ball({ name: "a", layer: "ghosts" }),
    ball({ name: "b", position: [3, 0.5, 0], ignore: ["ground"] }),
    ball({ name: "c", position: [6, 0.5, 0], ignore: ["ghosts"] }),
  ]);
  run(world, 1);
  expectNear(
    [a, b, c].map(({ position }) => position[1]),
    [0.5 - G / 2, 0.5 - G / 2, 0.5],
    0.002,
  );
});

test("a change of layer drops a sleeping body, and changing back catches it", () => {
  const { world, ball: body } = make([ground({ ignore: ["ghosts"] }), ball()]);
  run(world, 1);
  body.layer = "ghosts";
  run(world, 0.2);
  expectNear(body.position[1], 0.5 - G * 0.02, 0.005);
  body.layer = "default";
  run(world, 1);
  expectNear(body.position[1], 0.5, 0.002);
});

test("a 33rd layer is refused, and the refused body uses none up", () => {
  const { world } = make([ball()]);
  for (let i = 1; i < 31; i++) world.addBody({ shape: box(1), layer: `layer${i}` });
  const before = world.hash();
  expect(() => world.addBody({ shape: box(1), layer: "a", ignore: ["b"] })).toThrow("32");
  expect(world.hash()).toBe(before);
  expect(world.addBody({ shape: box(1), layer: "c" }).layer).toBe("c");
});
