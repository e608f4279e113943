import fc from "fast-check";
import { expect, test } from "vitest";
import { addSoftBody } from "../../src/soft/index.ts";
import {
  add,
  ball,
  box,
  boxHull,
  capsule,
  compound,
  cone,
  cylinder,
  expectNear,
  G,
  ground,
  length,
  make,
  momentum,
  periodOf,
  record,
  run,
  scale,
  sphere,
  turn,
  Y,
  Z,
  ZERO,
} from "../world/kit.ts";
import { cargo, HAMMOCK, heightsOf, settle, sheetAmong } from "./obstacles.ts";

const FINE = { segments: [24, 18] };
const CORNERS = { pins: [{ select: "corners" }] };

test.each([
  [1, {}],
  [80, {}],
  [40, FINE],
  [80, { ...FINE, ...CORNERS }],
  [20, { segments: [32, 32] }],
])("a hammock holds a crate of %d kg, and both go to sleep: %j", (mass, keys) => {
  const { world, cloth, crate } = sheetAmong([cargo(mass)], { ...HAMMOCK, ...keys });
  const empty = sheetAmong([], { ...HAMMOCK, ...keys });
  run(empty.world, 0.5);
  settle(world, cloth, 5);
  expect([cloth.asleep, crate.asleep]).toEqual([true, true]);
  const bottom = crate.position[1] - 0.2;
  expect(bottom).toBeLessThan(Math.min(...heightsOf(empty.cloth)));
  expect(bottom).toBeGreaterThan(0.85);
  const under = world.raycastSoft({ origin: crate.position, direction: [0, -1, 0] });
  expectNear(under.distance, 0.205, 0.003);
});

test.each([
  ["a crate that is dropped askew", { position: [0.23, 1.5, 0.06], rotation: turn(Y, 0.4) }],
  ["a ball", { shape: sphere(0.2) }],
])("%s of 40 kg comes to rest in a hammock", (_, keys) => {
  const { world, cloth, crate } = sheetAmong([{ ...cargo(40), ...keys }], { ...HAMMOCK, ...FINE });
  settle(world, cloth, 6);
  expect(crate.asleep).toBe(true);
  expect(crate.position[1]).toBeGreaterThan(1);
});

test.each([3, 10])("a ball of %d kg goes to sleep in a coarse net", (mass) => {
  const load = { ...cargo(mass), shape: sphere(0.15), position: [0.1, 1.25, 0.02] };
  const net = { ...HAMMOCK, size: [1.6, 1.6], segments: [14, 14], pins: [{ select: "border" }] };
  const { world, cloth, crate } = sheetAmong([load], net);
  settle(world, cloth, 4);
  expect(crate.asleep).toBe(true);
});

test("40 kg stays stacked on 2 kg in a hammock, and both go to sleep", () => {
  const heavy = { name: "top", shape: box(0.3), position: [0, 1.58, 0], mass: 40 };
  const { world, cloth, crate, top } = sheetAmong([cargo(2), heavy], HAMMOCK);
  settle(world, cloth, 5);
  expect([crate.asleep, top.asleep]).toEqual([true, true]);
  expect(crate.position[1]).toBeGreaterThan(1);
  expectNear(top.position, add(crate.position, [0, 0.35, 0]), 0.02);
});

test.each([
  { type: "jelly", shape: box(0.25), resolution: 2 },
  { type: "balloon", shape: sphere(0.125), resolution: 4, mass: 5, pressure: 5000 },
])("a heavy $type comes to rest on top of a hammock", (keys) => {
  const { world, cloth } = sheetAmong([], HAMMOCK);
  const load = addSoftBody(world, { ...keys, position: [0.03, 1.2, 0.02] });
  settle(world, load, 3);
  expect([cloth.asleep, load.asleep]).toEqual([true, true]);
  // Tethers keep 2 m of cloth within a few centimetres of the line between its ends.
  expectNear(load.centerOfMass, [0.03, 1.06, 0.02], 0.06);
});

function slung(mass, postMass) {
  const post = (name, x) => ({
    name,
    shape: box(0.06, 0.06, 1.3),
    position: [x, 1, 0],
    mass: postMass,
  });
  const names = ["left", "right"];
  const joints = names.map((name) => ({ name, type: "fixed", bodies: ["floor", name] }));
  const pins = names.map((name) => ({ select: name, body: name }));
  const bodies = [ground(), post("left", -1.03), post("right", 1.03), cargo(mass)];
  return sheetAmong(bodies, { ...HAMMOCK, pins }, { joints });
}

