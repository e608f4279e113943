import fc from "fast-check";
import { expect, test } from "vitest";
import { AnimatedSurface } from "../../src/noise/index.ts";
import { perlin } from "../noise/plain-perlin.ts";
import { parseScene, playScene, Scrubber } from "../../src/scene/index.ts";
import { furthest, pointOf, ripple } from "./helpers.ts";

const p = (...point) => perlin(7, ...point);
const { sin, cos, PI } = Math;

test.each([
  ["wave", (u, v, t) => [u - 0.5, p(u - t), 0.5 - v]],
  ["scroll", (u, v, t) => [u - 0.5, p(u + t, v), 0.5 - v]],
  ["evolve", (u, v, t) => [u - 0.5, p(u, v, t), 0.5 - v]],
  ["flag", (u, v, t) => [u, v - 0.5, p(u - t) + u * p(u, v, t)]],
  ["wobble", (u, v, t) => [u - 0.5 + p(u, v + 17.37, t), p(u, v, t), 0.5 - v - p(u, v + 34.74, t)]],
])("the preset %s follows its formula at any time", (preset, formula) => {
  const surface = new AnimatedSurface({
    preset,
    resolution: [5, 3],
    amplitude: 1,
    speed: 2,
    noise: { seed: 7 },
  });
  const check = (time) => {
    const wanted = Array.from({ length: 24 }, (_, i) =>
      formula((i % 6) / 5, Math.floor(i / 6) / 3, 2 * time),
    );
    expect(furthest(surface.at(time).positions, wanted.flat())).toBeLessThan(1e-5);
  };
  fc.assert(fc.property(fc.double({ min: 0, max: 86_400, noNaN: true }), check), {
    seed: 1,
    numRuns: 20,
  });
});

test("a pinned flag's hoist stays on its pole, and the rest is free", () => {
  const flag = (pin) =>
    new AnimatedSurface({ preset: "flag", resolution: [4, 1], pin }).at(0.4).positions;
  expect(pointOf(flag(0.5), 5).map(Math.abs)).toEqual([0, 0.5, 0]);
  expect(pointOf(flag(0), 5)[2]).not.toBe(0);
  expect(pointOf(flag(0.5), 7)).toEqual(pointOf(flag(0), 7));
});

test("a slope's normals, texture coordinates and bands", () => {
  const { positions, normals, description } = new AnimatedSurface({
    height: (u, v, t) => t * u,
    size: [4, 2],
    resolution: 1,
    bands: ["red", "#808080"],
  }).at(3);
  expect([...positions]).toEqual([-2, 0, 1, 2, 3, 1, -2, 0, -1, 2, 3, -1]);
  expect(furthest(normals, Array(4).fill([-0.6, 0.8, 0]).flat())).toBeLessThan(1e-6);
  expect([...description.uvs]).toEqual([0, 1, 1, 1, 0, 0, 1, 0]);
  expect(description.colors[0]).toBeCloseTo(0.2159, 4);
  expect(pointOf(description.colors, 3)).toEqual([1, 0, 0]);
});

test("a sphere is smooth across its seam and at its poles", () => {
  const point = (u, v) => [
    sin(PI * v) * sin(2 * PI * u),
    -cos(PI * v),
    sin(PI * v) * cos(2 * PI * u),
  ];
  const { positions, normals } = new AnimatedSurface({ point, resolution: 16 }).at(0);
  expect(furthest(normals, positions)).toBeLessThan(0.07);
  expect(pointOf(normals, 8 * 17)).toEqual(pointOf(normals, 8 * 17 + 16));
  expect(furthest(pointOf(normals, 3), [0, -1, 0])).toBeLessThan(1e-6);
});

test("a function that fails names its place, and leaves the mesh as it was", () => {
  const surface = new AnimatedSurface({
    resolution: 2,
    height: (u, v, t) => Math.sqrt(1 + t - 3 * t * u * v),
  });
  const { positions } = surface.at(0.25);
  const before = [...positions];
  expect(() => surface.at(1)).toThrow(
    "height: at u = 1, v = 1 and t = 1, it gives no number (NaN)",
  );
  expect([...positions]).toEqual(before);
  expect(() => new AnimatedSurface({ point: () => [1, 2] })).toThrow("no list of 3 numbers");
});

test("a scene's formulas are exact between steps, and after a seek back", () => {
  const player = playScene({
    rules: [ripple({ parameters: { k: 5 }, height: "0.1 * sin(k * u - 3 * t)" })],
  });
  const scrubber = new Scrubber(player);
  const first = player.hash();
  const { meshes } = player.frame(1);
  for (const time of [2.004, 0.31, 0]) {
    scrubber.seek(time);
    expect(scrubber.frame().meshes).toBe(meshes);
    expect(meshes[0].positions[3 * 4 + 1]).toBeCloseTo(0.1 * sin(2.5 - 3 * time), 7);
  }
  expect(player.hash()).toBe(first);
  expect(player.scene.entryOf("pond")).toEqual(["rules", 0]);
});

test("formulas without t make scenery", () => {
  const rules = [ripple(), ripple({ name: "hill", height: "noise(3 * u, 3 * v)" })];
  expect(
    playScene({ rules })
      .frame(1)
      .meshes.map((mesh) => mesh.description.moves),
  ).toEqual([true, false]);
});

test.each([
  [
    [ripple({ height: "log(u)" })],
    /:\d+:\d+ +rules\[0\]\.height: at u = 0, v = 0 and t = 0, it gives -Infinity/,
  ],
  [
    [ripple({ height: undefined, point: ["u", "0 / v", "v"] })],
    /rules\[0\]\.point\[1\]: at u = 0.*NaN/,
  ],
  [[ripple({ height: "x" })], /unknown name "x"/],
  [[ripple({ preset: "flag" })], /height: a surface needs exactly one of/],
  [[ripple({ height: undefined })], /rules\[0\]: a surface needs exactly one of/],
  [[ripple({ noise: {} })], /noise: only a "preset"/],
  [[ripple({ parameters: { u: 1 } })], /"u" is taken/],
  [[ripple({ resolution: 1e6 })], /resolution: .*1,?000/],
  [[ripple({ resolution: [4, 0] })], /resolution\[1\]: /],
  [[ripple(), ripple()], /rules\[0\] already uses the name "pond"/],
  [[ripple(), { type: "spring", follow: "pond" }], /no pose to follow/],
])("bad surface %# is refused with its place", (rules, message) => {
  expect(() => parseScene(JSON.stringify({ rules }))).toThrow(message);
});
