import { expect, test } from "vitest";
import { Grab } from "../../src/index.ts";
import { addRig } from "../../src/rigs/index.ts";
import * as kit from "./kit.ts";

const { ball, box, crate, expectNear, floor, inSpace, make, record, run } = kit;

function holding(world, body, point = body.centerOfMass) {
  const grab = new Grab(world);
  grab.hold(body, point);
  return grab;
}

test("a 5 g body and a 1 t body take the same path, and do not overshoot", () => {
  const [light, heavy] = [0.005, 1000].map((mass) => {
    const { world, crate: body } = make([floor(), crate({ mass })]);
    holding(world, body).move([3, 2, 0]);
    return record(world, 1, () => body.position);
  });
  light.forEach((place, i) => expectNear(place, heavy[i], 1e-3));
  expectNear(light.at(-1), [3, 2, 0], 0.002);
  expect(Math.max(...light.map(([x]) => x))).toBeLessThan(3.005);
});

test.each([0.02, 1, 4])("a %s m box held by a corner comes to hang under it", (size) => {
  const { world, crate: body } = make([floor(), crate({ shape: box(size), position: [0, 9, 0] })]);
  holding(world, body, [size / 2, 9 + size / 2, size / 2]).move([1, 10, 0]);
  run(world, 12);
  expectNear(body.centerOfMass, [1, 10 - (size * Math.sqrt(3)) / 2, 0], 0.003 + 0.01 * size);
});

test.each([
  ["box", floor({ shape: box(20, 0.01, 20), position: [0, -0.005, 0] })],
  ["mesh", kit.ground({ shape: kit.terrain("mesh", 20, 4) })],
])("a domino is not pulled through a thin %s", (_, ground) => {
  const domino = crate({ shape: box(0.024, 0.048, 0.008), position: [0, 2, 0], mass: 0.005 });
  const { world, crate: body } = make([ground, domino]);
  holding(world, body, [0.01, 2.02, 0]).move([0, -100, 0]);
  expect(Math.min(...record(world, 2, () => body.position[1]))).toBeGreaterThan(0);
  expectNear(body.velocity, kit.ZERO, 0.01);
});

test("it wakes a sleeper, and throws it at the target's speed", () => {
  const {
    world,
    ball: body,
    crate: other,
  } = make([floor(), ball(), crate({ position: [0, 0.5, 5] })]);
  run(world, 1);
  expect(body.asleep).toBe(true);
  const grab = holding(world, body);
  for (let i = 1; i <= 30; i++) {
    grab.move([(4 * i) / 60, 0.5 + (3 * i) / 60, 0]);
    world.step();
  }
  grab.release();
  expect(other.asleep).toBe(true);
  run(world, 0.1);
  expectNear(body.velocity, [4, 3 - 0.1 * kit.G, 0], 0.05);
});

test("a ragdoll is lifted by one hand", () => {
  const { world } = make([floor()]);
  const hand = addRig(world, { type: "ragdoll", name: "doll" }).body("leftHand");
  holding(world, hand).move([1, 4, 0]);
  run(world, 4);
  for (const place of record(world, 1, () => hand.centerOfMass)) expectNear(place, [1, 4, 0], 0.05);
});

test("it needs no static body, and leaves nothing in the world", () => {
  const { world, ball: body } = inSpace([ball()]);
  const seen = new Set();
  world.on("afterStep", () => seen.add(`${world.bodies.length} ${world.joints.length}`));
  holding(world, body).move([1, 1, 1]);
  run(world, 1);
  expectNear(body.position, [1, 1, 1], 1e-3);
  expect([...seen]).toEqual(["1 0"]);
});

test("a replay gives the same bits, also after the body was removed", () => {
  const { world, part0 } = make(kit.heap(6));
  const grab = holding(world, part0);
  grab.move([0, 3, 0]);
  run(world, 0.1);
  const [mark, state] = [world.checkpoint(), grab.save()];
  run(world, 0.5);
  const expected = world.hash();
  world.remove(part0);
  run(world, 0.1);
  expect(grab.held).toBeUndefined();
  grab.release();
  world.rewind(mark);
  grab.restore(state);
  run(world, 0.5);
  expect([grab.held, world.hash()]).toEqual(["part0", expected]);
});

test("what cannot be held is refused", () => {
  const { world, floor: ground, ball: body } = make([floor(), ball()]);
  expect(() => holding(world, ground)).toThrow(/"floor" is static/);
  expect(() => holding(make([]).world, body)).toThrow(/of this world/);
  expect(() => holding(world, body).move([0, NaN, 0])).toThrow(/point/);
});

test.each(["iterative", "exact"])("a door is pulled round its hinge by the %s solver", (solver) => {
  const door = crate({ shape: box(1, 2, 0.05), position: [0.5, 1.1, 0], mass: 20 });
  const joints = [{ type: "hinge", bodies: ["floor", "crate"], anchor: [0, 1, 0] }];
  const { world, crate: body } = make([floor(), door], { joints, solver });
  holding(world, body, [1, 1.1, 0]).move([0, 1.1, 1]);
  run(world, 2);
  expectNear(body.position, [0, 1.1, 0.5], 0.01);
});