test.each([
  [5, 2],
  [60, 10],
  [40, 1],
])("the posts bear the weight of %d kg in a hammock", (mass, postMass) => {
  const { world, cloth } = slung(mass, postMass);
  run(world, 3);
  const loads = record(world, 1, () => add(...world.joints.map((joint) => joint.force)));
  const weight = (mass + cloth.mass + 2 * postMass) * G;
  expectNear(scale(loads.reduce(add), 1 / loads.length), [0, weight, 0], 0.01 * weight);
});

test("a hammock, its light posts and its load sleep and wake together", () => {
  const { world, cloth, crate, left, right } = slung(40, 1);
  const states = () => new Set([cloth, crate, left, right].map((each) => each.asleep));
  for (let i = 0; i < 720 && !cloth.asleep; i++) {
    world.step();
    expect(states().size).toBe(1);
  }
  expect(states()).toEqual(new Set([true]));
  const height = crate.position[1];
  left.applyImpulse([0, 1e-3, 0]);
  run(world, 0.2, () => expect(states()).toEqual(new Set([false])));
  expectNear(crate.position[1], height, 1e-3);
});

test("a sleeping crate falls when its hammock is taken away", () => {
  const { world, cloth, crate } = sheetAmong([cargo(1)], HAMMOCK);
  settle(world, cloth, 10);
  expect(crate.asleep).toBe(true);
  world.remove(cloth);
  run(world, 0.2);
  expect(crate.velocity[1]).toBeCloseTo(-0.2 * G, 3);
});

test("a body of any shape and a free sheet keep their momentum", () => {
  const dumbbell = compound({ shape: sphere(0.1) }, { shape: box(0.1), position: [0.2, 0, 0] });
  const shapes = [sphere(0.1), box(0.2), capsule(0.05, 0.3), cylinder(0.1, 0.2), cone(0.1, 0.3)];
  const cases = fc.record({
    shape: fc.constantFrom(...shapes, boxHull(0.2), dumbbell),
    mass: fc.constantFrom(0.01, 0.2, 5, 100),
    speed: fc.integer({ min: 2, max: 12 }),
    lean: fc.integer({ min: 0, max: 6 }),
  });
  fc.assert(
    fc.property(cases, ({ shape, mass, speed, lean }) => {
      const velocity = [0.1 * speed, -speed, 0];
      const thrown = ball({
        shape,
        mass,
        velocity,
        position: [0, 0.4, 0],
        rotation: turn(Z, lean),
      });
      const made = sheetAmong([thrown], {}, { gravity: ZERO });
      run(made.world, 0.4);
      const taken = scale(made.cloth.velocity, made.cloth.mass);
      const reduced = 1 / (1 / mass + 1 / made.cloth.mass);
      expect(length(taken)).toBeGreaterThan(0.5 * reduced * speed);
      const slack = 0.01 * reduced * speed + 1e-5 * mass * speed;
      expectNear(add(momentum([made.ball]), taken), scale(velocity, mass), slack);
    }),
    { seed: 9, numRuns: 14 },
  );
});

test("so do a ball and a fine sheet that is still rippling when the ball comes near", () => {
  const thrown = ball({
    shape: sphere(0.02),
    mass: 0.01,
    position: [0, 0.3, 0],
    velocity: [0, -2, 0],
  });
  const fine = { size: [0.1, 0.1], segments: [20, 20], thickness: 0.002 };
  const made = sheetAmong([thrown], fine, { gravity: ZERO });
  for (const side of [1, -1]) made.cloth.applyImpulse([0, side * 1e-4, 0], [0.04 * side, 0, 0.03]);
  run(made.world, 0.3);
  const taken = scale(made.cloth.velocity, made.cloth.mass);
  expect(taken[1]).toBeLessThan(-0.001);
  expectNear(add(momentum([made.ball]), taken), [0, -0.02, 0], 2e-4);
});

test.each([1, 80])("a crate of %d kg lies on a rug, a thickness above the floor", (mass) => {
  const crate = { ...cargo(mass), position: [0.03, 0.3, 0] };
  const made = sheetAmong([ground(), crate], { position: [0, 0.005, 0] });
  run(made.world, 2);
  expect([made.cloth.asleep, made.crate.asleep]).toEqual([true, true]);
  expectNear(made.crate.position[1], 0.21, 0.001);
});

test("a crate slides down a pinned rug at g (sin θ − μ cos θ)", () => {
  const [angle, friction] = [0.4, 0.1];
  const above = (height) => ({
    position: [-height * Math.sin(angle), height * Math.cos(angle), 0],
    rotation: turn(Z, angle),
    friction,
  });
  const { world, crate } = sheetAmong(
    [ground(above(0)), { ...cargo(10), shape: box(0.3, 0.1, 0.3), ...above(0.06) }],
    { size: [3, 1], segments: [18, 6], pins: [{ select: "border" }], ...above(0.005) },
  );
  run(world, 0.8);
  const speed = 0.8 * G * (Math.sin(angle) - friction * Math.cos(angle));
  expectNear(length(crate.velocity), speed, 0.03 * speed);
});

