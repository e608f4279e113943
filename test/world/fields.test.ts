import { expect, test } from "vitest";
import { InputError } from "../../src/index.ts";
import {
  ball,
  crate,
  expectNear,
  floor,
  G,
  inSpace,
  length,
  make,
  periodOf,
  record,
  run,
  scale,
  X,
  Y,
  ZERO,
} from "./kit.ts";

const AT = [2, 0, 0];

test.each([
  [{ type: "uniform", acceleration: [1, 2, 3] }, [1, 2, 3]],
  [{ type: "uniform", force: [8, 0, 4] }, [2, 0, 1]],
  [{ type: "radial", center: ZERO, strength: 6, falloff: "none" }, [6, 0, 0]],
  [{ type: "radial", center: ZERO, strength: -6, falloff: "inverseSquare" }, [-1.5, 0, 0]],
  [{ type: "radial", center: ZERO, strength: 6, radius: 8, falloff: "linear" }, [4.5, 0, 0]],
  [{ type: "radial", center: ZERO, strength: 6, radius: 1.9, falloff: "none" }, ZERO],
  [{ type: "radial", center: AT, strength: 6, falloff: "inverseSquare" }, ZERO],
  [{ type: "vortex", center: [0, 9, 0], axis: Y, strength: 6, falloff: "none" }, [0, 0, -6]],
  [{ type: "function", force: (body) => scale(body.position, 2) }, X],
  [{ type: "function", force: () => undefined }, ZERO],
])("%j accelerates a 4 kg body by %j", (field, acceleration) => {
  const { world, ball: body } = inSpace([ball({ position: AT, mass: 4 })], { fields: [field] });
  world.step();
  expectNear(scale(body.velocity, 60), acceleration, 0.01);
});

test("a circular orbit keeps its radius and its period", () => {
  const fields = [{ type: "radial", center: ZERO, strength: -8, falloff: "inverseSquare" }];
  const { world, ball: moon } = inSpace([ball({ position: AT, velocity: [0, 0, 2] })], { fields });
  const places = record(world, 60, () => moon.position);
  for (const place of places) expectNear(length(place), 2, 0.03);
  expectNear(periodOf(places.map(([x]) => x)), 2 * Math.PI, 0.02);
});

test.each([
  [{ linear: 8 }, [0, -G / 4, 0]],
  [{ quadratic: 2 }, [0, -Math.sqrt(G), 0]],
  [{ linear: 8, wind: [3, 0, 0] }, [3, -G / 4, 0]],
  [{ linear: 2000 }, [0, -G / 1000, 0]],
])("with drag %j a 2 kg body ends up at %j", (drag, terminal) => {
  const { world, ball: body } = make([ball({ mass: 2 })], { fields: [{ type: "drag", ...drag }] });
  run(world, 4);
  expectNear(body.velocity, terminal, 0.02 * length(terminal));
});

test("a field acts on its bodies and layers only, and until it is removed", () => {
  const { world, a, b, c } = inSpace(
    ["a", "b", "c"].map((name, i) => ball({ name, position: [0, 0, 3 * i], layer: `of ${name}` })),
  );
  run(world, 1);
  const first = world.addField({ type: "uniform", acceleration: X, bodies: ["a"] });
  world.addField({ type: "uniform", acceleration: Y, layers: ["of b"] });
  run(world, 1);
  world.remove(first);
  run(world, 1);
  expectNear(
    [a, b, c].flatMap(({ velocity }) => velocity),
    [...X, 0, 2, 0, ...ZERO],
    1e-4,
  );
});

test("a body that takes a removed one's place does not inherit its field", () => {
  const fields = [{ type: "uniform", acceleration: X, bodies: ["ball"] }];
  const { world, ball: body } = inSpace([ball()], { fields });
  world.remove(body);
  const heir = world.addBody(crate());
  run(world, 0.2);
  expect(heir.velocity).toEqual(ZERO);
});

test("a body can sleep on the floor in a steady field", () => {
  const fields = [{ type: "drag", linear: 1, wind: X }];
  const { world, crate: body } = make([floor(), crate()], { fields });
  run(world, 2);
  expect(body.asleep).toBe(true);
});

test("a function that gives NaN is reported, and harms no body", () => {
  const { world, ball: body } = make([ball()]);
  const field = world.addField({ type: "function", force: () => [NaN, 0, 0] });
  expect(() => world.step()).toThrow(InputError);
  world.remove(field);
  run(world, 1);
  expectNear(body.velocity, [0, -G, 0], 1e-3);
});

test("a rewind brings a removed field back, and drops a later one", () => {
  const { world, ball: body } = inSpace([ball()]);
  const field = world.addField({ type: "uniform", acceleration: X });
  const mark = world.checkpoint();
  world.remove(field);
  world.addField({ type: "uniform", acceleration: Y });
  world.rewind(mark);
  run(world, 1);
  expectNear(body.velocity, X, 1e-4);
});

test("drag does not move a body that floats", () => {
  const fields = [
    { type: "drag", linear: 20 },
    { type: "uniform", acceleration: [0, G, 0] },
  ];
  const { world, ball: body } = make([ball({ position: ZERO, mass: 2 })], { fields });
  run(world, 2);
  expectNear(body.position, ZERO, 0.001);
});
