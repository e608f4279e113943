import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { box, cone, crate, expectNear, G, length, record, run, sphere } from "../world/kit.ts";
import { sub, ZERO } from "../world/kit.ts";
import { crush, heightsOf, insideOut, MESHES, onGround, pointsOf, press } from "./solids.ts";
import { runUntilAsleep, shownVolume, softIn } from "./solids.ts";

const CUBE = { type: "jelly", shape: box(0.4), resolution: 4, position: [0, 0.202, 0] };

describe("jelly that is dropped", () => {
  test.each([
    ["a sphere", { shape: sphere(0.2), resolution: 6 }, 0.4],
    ["a small cone", { shape: cone(0.05, 0.1), resolution: 5 }, 0.1],
    ["a very soft cube", { shape: box(0.4), youngsModulus: 8e3, resolution: 4 }, 0.4],
    ["a ring, wound inside out", { mesh: insideOut(MESHES.ring), resolution: 9 }, 0.56],
    ["a die that is askew to the lattice", { mesh: MESHES.die, resolution: 6 }, 0.4],
  ])("sleeps on its shown surface with its volume: %s", (_, keys, size) => {
    const made = onGround({ type: "jelly", position: [0, 0.6 * size, 0], ...keys });
    const { soft } = made;
    const before = [soft.volume, shownVolume(soft)];
    runUntilAsleep(made, 8);
    expect(soft.asleep).toBe(true);
    expectNear([soft.volume / before[0], shownVolume(soft) / before[1]], [1, 1], 0.02);
    expect(soft.mass / (1000 * before[1])).toBeCloseTo(1, 3);
    expect(Math.abs(heightsOf(soft.mesh.positions).low)).toBeLessThan(0.015 * size);
  });
});

describe("a jelly's lattice", () => {
  test("carries the given vertices in their order, and leaves a hole open", () => {
    const { soft, world } = softIn({ type: "jelly", mesh: MESHES.ring, resolution: 9 });
    const { positions, uvs } = MESHES.ring;
    expectNear([...soft.mesh.positions.subarray(0, positions.length)], [...positions], 1e-6);
    expect(soft.mesh.description.uvs.slice(0, uvs.length)).toEqual(uvs);
    expect(world.raycastSoft({ origin: [0.01, 1, 0], direction: [0, -1, 0] })).toBeFalsy();
    const fromCore = pointsOf(soft.positions).map(([x, y, z]) =>
      Math.hypot(Math.hypot(x, z) - 0.2, y),
    );
    expect(Math.max(...fromCore)).toBeLessThan(0.08 * 1.1);
  });
});

describe("jelly in physical units", () => {
  test.each([30, 240])("hangs longer by ρ g L² / 2E at %i Hz", (rate) => {
    const bar = { type: "jelly", shape: box(0.1, 1, 0.1), resolution: 20, youngsModulus: 2e5 };
    const { world, soft } = softIn({ ...bar, damping: 10, pins: [{ select: "top" }] }, { rate });
    run(world, 1);
    const longer = -heightsOf(soft.positions).low - 0.5;
    expect(Math.abs(longer / ((1000 * G) / (2 * 2e5)) - 1)).toBeLessThan(0.1);
  });

  test("that is stuck to the floor sways as a layer in shear does, at c / 4H", () => {
    const layer = { type: "jelly", shape: box(1.6, 0.2, 0.2), resolution: 24, youngsModulus: 3e3 };
    const { world, soft } = softIn(
      { ...layer, damping: 0, velocity: [0.05, 0, 0], pins: [{ select: "bottom" }] },
      { gravity: ZERO, rate: 120 },
    );
    const swayed = record(world, 0.6, () => soft.centerOfMass[0]);
    const halfPeriod = swayed.findIndex((x) => x < 0) / 120;
    expect(Math.abs(1 / (2 * halfPeriod) / (Math.sqrt(1e3 / 1000) / (4 * 0.2)) - 1)).toBeLessThan(
      0.1,
    );
  });

  test("gives by F L / EA under a crate, and both sleep", () => {
    const load = crate({
      shape: box(0.6, 0.2, 0.6),
      mass: 100,
      position: [0, 0.51, 0],
      linearDamping: 5,
    });
    const made = onGround({ ...CUBE, density: 100, youngsModulus: 1e5 }, load);
    runUntilAsleep(made, 6);
    const { low, high } = heightsOf(made.soft.positions);
    expect([made.soft.asleep, made.world.body("crate").asleep]).toEqual([true, true]);
    expect(Math.abs((0.4 - high + low) / ((103.2 * G * 0.4) / (1e5 * 0.16)) - 1)).toBeLessThan(0.2);
  });
});

describe("jelly recovers", () => {
  function expectCube({ world, soft }, before) {
    run(world, 2.5);
    const [then, now] = [before, soft.positions].map(pointsOf);
    const changes = now.flatMap((a, i) =>
      now.map((b, j) => length(sub(a, b)) - length(sub(then[i], then[j]))),
    );
    expect(Math.max(...changes.map(Math.abs))).toBeLessThan(0.03);
    expect(shownVolume(soft) / 0.4 ** 3).toBeCloseTo(1, 1);
  }

  test("from being crushed to a twentieth between two bodies", () => {
    const made = onGround(CUBE, press(0.41));
    const before = made.soft.positions;
    expect(crush(made, 0.02)).toBeLessThan(0.025);
    expectCube(made, before);
  });

  test("from lying wholly in one plane", () => {
    const made = softIn(CUBE, { gravity: ZERO });
    const before = made.soft.positions;
    made.soft.positions = before.map((x, i) => (i % 3 === 1 ? 0 : x));
    expectCube(made, before);
  });
});

test("no stiffness, size or step makes jelly explode", () => {
  const power = (min, max) => fc.integer({ min, max }).map((exponent) => 10 ** exponent);
  fc.assert(
    fc.property(
      power(0, 13),
      power(-2, 1),
      fc.constantFrom(10, 60, 500),
      (youngsModulus, size, rate) => {
        const cube = { ...CUBE, shape: box(size), resolution: 3, position: [0, 0.51 * size, 0] };
        const floor = { type: "static", shape: { type: "plane" } };
        const { world, soft } = softIn(
          { ...cube, youngsModulus, velocity: [1, -5, 0] },
          { rate, bodies: [floor] },
        );
        run(world, 0.3);
        expect(Math.max(...soft.velocities.map(Math.abs))).toBeLessThan(30);
      },
    ),
    { seed: 9, numRuns: 8 },
  );
});

test.each([
  CUBE,
  { type: "balloon", shape: sphere(0.2), resolution: 4, position: [0, 0.21, 0] },
  { type: "strand", from: [0, 0.01, 0], to: [1, 0.5, 0] },
])("a snapshot of a $type goes on to the bit", (definition) => {
  const { world } = onGround(definition);
  run(world, 0.1);
  const copy = new World();
  copy.restore(world.snapshot());
  for (const each of [world, copy]) run(each, 0.1);
  expect(copy.hash()).toBe(world.hash());
});
