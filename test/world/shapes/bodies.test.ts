import { expect, test } from "vitest";
import { InputError, World } from "../../../src/index.ts";
import {
  ball,
  box,
  boxHull,
  boxMesh,
  compound,
  cone,
  crate,
  cylinder,
  expectNear,
  floor,
  ground,
  inSpace,
  make,
  record,
  rotate,
  run,
  scale,
  stack,
  terrain,
  turn,
  X,
  Y,
  Z,
  ZERO,
} from "../kit.ts";

const dumbbell = compound(...[-1, 1].map((x) => ({ shape: box(1), position: [x, 0, 0] })));

test.each([
  [cylinder(1, 3), 3 * Math.PI, [1, 0.5, 1], ZERO],
  [cone(1, 4), (4 * Math.PI) / 3, [0.75, 0.3, 0.75], [0, -1, 0]],
  [boxHull(1, 2, 3), 6, [13 / 12, 10 / 12, 5 / 12], ZERO],
  [dumbbell, 2, [1 / 6, 7 / 6, 7 / 6], ZERO],
])("a $type answers an angular impulse as its volume says", (shape, volume, gyration, center) => {
  const body = new World().addBody({ shape, density: 1 });
  body.applyAngularImpulse(scale(gyration, volume));
  expectNear(body.mass, volume, 1e-5);
  expectNear(body.centerOfMass, center, 1e-6);
  expectNear(body.angularVelocity, [1, 1, 1], 1e-4);
});

test("a body spins about a given centre of mass, with a given inertia", () => {
  const { world, crate: body } = inSpace([
    crate({ position: ZERO, centerOfMass: X, inertia: [1, 2, 2.5] }),
  ]);
  body.applyAngularImpulse([0, 2 * Math.PI, 0]);
  run(world, 1);
  expectNear(body.position, [2, 0, 0], 1e-4);
  expectNear(body.velocityAt([2, 0, 0]), [0, 0, -Math.PI], 1e-4);
});

test("a ball with a low centre of mass rights itself", () => {
  const toy = ball({ centerOfMass: [0, -0.3, 0], rotation: turn(Z, 1), angularDamping: 5 });
  const { world, ball: body } = make([floor(), toy]);
  run(world, 8);
  expectNear(rotate(body.rotation, Y), Y, 0.02);
});

test("a table stands on its legs, clear of a ball under it, and carries a crate", () => {
  const legs = [-1, 1].flatMap((x) =>
    [-1, 1].map((z) => ({ shape: cylinder(0.05, 1.2), position: [x, 0.6, z] })),
  );
  const shape = compound({ shape: box(2.2, 0.1, 2.2), position: [0, 1.25, 0] }, ...legs);
  const {
    world,
    table,
    crate: load,
    ball: under,
  } = make([
    floor(),
    { name: "table", shape, position: [0, 0.05, 0] },
    crate({ position: [0.4, 1.9, 0], mass: 100 }),
    ball(),
  ]);
  run(world, 3);
  expectNear(
    [...table.position, ...load.position, ...under.position],
    [...ZERO, 0.4, 1.8, 0, 0, 0.5, 0],
    0.005,
  );
  expect(table.asleep).toBe(true);
});

test("compounds stack on a mesh", () => {
  const bars = stack(2).map((keys) => ({ ...keys, shape: dumbbell }));
  const { world, crate1: top } = make([ground({ shape: terrain("mesh", 8, 8) }), ...bars]);
  run(world, 2);
  expectNear(top.position, [0, 1.5, 0], 0.003);
  expect(top.asleep).toBe(true);
});

test("a sleeping body that changes shape takes its new mass and height, and so does its load", () => {
  const { world, crate0, crate1 } = make([floor(), ...stack(2)]);
  run(world, 2);
  crate0.shape = cylinder(1, 0.4);
  run(world, 2);
  expectNear(crate0.mass, 400 * Math.PI, 0.01);
  expectNear(crate1.position, [0, 0.9, 0], 0.005);
});

test("a body that doubles in size weighs eight times as much, and rises gently", () => {
  const { world, crate: body } = make([floor(), crate()]);
  run(world, 1);
  body.rescale(2);
  expect([body.shape, body.mass]).toEqual([box(2), 8000]);
  expect(Math.max(...record(world, 2, () => body.position[1]))).toBeLessThan(1.01);
  expectNear(body.position[1], 1, 0.002);
});

test("a rewind undoes a change of shape", () => {
  const { world, crate: body } = make([floor(), crate({ shape: boxHull(1) })]);
  const mark = world.checkpoint();
  const future = record(world, 1, () => world.hash());
  body.shape = dumbbell;
  body.rescale(2);
  world.rewind(mark);
  expect(body.shape.type).toBe("hull");
  expect(record(world, 1, () => world.hash())).toEqual(future);
});

test.each([
  ["shape", (body) => (body.shape = boxMesh(1))],
  ["shape", (body) => (body.shape = { type: "plane" })],
  ["shape.points", (body) => (body.shape = boxHull(1, 0, 1))],
  ["factor", (body) => body.rescale(0)],
  ["", (body) => body.rescale(1e6)],
])("a bad new shape is refused, and the old one stays (%#)", (place, act) => {
  const { world, crate: body } = make([crate()]);
  const before = world.hash();
  expect(() => act(body)).toThrow(InputError);
  expect(() => act(body)).toThrow(place || /./);
  expect([world.hash(), body.shape]).toEqual([before, box(1)]);
});
