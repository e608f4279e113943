import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { encodeMesh } from "../../src/formats/index.ts";
import { readModel } from "../../src/formats/models/read-model.ts";
import { World } from "../../src/index.ts";
import { terrain } from "../../src/noise/index.ts";
import { perlin } from "./plain-perlin.ts";
import { parseScene, playScene } from "../../src/scene/index.ts";
import { distance } from "../bake/geometry.ts";
import { expectValid } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";
import { workspace } from "../cli/command.ts";
import { near, run, sphere } from "../scene/parts.ts";

const vertexOf = (list, index) => [...list.subarray(3 * index, 3 * index + 3)];
const ground = (options) => ({ type: "static", shape: { type: "terrain", ...options } });

function formula(u, v, { h = 0.3, s = 1, o = 0, seed = 0, fold = (f) => f } = {}) {
  const octave = (k) => 0.4 ** k * fold(perlin(seed, 2 ** k * s * (u + o), 2 ** k * s * (v + o)));
  return h * [...Array(10).keys()].reduce((sum, k) => sum + octave(k), 0);
}

test.each([
  [{}, {}],
  [
    { size: 9, height: 2, frequency: 1.7, offset: 0.3, seed: 4 },
    { h: 2, s: 1.7, o: 0.3, seed: 4 },
  ],
  [{ ridges: true }, { fold: (f) => 1 - 2 * Math.abs(f) }],
])("terrain %j is h · Σ 0.4ᵏ f(2ᵏ s (u + o), 2ᵏ s (v + o))", (options, parameters) => {
  const land = terrain({ ...options, resolution: 7 });
  const { positions } = land.mesh();
  land.heights.forEach((height, i) => {
    const [u, v, size] = [(i % 8) / 7, Math.floor(i / 8) / 7, options.size ?? 1];
    const point = [(u - 0.5) * size, formula(u, v, parameters), (v - 0.5) * size];
    expect([height, land.heightAt(point[0], point[2])]).toEqual(near([point[1], point[1]], 5));
    expect(vertexOf(positions, i)).toEqual(near(point, 5));
  });
});

test("tiles meet in the same positions, normals and colours, to the bit", () => {
  const index = fc.integer({ min: -900, max: 900 });
  const real = (min, max) => fc.double({ min, max, noNaN: true });
  const keys = {
    size: real(0.1, 99),
    offset: real(-9, 9),
    frequency: real(0.1, 9),
    ridges: fc.boolean(),
  };
  const property = fc.property(fc.record(keys), index, index, (options, x, z) => {
    const meshOf = (tile) => terrain({ ...options, resolution: 6, tile }).mesh();
    const [here, east, south] = [meshOf([x, z]), meshOf([x + 1, z]), meshOf([x, z + 1])];
    const edge = (mesh, first, step) =>
      ["positions", "normals", "colors"].map((key) =>
        Array.from({ length: 7 }, (_, i) => vertexOf(mesh[key], first + i * step)),
      );
    expect(edge(here, 6, 7)).toEqual(edge(east, 0, 7));
    expect(edge(here, 42, 1)).toEqual(edge(south, 0, 1));
  });
  fc.assert(property, { seed: 8, numRuns: 20 });
});

test("normals are square to the formula's surface, and colours follow height and slope", () => {
  const land = terrain({
    octaves: 1,
    height: 1,
    resolution: 100,
    colors: ["black", "#0f0"],
    cliffColor: "red",
  });
  const { positions, normals, colors } = land.mesh();
  const seen = new Set();
  for (let i = 0; i < land.heights.length; i += 37) {
    const [x, y, z] = vertexOf(positions, i);
    const slope = (dx, dz) =>
      (land.heightAt(x + dx, z + dz) - land.heightAt(x - dx, z - dz)) / 2e-3;
    const up = [-slope(1e-3, 0), 1, -slope(0, 1e-3)];
    expect(
      distance(
        vertexOf(normals, i),
        up.map((part) => part / Math.hypot(...up)),
      ),
    ).toBeLessThan(3e-3);
    const degrees = (Math.acos(normals[3 * i + 1]) * 180) / Math.PI;
    if (degrees > 30 && degrees < 50.1) continue;
    seen.add(degrees > 50);
    expect(vertexOf(colors, i)).toEqual(
      near(degrees > 50 ? [1, 0, 0] : [0, Math.min(1, 0.5 + y / 1.4), 0], 5),
    );
  }
  expect(seen.size).toBe(2);
  expect(terrain({ resolution: 1, colors: [] }).mesh().colors).toBeUndefined();
});

test("a ball comes to rest in a valley, its radius over the formula's height", () => {
  const options = {
    size: 10,
    height: 1.5,
    frequency: 2,
    octaves: 1,
    resolution: 100,
    tile: [1, 0],
    seed: 1,
  };
  const land = terrain(options);
  const isInside = (i) => [i % 101, i / 101].every((index) => index > 10 && index < 90);
  const lowest = land.heights.indexOf(Math.min(...land.heights.filter((_, i) => isInside(i))));
  const [x, y, z] = vertexOf(land.mesh().positions, lowest);
  const ball = {
    name: "ball",
    shape: sphere(0.3),
    position: [x + 0.3, y + 1, z],
    angularDamping: 4,
  };
  const { position, velocity } = run(playScene({ bodies: [ground(options), ball] }), 8).body(
    "ball",
  );
  expect(Math.hypot(...velocity)).toBeLessThan(0.02);
  expect(Math.abs(position[1] - 0.3 - land.heightAt(position[0], position[2]))).toBeLessThan(0.003);
});

