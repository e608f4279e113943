import fc from "fast-check";
import {
  Bone,
  BoxGeometry,
  Float32BufferAttribute,
  Mesh,
  Skeleton,
  SkinnedMesh,
  Uint16BufferAttribute,
} from "three";
import { describe, expect, test } from "vitest";
import { run, withMannequin } from "../../build/character/index.ts";
import { IDENTITY_POSE } from "../../src/clip/clip.ts";
import { vec3 } from "../../src/math/index.ts";
import { characterSource } from "../../src/particles/sources/character-source.ts";
import { meshSource } from "../../src/particles/sources/mesh-source.ts";
import { bodySource, shapeSource } from "../../src/particles/sources/shape-source.ts";
import { sourceFromMesh } from "../../src/three/source-from-mesh.ts";
import { World } from "../../src/world/world.ts";
import { birthsOn, CHI_LIMIT, chiSquare, worstOf } from "./births-on.ts";

/** Right triangles with legs of 1 and `width`, each on its own level, facing up. */
const shelves = (widths) => ({
  positions: widths.flatMap((width, y) => [0, y, 0, 0, y, 1, width, y, 0]),
  indices: widths.flatMap((_, i) => [3 * i, 3 * i + 1, 3 * i + 2]),
});
const level = ({ position }) => Math.round(position[1]);
const mean = (births, key) =>
  vec3.scale(
    births.reduce((sum, birth) => vec3.add(sum, birth[key]), vec3.ZERO),
    1 / births.length,
  );

describe("a mesh", () => {
  test("gets births by area, on triangles a thousand times apart, and none on a flat one", () => {
    const births = birthsOn(meshSource(shelves([1, 1000, 30, 3, 0])), 40_000);
    expect(births.some((birth) => level(birth) === 4)).toBe(false);
    expect(chiSquare(births, level, [1, 1000, 30, 3])).toBeLessThan(CHI_LIMIT[3]);
    expect(worstOf(births, ({ normal }) => vec3.distance(normal, vec3.Y))).toBe(0);
  });

  test("spreads them evenly within its triangles", () => {
    // A square of a sliver and two large triangles.
    const positions = [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0, 0.02, 0, 0];
    const births = birthsOn(
      meshSource({ positions, indices: [0, 1, 4, 4, 1, 2, 4, 2, 3] }),
      16_000,
    );
    const cell = ({ position: [x, , z] }) => 4 * Math.floor(4 * x) + Math.floor(4 * z);
    expect(chiSquare(births, cell, Array(16).fill(1))).toBeLessThan(CHI_LIMIT[15]);
  });

  test("has every birth on one of its triangles, whatever their sizes", () => {
    const widths = fc.array(fc.double({ min: 1e-3, max: 1e3, noNaN: true }), { minLength: 1 });
    const isOn = (sizes) =>
      birthsOn(meshSource(shelves(sizes)), 50).every(({ position: [x, y, z] }) => {
        return x >= 0 && z >= 0 && x / sizes[y] + z <= 1 + 1e-6;
      });
    fc.assert(fc.property(widths, isOn), { seed: 8, numRuns: 40 });
  });

  test("that deforms is weighed by its area at each birth's own time", () => {
    const source = meshSource((time) => shelves([1, 1 + 8 * time]));
    birthsOn(source, 1, 0, 0);
    const births = birthsOn(source, 20_000, 0, 1);
    // The first has 1 / (2 + 8t) of the area, whose integral is ln(2 + 8t) / 8.
    const [early, late] = [Math.log(3) / 8, Math.log(10 / 6) / 8];
    const bin = (birth) => 2 * level(birth) + (birth.time < 0.5 ? 0 : 1);
    const shares = [early, late, 0.5 - early, 0.5 - late];
    expect(chiSquare(births, bin, shares)).toBeLessThan(CHI_LIMIT[2]);
    // A point at x has gone there from x / width.
    const slip = ({ position: [x, y], velocity, time }) =>
      velocity[0] - (8 * y * x) / (1 + 8 * time);
    expect(worstOf(births, slip)).toBeLessThan(1e-5);
  });

  test("that is wrong is refused, with the place", () => {
    expect(() => meshSource({ ...shelves([1]), indices: [0, 1, 3] })).toThrow(/indices/);
    expect(() => meshSource({ ...shelves([1]), normals: [0, 1, 0] })).toThrow(/normals.*9 numbers/);
    expect(() => meshSource(undefined)).toThrow(/positions, indices/);
    const source = meshSource((time) => shelves([time > 0 ? NaN : 1]));
    expect(() => birthsOn(source, 1, 0, 1)).toThrow(/positions.*finite/);
  });
});

