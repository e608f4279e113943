import fc from "fast-check";
import { expect, test } from "vitest";
import { Scene } from "../../src/scene/scene.ts";
import { axesOf, box, distance, expand, near, positionsOf, sphere } from "./parts.ts";

const scattered = (shape, keys, position = [0, 0, 0]) => ({
  shape,
  position,
  repeat: { type: "scatter", count: 60, size: [6, 6, 6], ...keys },
});

const pairsOf = (items) => items.flatMap((a, i) => items.slice(0, i).map((b) => [a, b]));
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** From a point to the nearest point of a solid box. */
function distanceToBox(point, body) {
  const offset = point.map((value, k) => value - body.position[k]);
  const beyond = axesOf(body).map(
    (axis, k) => Math.abs(dot(axis, offset)) - body.shape.size[k] / 2,
  );
  return Math.hypot(...beyond.map((value) => Math.max(0, value)));
}

/** Points spread through a box, corners included. */
function pointsOf(body) {
  const axes = axesOf(body);
  return Array.from({ length: 125 }, (_, i) => {
    const local = body.shape.size.map((size, k) => size * ((Math.floor(i / 5 ** k) % 5) / 4 - 0.5));
    return body.position.map(
      (value, k) =>
        value +
        dot(
          local,
          axes.map((axis) => axis[k]),
        ),
    );
  });
}

test("a seed decides the places", () => {
  const places = (seed) => positionsOf(expand(scattered(sphere(0.1), { seed })));
  expect(places(1)).toEqual(places(1));
  expect(places(1)).not.toEqual(places(2));
});

test("balls of two sizes and one seed stay in the region and keep the gap", () => {
  fc.assert(
    fc.property(fc.nat(), fc.constantFrom(0, 0.1), (seed, gap) => {
      const sizes = [0.45, 0.1].map((radius) =>
        scattered(sphere(radius), { seed, gap }, [9, 0, 0]),
      );
      const balls = expand(...sizes);
      const clearances = pairsOf(balls).map(
        ([a, b]) => distance(a.position, b.position) - a.shape.radius - b.shape.radius,
      );
      expect(Math.min(...clearances)).toBeGreaterThan(gap - 1e-6);
      const offsets = positionsOf(balls).flatMap(([x, y, z]) => [x - 9, y, z].map(Math.abs));
      expect(Math.max(...offsets)).toBeLessThanOrEqual(3);
    }),
    { seed: 8, numRuns: 30 },
  );
});

test("planks at any rotation do not pass through each other", () => {
  const planks = expand(scattered(box(2, 0.3, 0.6), { turn: "any", size: [5, 5, 5] }));
  const crossing = pairsOf(planks).filter(([a, b]) =>
    pointsOf(a).some((point) => distanceToBox(point, b) === 0),
  );
  expect(crossing).toEqual([]);
  expect(Math.min(...planks.map((plank) => axesOf(plank)[1][1]))).toBeLessThan(-0.5);
});

test("a scatter keeps clear of a plane and of a tilted slab listed before it", () => {
  const [, slab, ...balls] = expand(
    { type: "static", shape: { type: "plane" } },
    { type: "static", shape: box(100, 1, 100), rotation: { z: "40deg" } },
    scattered(sphere(0.2)),
  );
  const centres = positionsOf(balls);
  expect(Math.min(...centres.map(([, y]) => y))).toBeGreaterThanOrEqual(0.2);
  expect(Math.min(...centres.map((at) => distanceToBox(at, slab)))).toBeGreaterThanOrEqual(0.2);
});

test("crates of any heading may rest on the floor", () => {
  const [, ...crates] = expand(
    { type: "static", shape: box(50, 1, 50), position: [0, -0.5, 0] },
    scattered(box(0.3), { size: [6, 0, 6], turn: "heading" }, [0, 0.15, 0]),
  );
  for (const crate of crates) {
    expect([crate.position[1], axesOf(crate)[1]]).toEqual(near([0.15, [0, 1, 0]]));
  }
});

test("a scatter that the timeline adds avoids the static bodies of that time", () => {
  const block = { name: "block", type: "static", shape: box(20) };
  const add = { time: 2, type: "add", body: scattered(sphere(0.1)) };
  const clear = { time: 1, type: "remove", body: "block" };
  expect(() => new Scene({ bodies: [block], timeline: [add] })).toThrow("room for only 0 of 60");
  expect(() => new Scene({ bodies: [block], timeline: [add, clear] })).not.toThrow();
});

test("a region too small for the count is refused", () => {
  expect(() => expand(scattered(sphere(1), { count: 100_000, size: [1, 1, 1] }))).toThrow(
    "bodies[0].repeat.count: there is room for only 1 of 100000 copies",
  );
});
