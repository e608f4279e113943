import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { countCrossings } from "./crossings.ts";
import { G, mean, unevenMesh } from "./sheets.ts";

const FLOOR = { type: "static", shape: { type: "plane" } };
const ball = (radius, y) => ({
  type: "static",
  shape: { type: "sphere", radius },
  position: [0, y, 0],
});
const tilt = (angle) => [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)];
const lying = (side, cells, keys) => ({
  type: "cloth",
  size: [side, side],
  segments: [cells, cells],
  plane: "xz",
  ...keys,
});
const fixed = { pins: [{ select: "all" }] };

function scene(bodies, definitions, keys = {}) {
  const world = new World({ bodies, ...keys });
  const softs = definitions.map((definition) => addSoftBody(world, definition));
  const run = (seconds) => {
    for (let left = seconds * world.rate; left > 0 && softs.some((soft) => !soft.asleep); left--)
      world.step();
  };
  const crossings = () =>
    countCrossings(
      ...world.softBodies.map(({ mesh }) => ({
        positions: mesh.positions,
        indices: mesh.description.indices,
      })),
    );
  return { world, softs, run, crossings };
}

/** The copy has found no contacts yet, and must step alike. */
function stepBesideCopy(world) {
  const other = new World();
  other.restore(world.snapshot());
  for (const each of [world, other]) each.step();
  expect(other.hash()).toBe(world.hash());
}

test("the crossing test tells a pierced triangle from one that is missed by a hair or shares a corner", () => {
  const flat = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 2] };
  const spike = (tip) => ({ positions: [...tip, 0.2, 0.3, 1, 0.3, 0.2, 1], indices: [0, 1, 2] });
  expect(countCrossings(flat, spike([0.2, 0.2, -1e-300]))).toBe(1);
  expect(countCrossings(flat, spike([0.2, 0.2, 1e-300]))).toBe(0);
  expect(countCrossings(flat, spike([0, 0, 0]))).toBe(0);
});

describe("cloth against itself", () => {
  const falling = { type: "cloth", position: [0, 0.6, 0], rotation: tilt(0.05) };
  const strip = { ...falling, size: [0.3, 1], segments: [6, 20] };

  test.each([
    ["dropped on a sphere", [FLOOR, ball(0.2, 0.4)], lying(1, 15, { position: [0, 0.7, 0] })],
    ["folding on the floor", [FLOOR], strip],
    ["of uneven triangles", [FLOOR], { ...falling, mesh: unevenMesh([0.3, 1], [6, 20]) }],
  ])("a sheet %s ends with no crossings, asleep", (_, bodies, definition) => {
    const { softs, run, crossings } = scene(bodies, [definition]);
    run(15);
    expect(crossings()).toBe(0);
    expect(softs[0].asleep).toBe(true);
  });

  test("a heap of many layers sleeps on the floor, not in it", () => {
    const sheet = { ...falling, size: [0.5, 1], segments: [15, 31], thickness: 0.008 };
    const { softs, run, crossings } = scene([FLOOR], [sheet]);
    run(10);
    expect([crossings(), softs[0].asleep]).toEqual([0, true]);
    const lowest = Math.min(...softs[0].positions.filter((_, i) => i % 3 === 1));
    expect(lowest).toBeGreaterThan(0.003);
  });

  test("a heap steps alike whether or not its world has just found its contacts", () => {
    const { world, softs, run } = scene([FLOOR], [strip]);
    run(0.4);
    for (let step = 0; step < 12; step++) {
      if (step % 3 === 1) softs[0].applyImpulse([0.01, 0, 0.01]);
      stepBesideCopy(world);
    }
  });

  test("so does a large sheet that is thrown down hard, where only some folds are repaired", () => {
    const thrown = { ...falling, size: [0.5, 1], segments: [16, 32], velocity: [0, -6, 0] };
    const { world, crossings } = scene([FLOOR], [thrown]);
    for (let step = 0; step < 20; step++) {
      stepBesideCopy(world);
      expect(crossings()).toBe(0);
    }
  });

  test("without self-collision, the folding sheet does cross", () => {
    const { run, crossings } = scene([FLOOR], [{ ...strip, selfCollision: false }]);
    run(1);
    expect(crossings()).toBeGreaterThan(0);
  });

  test("no step of a sheet thrown at the floor ends crossed", () => {
    const throws = fc.record({
      speed: fc.integer({ min: 0, max: 12 }),
      rate: fc.constantFrom(30, 60, 120),
      material: fc.constantFrom("silk", "cotton", "denim", "rubber"),
    });
    const staysUncrossed = ({ speed, rate, material }) => {
      const thrown = { ...strip, segments: [4, 12], material, velocity: [0, -speed, 0] };
      const { world, crossings } = scene([FLOOR], [thrown], { rate });
      for (let step = 0; step < rate / 2; step++) {
        world.step();
        expect(crossings()).toBe(0);
      }
    };
    fc.assert(fc.property(throws, staysUncrossed), { seed: 1, numRuns: 6 });
  });
});