describe("a shape", () => {
  test("a box's faces get births by area, and face out", () => {
    const births = birthsOn(shapeSource({ type: "box", size: [1, 2, 8] }), 10_000);
    const axis = ({ normal }) => normal.findIndex((part) => Math.abs(part) > 0.5);
    const face = (birth) => 2 * axis(birth) + (birth.normal[axis(birth)] > 0 ? 1 : 0);
    expect(chiSquare(births, face, [16, 16, 8, 8, 2, 2])).toBeLessThan(CHI_LIMIT[5]);
    const out = (birth) => vec3.dot(birth.position, birth.normal) - [0.5, 1, 4][axis(birth)];
    expect(worstOf(births, out)).toBeLessThan(1e-6);
  });

  test("a sphere's slices of equal height get as many each, as Archimedes found", () => {
    const births = birthsOn(shapeSource({ type: "sphere", radius: 1 }), 8000);
    const slice = ({ position }) => Math.floor(4 * (position[1] + 1));
    expect(chiSquare(births, slice, Array(8).fill(1))).toBeLessThan(CHI_LIMIT[7]);
  });

  test("a flying, spinning body gives each birth v + ω × r, where it was at the time", () => {
    const ball = {
      shape: { type: "sphere", radius: 1 },
      velocity: [60, 0, 0],
      angularVelocity: [0, 0, 9],
    };
    const world = new World({
      gravity: [0, 0, 0],
      bodies: [{ name: "ball", ...ball, angularDamping: 0 }],
    });
    const source = bodySource(world.body("ball"));
    world.step();
    const births = birthsOn(source, 500, 0, 1 / 60);
    const arm = ({ position, time }) => vec3.subtract(position, [60 * time, 0, 0]);
    expect(worstOf(births, (birth) => vec3.length(arm(birth)) - 1)).toBeLessThan(0.02);
    expect(worstOf(births, (birth) => vec3.distance(birth.normal, arm(birth)))).toBeLessThan(0.02);
    const expected = (birth) => vec3.add([60, 0, 0], vec3.cross([0, 0, 9], arm(birth)));
    expect(worstOf(births, (birth) => vec3.distance(birth.velocity, expected(birth)))).toBeLessThan(
      0.01,
    );

    world.remove(world.body("ball"));
    expect(
      worstOf(birthsOn(source, 9, 1 / 60, 2 / 60), ({ velocity }) => vec3.length(velocity)),
    ).toBe(0);
  });
});

