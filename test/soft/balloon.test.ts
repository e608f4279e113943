import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  box,
  boxHull,
  boxMesh,
  capsule,
  cone,
  crate,
  cylinder,
  G,
  ground,
  record,
} from "../world/kit.ts";
import { cross, length, run, sphere, sub, ZERO } from "../world/kit.ts";
import { crush, heightsOf, insideOut, MESHES, onGround, press } from "./solids.ts";
import { pointsOf, runUntilAsleep, shownVolume, softIn } from "./solids.ts";

const BALL = { type: "balloon", shape: sphere(0.2), resolution: 6, position: [0, 0.205, 0] };

describe("a balloon", () => {
  test.each([
    [sphere(0.2), (4 / 3) * Math.PI * 0.008],
    [box(0.2, 0.3, 0.4), 0.024],
    [boxHull(0.2, 0.3, 0.4), 0.024],
    [capsule(0.1, 0.3), Math.PI * 0.01 * (0.3 + 0.4 / 3)],
    [cylinder(0.2, 0.3), Math.PI * 0.04 * 0.3],
    [cone(0.2, 0.3), Math.PI * 0.04 * 0.1],
  ])("starts with the volume of its shape: $type", (shape, volume) => {
    expect(softIn({ type: "balloon", shape }).soft.volume / volume).toBeCloseTo(1, 1);
  });

  test("faces outward in each piece, but keeps a hollow", () => {
    const { positions, indices } = boxMesh(1);
    const volumeWith = (move) => {
      const mesh = {
        positions: [...positions, ...positions.map(move)],
        indices: [...indices, ...indices.map((i) => i + 8).reverse()],
      };
      return softIn({ type: "balloon", mesh: insideOut(mesh), resolution: 3 }).soft.volume;
    };
    expect(volumeWith((x) => x + 2)).toBeCloseTo(2, 4);
    expect(volumeWith((x) => x / 2)).toBeCloseTo(1 - 1 / 8, 4);
  });

  test("that is round keeps its size and stays still, whatever its triangles", () => {
    const { world, soft } = softIn(
      { type: "balloon", mesh: insideOut(MESHES.globe) },
      { gravity: ZERO },
    );
    const before = shownVolume(soft);
    run(world, 1);
    expect(before).toBeGreaterThan(0);
    expect(shownVolume(soft) / before).toBeCloseTo(1, 2);
    expect(Math.max(...soft.velocities.map(Math.abs))).toBeLessThan(0.005);
  });

  test.each([
    ["a ball", BALL],
    ["a ring", { type: "balloon", mesh: MESHES.ring, pressure: 300, position: [0, 0.1, 0] }],
  ])("that is dropped sleeps on the floor: %s", (_, definition) => {
    const made = onGround({ ...definition, velocity: [0, -1, 0] });
    runUntilAsleep(made, 6);
    expect(made.soft.asleep).toBe(true);
    expect(Math.abs(heightsOf(made.soft.mesh.positions).low)).toBeLessThan(0.005);
  });

  test("rebounds with most of its speed", () => {
    const { world, soft } = onGround({ ...BALL, position: [0, 0.7, 0], airDensity: 0 });
    const speeds = record(world, 0.5, () => soft.velocity[1]);
    const restitution = -Math.max(...speeds) / Math.min(...speeds);
    expect(restitution).toBeGreaterThan(0.6);
    expect(restitution).toBeLessThan(0.95);
  });

  test.each([500, 2000])("at %i Pa bears a load on a patch of area F / p", (pressure) => {
    const mass = (pressure * 0.02) / G;
    const load = crate({
      shape: box(0.6, 0.1, 0.6),
      mass,
      position: [0, 0.46, 0],
      angularDamping: 1e4,
      linearDamping: 10,
    });
    const { world, soft } = onGround({ ...BALL, resolution: 10, pressure, airDensity: 0 }, load);
    const { volume } = soft;
    run(world, 1);
    const squeezed = (101_325 + pressure) * Math.max(1, volume / soft.volume) - 101_325;
    const patch = ((mass + soft.mass) * G) / squeezed;
    // Its rim lies between the last vertices that touch and the first that do not.
    const points = pointsOf(soft.mesh.positions);
    const { low } = heightsOf(soft.mesh.positions);
    let [least, most] = [0, 0];
    for (const triangle of pointsOf(soft.mesh.description.indices)) {
      const [a, b, c] = triangle.map((vertex) => points[vertex]);
      const area = length(cross(sub(b, a), sub(c, a))) / 2;
      const touching = [a, b, c].filter(([, y]) => y < low + 1e-4).length;
      least += touching === 3 ? area : 0;
      most += (area * touching) / 3;
    }
    expect(patch).toBeGreaterThan(least);
    expect(patch).toBeLessThan(most);
  });

  test("of helium rises at (ρ V − m) g / m", () => {
    const { world, soft } = softIn({
      ...BALL,
      density: 0.02,
      gasDensity: 0.17,
      pressure: 100,
      drag: 0,
      lift: 0,
    });
    const expected = ((1.2 * soft.volume - soft.mass) * G) / soft.mass;
    run(world, 0.2);
    expect(expected).toBeGreaterThan(0);
    expect(soft.velocity[1] / 0.2 / expected).toBeCloseTo(1, 1);
  });

  test("recovers from being crushed to a twentieth between two bodies", () => {
    const made = onGround(BALL, press(0.42));
    const before = made.soft.volume;
    expect(crush(made, 0.02)).toBeLessThan(0.025);
    run(made.world, 1);
    const { low, high } = heightsOf(made.soft.positions);
    expect(Math.abs(made.soft.volume / before - 1)).toBeLessThan(0.02);
    expect(Math.abs((high - low) / 0.4 - 1)).toBeLessThan(0.05);
  });

  test("does not explode at any pressure, stiffness, size or step", () => {
    const power = (min, max) => fc.integer({ min, max }).map((exponent) => 10 ** exponent);
    const keys = fc.record({
      pressure: power(0, 7),
      stretch: power(-2, 10),
      density: power(-3, 2),
    });
    fc.assert(
      fc.property(keys, power(-2, 1), fc.constantFrom(10, 60, 500), (chosen, radius, rate) => {
        const round = {
          ...BALL,
          shape: sphere(radius),
          resolution: 4,
          position: [0, 1.1 * radius, 0],
        };
        const { world, soft } = softIn(
          { ...round, ...chosen, velocity: [0, -3, 0] },
          { rate, bodies: [ground()] },
        );
        run(world, 0.3);
        expect(Math.abs(soft.volume)).toBeLessThan(2 * 4.2 * radius ** 3);
        expect(Math.max(...soft.velocity.map(Math.abs))).toBeLessThan(7);
      }),
      { seed: 9, numRuns: 15 },
    );
  });
});

describe.each(["balloon", "jelly"])("a %s is refused", (type) => {
  const { globe } = MESHES;
  test.each([
    [
      { mesh: { ...globe, indices: globe.indices.slice(3) } },
      "mesh: is open, so it holds no volume: 3 edges",
    ],
    [{}, "shape: is missing."],
    [{ shape: sphere(1), mesh: globe }, 'mesh: give "shape" or "mesh", not both.'],
    [{ shape: { type: "plane" } }, "shape.type"],
    [{ shape: sphere(1), mass: 1, density: 1 }, 'mass: give "mass" or "density", not both'],
  ])("by name: %#", (keys, message) => {
    expect(() => softIn({ type, ...keys })).toThrow(message);
  });
});
