import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addRig, rigParts } from "../../src/rigs/index.ts";
import { distance, floor, G, near, run, sphere, sum, worldOf } from "./kit.ts";

/** A sensor, so that an untied end does not catch on it. */
const hook = (name, position) => ({
  name,
  type: "static",
  sensor: true,
  shape: sphere(0.02),
  position,
});
const hanging = (type, keys) => ({
  type,
  name: "line",
  from: [0, 5, 0],
  to: [0, 3, 0],
  fromBody: "hook",
  toBody: "load",
  ...keys,
});
const loaded = (mass) =>
  worldOf(hook("hook", [0, 5, 0]), {
    name: "load",
    shape: sphere(0.1),
    position: [0, 2.9, 0],
    mass,
  });

test.each(["rope", "chain"])("a slack %s starts as a catenary, and stays so", (type) => {
  // y = a cosh(x / a) with a = 2, from x = -2 to 2.
  const [length, sag] = [4 * Math.sinh(1), 2 * (Math.cosh(1) - 1)];
  const world = new World({
    solver: "exact",
    bodies: [hook("a", [-2, 5, 0]), hook("b", [2, 5, 0])],
  });
  const line = addRig(world, {
    type,
    name: "line",
    from: [-2, 5, 0],
    to: [2, 5, 0],
    fromBody: "a",
    toBody: "b",
    length,
    links: 21,
  });
  expect(line.body("link_10").position).toEqual(near([0, 5 - sag, 0], 2));
  run(world, 4);
  const weight = G * sum(line.bodies.map(({ mass }) => mass));
  const [level, upward] = line.joint("joint_0").force;
  expect([upward / (weight / 2), -level / ((2 * weight) / length)]).toEqual(near([1, 1], 1));
  expect(distance(line.body("link_10").position, [0, 5 - sag, 0])).toBeLessThan(0.02);
  expect(line.body("link_10").asleep).toBe(true);
});

test.each([
  [[3, 2, 1], 6],
  [[1, -4, 0], 5],
  [[0.5, 0, 0], 8],
  [[0, 0, -3], 3.001],
])("links of equal length reach %j with %f m", (to, length) => {
  const { joints } = rigParts({
    type: "rope",
    name: "line",
    from: [0, 0, 0],
    to,
    length,
    links: 30,
    fromBody: "a",
    toBody: "b",
  });
  const points = joints.map(({ anchor }) => anchor);
  expect(points.at(-1)).toEqual(near(to, 4));
  expect(points.slice(1).map((point, i) => distance(point, points[i]))).toEqual(
    near(Array(30).fill(length / 30), 6),
  );
});

test.each([
  ["rope", 5],
  ["rope", 80],
  ["chain", 500],
])("a %s holds %i kg with little stretch, and swings it as a pendulum", (type, mass) => {
  const world = loaded(mass);
  addRig(world, hanging(type, { radius: 0.015 }));
  const load = world.body("load");
  load.velocity = [0.8, 0, 0];
  const path = run(world, 4, () => load.position);
  expect(Math.max(...path.map((point) => distance(point, [0, 5, 0])))).toBeLessThan(2.1 * 1.02);
  const period = path.findIndex(([x], i) => i > 100 && x > 0) / 60;
  expect(period / (2 * Math.PI * Math.sqrt(2.1 / G))).toBeCloseTo(1, 1);
});

test.each([
  [10, false],
  [30, true],
])("with %i kg on a rope that bears 200 N, it snaps: %s", (mass, snaps) => {
  const world = loaded(mass);
  addRig(world, hanging("rope", { breakForce: 200 }));
  run(world, 1.5);
  expect(world.body("load").position[1] < 0).toBe(snaps);
});

test.each(["rope", "chain"])("a loose %s falls in a heap and sleeps", (type) => {
  const world = worldOf(floor());
  const line = addRig(world, { type, name: "line", from: [0, 0.5, 0], to: [1, 3, 0.3] });
  run(world, 8);
  for (const { position, asleep } of line.bodies) {
    expect(position[1]).toBeGreaterThan(0.015);
    expect(position[1]).toBeLessThan(0.3);
    expect(asleep).toBe(true);
  }
});

test("with the exact solver, the links alone hold 900 times their mass", () => {
  const load = { name: "load", shape: sphere(0.1), position: [0, 2.9, 0], mass: 80 };
  const world = new World({ solver: "exact", bodies: [hook("hook", [0, 5, 0]), load] });
  const line = addRig(world, hanging("rope", { radius: 0.015, tether: false }));
  expect(Math.min(...run(world, 2, () => world.body("load").position[1]))).toBeCloseTo(2.9, 2);
  expect(line.joint("joint_13").force[1] / (80 * G)).toBeCloseTo(1, 2);
});

test.each([0, 0.5, 1])("cut at %f, it lets its load fall freely", (at) => {
  const world = loaded(50);
  const line = addRig(world, hanging("rope"));
  run(world, 2);
  line.cut(at);
  run(world, 0.5);
  expect(world.body("load").velocity[1]).toBeCloseTo(-G / 2, 1);
});

test.each([0, 0.5, 1])("a chain that is cut at %f lets a light load fall at once", (at) => {
  const world = loaded(0.2);
  const line = addRig(world, hanging("chain", { damping: 0 }));
  run(world, 1);
  const count = line.joints.length;
  line.cut(at);
  run(world, 0.5);
  expect(world.body("load").velocity[1]).toBeCloseTo(-G / 2, 1);
  expect(world.joints).toHaveLength(count - 2);
});

test("a chain that snaps under its own weight comes unhooked", () => {
  const world = loaded(0.2);
  addRig(world, hanging("chain", { mass: 10, breakForce: 80 }));
  run(world, 1.5);
  expect(world.body("load").position[1]).toBeLessThan(0);
});