describe("a character", () => {
  /** A blade on a bone at (100, 0, 0) cm, which turns a quarter about Z in a second, at 10 frames. */
  function windmill() {
    const times = Float64Array.from({ length: 11 }, (_, i) => i / 10);
    const turn = (time) => [0, 0, Math.sin((Math.PI * time) / 4), Math.cos((Math.PI * time) / 4)];
    const rotation = { times, values: Float64Array.from([...times].flatMap(turn)) };
    const node = {
      name: "hub",
      rest: { ...IDENTITY_POSE, position: [100, 0, 0] },
      tracks: { rotation },
    };
    const skin = {
      positions: Float32Array.of(100, 0, 0, 100, 0, 50, 200, 0, 0),
      indices: Uint32Array.of(0, 1, 2),
      nodes: new Uint32Array(12),
      weights: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0),
    };
    const clip = { duration: 1, fps: 10, nodes: [node] };
    return { clip, bones: [0], tips: [], stated: { metersPerUnit: 0.01 }, skin: async () => skin };
  }

  test("is posed between its frames, with the normal and velocity of the time", async () => {
    const births = birthsOn(await characterSource(windmill(), { timeScale: 2 }), 500, 0, 0.5);
    const normalAt = (time) => [-Math.sin(Math.PI * time), Math.cos(Math.PI * time), 0];
    const arm = ({ position }) => vec3.subtract(position, vec3.X);
    expect(worstOf(births, (b) => vec3.distance(b.normal, normalAt(b.time)))).toBeLessThan(1e-4);
    expect(worstOf(births, (b) => vec3.dot(arm(b), normalAt(b.time)))).toBeLessThan(1e-4);
    const slip = (b) => vec3.distance(b.velocity, vec3.cross([0, 0, Math.PI], arm(b)));
    expect(worstOf(births, slip)).toBeLessThan(0.015 * Math.PI);
  });

  test("holds its last pose if it does not loop", async () => {
    const births = birthsOn(await characterSource(windmill(), { loop: false }), 50, 2, 3);
    expect(worstOf(births, (b) => b.position[0] - 1)).toBeLessThan(1e-6);
    expect(worstOf(births, (b) => vec3.length(b.velocity))).toBe(0);
  });

  const { take } = run({ strides: 1, speed: 3, unit: 1 });

  test.each([
    ["a mesh", withMannequin(take)],
    ["a bare skeleton", take],
  ])("with %s runs on from loop to loop, or on the spot", async (_, runner) => {
    const { duration } = take.clip;
    const window = [10.5 * duration, 11.5 * duration];
    const going = birthsOn(await characterSource(runner), 3000, ...window);
    expect(mean(going, "velocity")[2]).toBeCloseTo(3, 0);
    expect(worstOf(going, ({ position, time }) => position[2] - 3 * time)).toBeLessThan(0.9);
    expect(worstOf(going, ({ velocity }) => vec3.length(velocity))).toBeLessThan(15);
    expect(worstOf(going, ({ position }) => position[1])).toBeGreaterThan(1.6);
    const staying = birthsOn(await characterSource(runner, { travel: false }), 3000, ...window);
    expect(worstOf(staying, ({ position }) => position[2])).toBeLessThan(0.9);
    expect(mean(staying, "velocity")[2]).toBeCloseTo(0, 0);
  });

  test("refuses what is no take, and a time past its end", async () => {
    await expect(characterSource({})).rejects.toThrow(/take/);
    await expect(characterSource(windmill(), { to: 2 })).rejects.toThrow(
      /to: .*past the end, at 1 s/,
    );
  });
});

describe("a three.js mesh", () => {
  test("is read in world space, and faces out even when mirrored", () => {
    const mesh = new Mesh(new BoxGeometry());
    mesh.scale.set(-2, 2, 2);
    const source = sourceFromMesh(mesh, { pose: (time) => mesh.position.set(0, 5 * time, 0) });
    const births = birthsOn(source, 200, 0, 1);
    const out = (b) => vec3.dot(b.normal, vec3.subtract(b.position, [0, 5 * b.time, 0])) - 1;
    expect(worstOf(births, out)).toBeLessThan(1e-5);
    expect(worstOf(births, (b) => vec3.distance(b.velocity, [0, 5, 0]))).toBeLessThan(1e-5);
  });

  test("follows its bones", () => {
    const geometry = new BoxGeometry();
    const halves = Array.from({ length: 24 }, () => [0.5, 0.5, 0, 0]).flat();
    geometry.setAttribute("skinWeight", new Float32BufferAttribute(halves, 4));
    geometry.setAttribute(
      "skinIndex",
      new Uint16BufferAttribute(
        halves.map((_, i) => i % 2),
        4,
      ),
    );
    const [mesh, bones] = [new SkinnedMesh(geometry), [new Bone(), new Bone()]];
    mesh.add(...bones).bind(new Skeleton(bones));
    const pose = (time) => [bones[1].position.set(4 * time, 0, 0), mesh.position.set(0, 0, time)];
    const births = birthsOn(sourceFromMesh(mesh, { pose }), 50, 0, 1);
    expect(worstOf(births, (b) => vec3.distance(b.velocity, [2, 0, 1]))).toBeLessThan(1e-5);
  });
});
