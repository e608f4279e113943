import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  ball,
  box,
  boxHull,
  boxMesh,
  capsule,
  compound,
  cone,
  cylinder,
  expectNear,
  G,
  ground,
  length,
  run,
  sphere,
  terrain,
  turn,
  X,
  Z,
  ZERO,
} from "../world/kit.ts";
import { heightsOf, pointsOf, samplesOf, settle, sheetAmong } from "./obstacles.ts";

const fixed = (shape, keys) => ({ name: "thing", type: "static", shape, ...keys });

/** Each has a level top at y = 0, and is 2 mm thick if it has a thickness. */
const SHEET_THIN = { position: [0, -0.001, 0] };
const FLOORS = {
  plane: ground(),
  box: fixed(box(9, 0.002, 9), SHEET_THIN),
  hull: fixed(boxHull(9, 0.002, 9), SHEET_THIN),
  cylinder: fixed(cylinder(5, 0.002), SHEET_THIN),
  cone: fixed(cone(5, 1), { position: [0, -0.5, 0], rotation: turn(X, Math.PI) }),
  mesh: fixed(boxMesh(9, 0.002, 9), SHEET_THIN),
  heightfield: fixed(terrain("heightfield", 9, 30)),
  compound: fixed(compound({ shape: box(9, 0.002, 9), position: [0, -1.001, 0] }), {
    position: [0, 1, 0],
  }),
};

describe.each(Object.entries(FLOORS))("on a %s", (_, floor) => {
  test("a sheet thrown down at 40 m/s rests at half its thickness, and sleeps", () => {
    const keys = { position: [0, 1, 0], velocity: [0, -40, 0], thickness: 0.006, segments: [4, 4] };
    const { world, cloth } = sheetAmong([floor], keys);
    settle(world, cloth, 2);
    expect(cloth.asleep).toBe(true);
    for (const height of heightsOf(cloth)) expect(height).toBeCloseTo(0.003, 4);
  });

  test("a sliding sheet stops after v²/2μg", () => {
    const keys = { position: [-1, 0.005, 0], velocity: [3, 0, 0], friction: 0.2, segments: [4, 4] };
    const { world, cloth } = sheetAmong([{ ...floor, friction: 0.8 }], keys);
    settle(world, cloth, 2);
    expectNear(cloth.centerOfMass, [-1 + 9 / (2 * 0.4 * G), 0.005, 0], 0.012);
  });
});

test("on a slope it sticks below the friction angle, and gains g (sin θ − μ cos θ) above it", () => {
  const cases = fc.record({
    friction: fc.double({ min: 0.1, max: 1, noNaN: true }),
    excess: fc.constantFrom(-0.2, -0.02, 0.03, 0.2),
    rate: fc.constantFrom(30, 60, 240),
  });
  fc.assert(
    fc.property(cases, ({ friction, excess, rate }) => {
      const angle = Math.max(0, Math.atan(friction) + excess);
      const rotation = turn(Z, angle);
      const position = [-0.005 * Math.sin(angle), 0.005 * Math.cos(angle), 0];
      const keys = { rotation, position, friction, segments: [3, 3] };
      const { world, cloth } = sheetAmong([ground({ rotation, friction })], keys, { rate });
      run(world, 1);
      const speed = Math.max(0, G * (Math.sin(angle) - friction * Math.cos(angle)));
      expectNear(length(cloth.velocity), speed, 0.01 * speed + 0.002);
      if (speed === 0) expectNear(cloth.centerOfMass, position, 1e-4);
    }),
    { seed: 9, numRuns: 16 },
  );
});

test("a conveyor carries it", () => {
  const belt = ground({ surfaceVelocity: [1, 0, 0] });
  const { world, cloth } = sheetAmong([belt], { position: [0, 0.005, 0], segments: [3, 3] });
  run(world, 1);
  expectNear(cloth.velocity, [1, 0, 0], 0.002);
});

test("it drapes over a ball at its thickness, and sleeps", () => {
  const keys = { position: [0, 0.52, 0], size: [0.8, 0.8], segments: [16, 16], damping: 6 };
  const { world, cloth } = sheetAmong([fixed(sphere(0.5))], keys);
  settle(world, cloth, 6);
  expect(cloth.asleep).toBe(true);
  expect(Math.min(...pointsOf(cloth).map(length))).toBeCloseTo(0.505, 4);
  expect(cloth.centerOfMass[1]).toBeLessThan(0.45);
});

const UPRIGHT_CUBE = [0.32506, 0, -0.32506, 0.88807];
const spike = (x, z) => (Math.hypot(x, z) < 0.01 ? 0 : -1);
const atTop = (depth, keys) => ({ position: [0.06, -depth, 0.03], ...keys });
const ALONG_Z = { rotation: turn(X, Math.PI / 2) };

