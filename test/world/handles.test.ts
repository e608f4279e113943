import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { ball, box, heap, make, sphere, X, Y } from "./kit.ts";

test("bodies are found by name, and unnamed ones get names that are free", () => {
  const { world } = make([{ shape: box(1) }, ball({ name: "body0" })]);
  expect(world.body("body0").shape.type).toBe("sphere");
  expect(world.bodies.map(({ name }) => name)).toEqual(["body1", "body0"]);
  expect([world.has("body1"), world.has("constructor")]).toEqual([true, false]);
});

test("the list of bodies is one array until a body comes or goes", () => {
  const { world } = make(heap(6));
  const list = world.bodies;
  world.step();
  expect(world.bodies).toBe(list);
  for (const body of list) world.remove(body);
  expect([list.length, world.bodies.length]).toEqual([7, 0]);
});

test("vectors go in and out by value, and typed arrays are taken", () => {
  const position = new Float32Array([1, 2, 3]);
  const body = new World().addBody(ball({ position }));
  position[0] = 9;
  body.position[1] = 9;
  expect(body.position).toEqual([1, 2, 3]);
});

test("writing to the shape that one body reports leaves other bodies' shapes alone", () => {
  const { a, b } = make([ball({ name: "a" }), ball({ name: "b" })]);
  Reflect.set(a.shape, "radius", 9);
  expect(b.shape).toEqual(sphere(0.5));
});

test.each(
  Object.entries({
    position: (body) => body.position,
    asleep: (body) => body.asleep,
    shape: (body) => body.shape,
    "position =": (body) => (body.position = X),
    "velocity =": (body) => (body.velocity = X),
    "friction =": (body) => (body.friction = 1),
    applyImpulse: (body) => body.applyImpulse(X, Y),
    applyTorque: (body) => body.applyTorque(X),
    wake: (body) => body.wake(),
    remove: (body, world) => world.remove(body),
  }),
)("a stale handle refuses %s, and spares the body that took its place", (_, use) => {
  const { world, ball: stale } = make([ball()]);
  stale.userData = { score: 3 };
  world.remove(stale);
  const heir = world.addBody(ball());
  const before = world.hash();
  expect(heir.index).toBe(stale.index);
  expect(() => use(stale, world)).toThrow('the body "ball" is not in this world');
  expect(world.hash()).toBe(before);
  expect([stale.removed, stale.userData, heir.userData]).toEqual([true, { score: 3 }, undefined]);
});