test.each([1, 4, 10])(
  "a ball crosses a seam at %i m/s as it does the same ground in one piece",
  (speed) => {
    const hills = { height: 0.5, octaves: 2, seed: 6 };
    const tiled = [0, 1].map((x) => ground({ ...hills, size: 10, resolution: 32, tile: [x, 0] }));
    const whole = {
      ...ground({ ...hills, size: 20, resolution: 64, frequency: 2 }),
      position: [5, 0, 5],
    };
    const start = 5 - 0.4 * speed;
    const ball = {
      name: "ball",
      shape: sphere(0.3),
      position: [
        start,
        terrain({ ...hills, size: 10, resolution: 1 }).heightAt(start, 1) + 0.305,
        1,
      ],
      velocity: [speed, 0, 0],
      angularVelocity: [0, 0, -speed / 0.3],
    };
    const players = [tiled, [whole]].map((land) => playScene({ bodies: [...land, ball] }));
    for (let step = 0; step < 60; step++) {
      const [a, b] = players.map((player) => run(player, 1 / 60).body("ball"));
      expect(distance(a.position, b.position)).toBeLessThan(0.001);
      expect(distance(a.velocity, b.velocity)).toBeLessThan(0.02);
    }
    expect(players[0].world.body("ball").position[0]).toBeGreaterThan(5.3);
  },
);

test("a World refuses the recipe, and keeps the shape whole through a snapshot", () => {
  expect(() => new World({ bodies: [ground()] })).toThrow(
    /"terrain" shape belongs.*"aplomb\/scene"/,
  );
  const shape = terrain({ resolution: 4, tile: [1, 2] }).shape();
  const [world, copy] = [new World({ bodies: [{ type: "static", shape }] }), new World()];
  copy.restore(world.snapshot());
  expect(copy.bodies[0].shape.children[0].shape.drawing.surfaces()).toEqual(
    shape.children[0].shape.drawing.surfaces(),
  );
});

test.each([
  [{ resolution: 1e6 }, "bodies[0].shape.resolution: must be from 1 to 1024"],
  [{ size: 1e4, tile: [11, 0] }, "bodies[0].shape.tile: lies over"],
  [
    {
      type: "heightfield",
      heights: [0, 0, 0, 0],
      columns: 2,
      size: [1, 1],
      surround: [0, 0, 0, 0],
    },
    "surround: has 4 heights, but the ring round this grid takes 12.",
  ],
  [{ ridge: true }, 'Did you mean "ridges"?'],
])("a scene's terrain %j is refused with its place", (options, message) => {
  expect(() => playScene({ bodies: [ground(options)] })).toThrow(message);
});

test.each(["glb", "gltf", "obj"])("a mesh comes back from a .%s as it went in", async (format) => {
  const mesh = terrain({ resolution: 40, size: 30 }).mesh();
  const bytes = await bytesOf(encodeMesh(mesh, { format, name: "a\nv 1 2 3" }));
  if (format !== "obj") await expectValid(bytes);
  const [read] = await readModel(`hills.${format}`, async () => bytes);
  expect(read.indices).toHaveLength(mesh.indices.length);
  for (const [key, tolerance] of [
    ["positions", 0],
    ["normals", 1e-6],
    ["colors", 2e-4],
  ]) {
    const error = (index, at) =>
      distance(vertexOf(mesh[key], index), vertexOf(read[key], read.indices[at]));
    expect(Math.max(...[...mesh.indices].map(error))).toBeLessThanOrEqual(tolerance);
  }
  expect(() => encodeMesh({ ...mesh, normals: new Float32Array(3) }, { format })).toThrow(
    "mesh.normals",
  );
});

test("aplomb terrain writes the API's mesh, and a bad flag leaves the file as it was", async () => {
  const { aplomb, read, list } = workspace({ "old.glb": "old" });
  const [good, bad] = await Promise.all([
    aplomb(
      "terrain",
      "-o",
      "a.OBJ",
      "--resolution",
      "8",
      "--ridges",
      "--tile",
      "-1,2",
      "--colors",
      "red, #00f",
    ),
    aplomb("terrain", "-o", "old.glb", "--frequency-gain", "0"),
  ]);
  const mesh = terrain({
    resolution: 8,
    ridges: true,
    tile: [-1, 2],
    colors: ["red", "blue"],
  }).mesh();
  expect(good).toMatchObject({ status: 0, stdout: "Wrote a.OBJ: 128 triangles.\n" });
  expect(
    read("a.OBJ").equals(await bytesOf(encodeMesh(mesh, { format: "obj", name: "terrain" }))),
  ).toBe(true);
  expect(bad).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--frequency-gain: must be"),
  });
  expect([list(), String(read("old.glb"))]).toEqual([["a.OBJ", "old.glb"], "old"]);
});

test("every ball of the example rolls downhill, and stays on the hills", () => {
  const player = playScene(parseScene(readFileSync("examples/terrain.json", "utf8")));
  const balls = player.world.bodies.slice(1);
  const meanHeight = () => balls.reduce((sum, { position }) => sum + position[1], 0) / balls.length;
  run(player, 2);
  const landed = meanHeight();
  run(player, 6);
  expect(meanHeight()).toBeLessThan(landed - 0.5);
  expect(Math.min(...balls.map(({ position }) => position[1]))).toBeGreaterThan(0);
});