describe("soft bodies against each other", () => {
  const table = lying(2, 4, { ...fixed, thickness: 0.01 });
  const patch = (keys) => lying(0.3, 3, { position: [0.13, 0.2, 0.07], thickness: 0.02, ...keys });

  test("cloth lies half of each thickness above cloth, sleeps, and falls when that is removed", () => {
    const { world, softs, run } = scene([], [table, patch()]);
    run(3);
    expect(softs[1].centerOfMass[1]).toBeCloseTo(0.015, 3);
    expect(softs[1].asleep).toBe(true);
    world.remove(softs[0]);
    for (let step = 0; step < 30; step++) world.step();
    expect(softs[1].centerOfMass[1]).toBeLessThan(-0.1);
  });

  test("cloth slides over cloth for v²/2μg", () => {
    const sliding = {
      position: [-0.5, 0.015, 0.07],
      velocity: [2, 0, 0],
      airDensity: 0,
      friction: 0.2,
    };
    const { softs, run } = scene([], [{ ...table, friction: 0.8 }, patch(sliding)]);
    run(2);
    expect(softs[1].centerOfMass[0] + 0.5).toBeCloseTo(4 / (2 * 0.4 * G), 1);
  });

  test("an ignored layer is fallen through", () => {
    const { softs, run } = scene([], [{ ...table, layer: "table" }, patch({ ignore: ["table"] })]);
    run(1);
    expect(softs[1].centerOfMass[1]).toBeLessThan(-0.1);
  });

  const cube = {
    shape: { type: "box", size: [0.2, 0.2, 0.2] },
    resolution: 2,
    position: [0.1, 0.3, 0.1],
  };
  test.each([
    [{ type: "jelly", ...cube }],
    [
      {
        type: "balloon",
        shape: { type: "sphere", radius: 0.1 },
        resolution: 6,
        position: [0.1, 0.3, 0.1],
      },
    ],
    [{ type: "strand", from: [-0.2, 0.3, 0.1], to: [0.2, 0.3, 0.15], segments: 8 }],
  ])("$type wakes the cloth that it lands on, and stays above it", (definition) => {
    const { world, softs, run } = scene([FLOOR], [lying(1, 6, { position: [0, 0.01, 0] })]);
    const [rug] = softs;
    run(2);
    expect(rug.asleep).toBe(true);
    const soft = addSoftBody(world, definition);
    let hasWoken = false;
    for (let step = 0; step < 60; step++) {
      world.step();
      hasWoken ||= !rug.asleep;
    }
    expect(hasWoken).toBe(true);
    const lowest = Math.min(...soft.positions.filter((_, i) => i % 3 === 1));
    expect(lowest).toBeGreaterThan(rug.centerOfMass[1] + 0.004);
  });

  test("a rope hangs over a taut one", () => {
    const line = { type: "strand", from: [-0.5, 0, 0], to: [0.5, 0, 0], segments: 7, ...fixed };
    const rope = { type: "strand", from: [0, 0.1, -0.4], to: [0, 0.1, 0.4], segments: 15 };
    const { softs, run } = scene([], [line, rope]);
    run(1);
    expect(softs[1].centerOfMass[1]).toBeGreaterThan(-0.25);
  });

  test("sheets that start crossed gain no more speed than their fall gives", () => {
    const sheets = [0, 0.7].map((angle) =>
      lying(0.5, 6, { position: [angle / 50, 0.3, angle / 20], rotation: tilt(angle) }),
    );
    const { world, softs, crossings } = scene([FLOOR], sheets);
    expect(crossings()).toBeGreaterThan(0);
    for (let step = 0; step < 60; step++) {
      world.step();
      for (const { velocities } of softs) {
        const meanSquare = (3 * velocities.reduce((sum, v) => sum + v * v, 0)) / velocities.length;
        expect(meanSquare).toBeLessThan(2 * G * 0.3);
      }
    }
  });
});

test("a heavy ball that falls on a heap is not thrown back, and the heap does not burst", () => {
  const shape = { type: "sphere", radius: 0.15 };
  const heap = { type: "cloth", segments: [24, 24], size: [0.6, 0.6], position: [0, 0.35, 0] };
  for (const material of ["rubber", "leather"]) {
    for (const aside of [0, 0.02, 0.045]) {
      const heavy = { shape, mass: 5, position: [0, 1.4 + 4 * aside, aside] };
      const { world, softs } = scene([FLOOR, heavy], [{ ...heap, material, rotation: tilt(0.1) }]);
      const landing = Math.sqrt(2 * G * heavy.position[1]);
      for (let step = 0; step < 55; step++) {
        world.step();
        expect(world.bodies[1].velocity[1]).toBeLessThan(landing / 2);
        expect(Math.sqrt(3 * mean(softs[0].velocities.map((v) => v * v)))).toBeLessThan(landing);
      }
    }
  }
});