test.each([
  ["a box's corner", box(0.2), atTop(0.1732, { rotation: UPRIGHT_CUBE })],
  ["a hull's corner", boxHull(0.2), atTop(0.1732, { rotation: UPRIGHT_CUBE })],
  ["a mesh's corner", boxMesh(0.2), atTop(0.1732, { rotation: UPRIGHT_CUBE })],
  ["a peak of a height field", terrain("heightfield", 0.2, 4, spike), atTop(0)],
  ["a cone's tip", cone(0.03, 1), atTop(0.5)],
  ["a marble", sphere(0.01), atTop(0.01)],
  ["the end of a stick", cylinder(0.004, 1), atTop(0.5)],
  ["a thin capsule", capsule(0.002, 3), atTop(0.002, ALONG_Z)],
  ["a thin cylinder", cylinder(0.002, 3), atTop(0.002, ALONG_Z)],
  ["a blade", box(0.002, 0.2, 3), atTop(0.1)],
])("%s does not pass between the particles of a coarse sheet", (_, shape, keys) => {
  const sheet = { position: [0, 0.1, 0], velocity: [0, -2, 0], segments: [4, 4], friction: 2 };
  const { world, cloth } = sheetAmong([fixed(shape, keys)], { ...sheet, damping: 4 });
  run(world, 1);
  const hit = world.raycastSoft({ origin: [0.06, 1, 0.03], direction: [0, -1, 0] });
  expect(cloth.centerOfMass[1]).toBeLessThan(-0.05);
  expect(hit.point[1]).toBeGreaterThan(0.003);
  expect(hit.point[1]).toBeLessThan(0.05);
});

const AIMS = [
  [0, 0],
  [0.03, 0.02],
  [0.06, 0.06],
  [0.2, -0.11],
  [-0.31, 0.27],
];

test.each([
  [0.02, 0.05, 50],
  [0.01, 0.03, 20],
  [0.02, 0.26, 30],
  [0.05, 1, 20],
  [0.11, 0.43, 30],
])(
  "a net stops a ball of %d m and %d kg at %d m/s, wherever it is aimed",
  (radius, mass, speed) => {
    for (const cells of [4, 8]) {
      for (const [x, z] of AIMS) {
        const velocity = [0, -speed, 0];
        const shot = ball({ shape: sphere(radius), mass, position: [x, 0.5, z], velocity });
        const net = { segments: [cells, cells], pins: [{ select: "border" }] };
        const made = sheetAmong([shot], net, { gravity: ZERO });
        run(made.world, 0.2);
        expect(made.ball.position[1]).toBeGreaterThan(0);
        expect(length(made.ball.velocity)).toBeLessThan(speed);
      }
    }
  },
);

test.each([
  ["capsule", capsule(0.06, 0.6)],
  ["hull", boxHull(0.1, 0.7, 0.1)],
])("a kicking %s carries cloth before it", (_, shape) => {
  const leg = { name: "leg", type: "kinematic", shape, position: [0.02, -0.1, -0.2] };
  const made = sheetAmong([leg], { plane: "xy", size: [1.2, 1.2] }, { gravity: ZERO });
  made.leg.velocity = [0, 0, 6];
  made.leg.angularVelocity = [-5, 0, 0];
  run(made.world, 0.2, () => {
    for (const origin of samplesOf(made.cloth).filter((_, i) => i % 7 === 0))
      expect(made.world.overlap({ shape: sphere(1e-4), position: origin })).toEqual([]);
  });
  expect(made.cloth.velocity[2]).toBeGreaterThan(4);
});

test("cloth that starts inside a solid comes out without being thrown", () => {
  const { world, cloth } = sheetAmong([ground()], { position: [0, -0.1, 0], segments: [3, 3] });
  run(world, 1, () => expect(cloth.centerOfMass[1]).toBeLessThan(0.01));
  expect(cloth.centerOfMass[1]).toBeCloseTo(0.005, 4);
});

test.each([
  ["a sensor", { sensor: true }, {}],
  ["a layer that it ignores", { layer: "props" }, { ignore: ["props"] }],
  ["a body that ignores its layer", { ignore: ["capes"] }, { layer: "capes" }],
])("it falls through %s", (_, body, keys) => {
  const slab = fixed(box(3, 0.2, 3), { position: [0, -0.5, 0], ...body });
  const { world, cloth } = sheetAmong([slab], { segments: [2, 2], ...keys });
  run(world, 1);
  expect(cloth.centerOfMass[1]).toBeCloseTo(-G / 2, 2);
});

test.each([
  ["removed", ({ world, thing }) => world.remove(thing)],
  ["moved away", ({ thing }) => (thing.position = [9, 0, 0])],
])("it wakes and falls when its table is %s", (_, act) => {
  const made = sheetAmong([fixed(box(2))], { position: [0, 1.005, 0], segments: [3, 3] });
  settle(made.world, made.cloth, 1);
  expect(made.cloth.asleep).toBe(true);
  act(made);
  run(made.world, 0.5);
  expect(made.cloth.centerOfMass[1]).toBeCloseTo(1.005 - G / 8, 1);
});

test("a sleeping sheet is lifted by a platform that starts to rise", () => {
  const lift = { name: "lift", type: "kinematic", shape: box(2) };
  const made = sheetAmong([lift], { position: [0, 1.005, 0], segments: [3, 3] });
  settle(made.world, made.cloth, 1);
  expect(made.cloth.asleep).toBe(true);
  made.lift.velocity = [0, 2, 0];
  run(made.world, 0.5);
  expect(made.cloth.centerOfMass[1]).toBeCloseTo(2.005, 3);
});