test.each([
  [0.5, 0, 0],
  [0, 1, 27 / 32],
])(
  "jelly lands on a light tray, on ground of friction %d, and leaves it there",
  (friction, speed, shared) => {
    const tray = { name: "tray", shape: box(0.8, 0.05, 0.8), position: [0, 0.025, 0], mass: 5 };
    const made = make([ground({ friction }), tray]);
    const cube = { shape: box(0.3), resolution: 3, position: [0, 0.3, 0], velocity: [speed, 0, 0] };
    const jelly = addSoftBody(made.world, { type: "jelly", ...cube, airDensity: 0 });
    run(made.world, 2.5, () => expectNear(made.tray.position[1], 0.025, 0.003));
    expectNear(jelly.velocity, [shared, 0, 0], 0.02);
  },
);

test("a sheet that rips lets a fast ball through, and its scraps do not brake it", () => {
  const shot = ball({
    shape: sphere(0.12),
    mass: 2,
    position: [0.02, 0.2, 0],
    velocity: [0, -25, 0],
  });
  const keys = { segments: [10, 10], tear: 0.1, pins: [{ select: "border" }] };
  const made = sheetAmong([shot], keys, { gravity: ZERO });
  run(made.world, 0.3);
  // At their limit its threads hold 50 J, of the ball's 625. Rips come late, by a step or two.
  const [, speed] = made.ball.velocity;
  expect(speed).toBeLessThan(-12.5);
  run(made.world, 0.3);
  expectNear(made.ball.velocity[1], speed, 0.1);
});

test.each(["body", "jelly"])("a heavy %s sweeps a light curtain aside, and goes on", (kind) => {
  const thrown = {
    shape: box(0.2),
    mass: 8,
    gravityScale: 0,
    position: [0, -0.2, -0.2],
    velocity: [0, 0, 2],
  };
  const { world, cloth } = sheetAmong([], { plane: "xy", pins: [{ select: "top" }] });
  const body =
    kind === "body"
      ? world.addBody(thrown)
      : addSoftBody(world, { type: "jelly", resolution: 2, ...thrown });
  run(world, 0.8);
  // It need do no more than bring the curtain to twice its own speed, and lift it by its length.
  const spent = cloth.mass * (4 ** 2 / 2 + G);
  expect(body.velocity[2]).toBeGreaterThan(Math.sqrt(2 ** 2 - (2 * spent) / 8));
});

test("a tablecloth that is drawn slowly takes a dish along, and one that is whipped away does not", () => {
  const [slow, fast] = [0.2, 8].map((speed) => {
    const hand = { name: "hand", type: "kinematic", shape: sphere(0.01), position: [2, 1, 0] };
    const dish = { name: "dish", shape: box(0.2, 0.04, 0.2), position: [0, 0.03, 0], mass: 1 };
    const keys = {
      position: [0, 0.005, 0],
      friction: 0.2,
      pins: [{ select: "right", body: "hand" }],
    };
    const made = sheetAmong([ground(), hand, dish], keys);
    run(made.world, 0.2);
    made.hand.velocity = [speed, 0, 0];
    run(made.world, 1);
    return made.dish.position[0];
  });
  expectNear(slow, 0.2, 0.02);
  expectNear(fast, 0, 0.05);
});

test.each([1, 100])("a weight of %d kg on a thread swings with the period 2π√(L/g)", (mass) => {
  const end = [Math.sin(0.1), -Math.cos(0.1), 0];
  const made = make([ball({ shape: sphere(0.02), mass, position: end })]);
  addSoftBody(made.world, {
    type: "strand",
    from: ZERO,
    to: end,
    segments: 8,
    radius: 0.001,
    youngsModulus: 2e11,
    bend: 0,
    pins: [{ select: "start" }, { select: "end", body: "ball" }],
  });
  const places = record(made.world, 4, () => made.ball.position);
  expectNear(periodOf(places.map(([x]) => x)), 2 * Math.PI * Math.sqrt(1 / G), 0.02);
  // Let go at its unstretched length, it bobs by mg/EA about mg/EA.
  const stretch = (mass * G) / (2e11 * Math.PI * 0.001 ** 2);
  for (const place of places) expectNear(length(place), 1 + stretch, stretch + 0.005);
  expect(Math.max(...places.slice(-70).map(([x]) => Math.abs(x)))).toBeLessThanOrEqual(end[0]);
});

test("a checkpoint repeats a loaded hammock to the bit", () => {
  const { world } = slung(20, 10);
  run(world, 0.3);
  const checkpoint = world.checkpoint();
  run(world, 0.3);
  const hash = world.hash();
  world.rewind(checkpoint);
  run(world, 0.3);
  expect(world.hash()).toBe(hash);
});
