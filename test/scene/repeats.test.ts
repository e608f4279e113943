import fc from "fast-check";
import { expect, test } from "vitest";
import { axesOf, box, distance, expand, near, positionsOf, sphere } from "./parts.ts";

const copies = (repeat, keys = {}) => expand({ shape: box(2, 1, 4), repeat, ...keys });
const places = (repeat, keys) => positionsOf(copies(repeat, keys));

test("a row starts at the body and takes its colours in turn", () => {
  const repeat = { type: "row", count: 3, step: [1, 0, 2], colors: ["red", "#00f"] };
  expect(copies(repeat, { name: "a", position: [0, 5, 0], velocity: [1, 0, 0] })).toMatchObject([
    { name: "a_0", position: [0, 5, 0], look: { color: "#ff0000" } },
    { name: "a_1", position: [1, 5, 2], look: { color: "#0000ff" } },
    { name: "a_2", position: [2, 5, 4], look: { color: "#ff0000" }, velocity: [1, 0, 0] },
  ]);
});

test("a grid is centred in X and Z and rises in Y", () => {
  expect(places({ type: "grid", count: [2, 2, 1], gap: 1 })).toEqual(
    near([
      [-1.5, 0, 0],
      [1.5, 0, 0],
      [-1.5, 2, 0],
      [1.5, 2, 0],
    ]),
  );
  expect(places({ type: "grid", count: [1, 1, 2], spacing: [0, 0, 10] })).toEqual(
    near([
      [0, 0, -5],
      [0, 0, 5],
    ]),
  );
});

test("a tower's levels touch, however the body is turned", () => {
  const capsule = { type: "capsule", radius: 0.25, height: 2 };
  const height = (keys) => places({ type: "tower", levels: 2 }, keys)[1][1];
  expect(height({})).toBeCloseTo(1, 9);
  expect(height({ rotation: { x: "90deg" } })).toBeCloseTo(4, 9);
  expect(height({ shape: capsule })).toBeCloseTo(2.5, 9);
  expect(height({ shape: capsule, rotation: { z: "90deg" } })).toBeCloseTo(0.5, 9);
});

test("a wall's bricks bridge the joints below them, and none overhangs at the top", () => {
  const all = places({ type: "wall", columns: 3, levels: 5, gap: 0.2 });
  const levels = [0, 1, 2, 3, 4].map((level) => all.filter(([, y]) => y === level).map(([x]) => x));
  const [full, short] = [
    [-2.2, 0, 2.2],
    [-1.1, 1.1],
  ];
  expect(levels).toEqual(near([full, short, full, short, [0]]));
});

test("pyramids hold the triangular and square pyramidal numbers, with the last on top", () => {
  const [flat, square] = [false, true].map((square) =>
    places({ type: "pyramid", levels: 4, square }),
  );
  expect([flat.length, square.length]).toEqual([10, 30]);
  expect([flat.at(-1), square.at(-1)]).toEqual(
    near([
      [0, 3, 0],
      [0, 3, 0],
    ]),
  );
});

test("a repeat's rotation turns the arrangement and the copies about the body", () => {
  const repeat = { type: "row", count: 2, step: [3, 0, 0], rotation: { y: "90deg" } };
  const [, second] = copies(repeat, { position: [10, 0, 0] });
  expect(second.position).toEqual(near([10, 0, -3]));
  expect(axesOf(second)[0]).toEqual(near([0, 0, -1]));
});

test("in a list, a repeat treats all before it as one piece", () => {
  const crossed = [
    { type: "grid", count: [2, 1, 1] },
    { type: "tower", levels: 2, twist: "90deg" },
    { type: "tower", levels: 2 },
  ];
  const lower = [
    [-1, 0, 0],
    [1, 0, 0],
    [0, 1, 1],
    [0, 1, -1],
  ];
  expect(places(crossed)).toEqual(near([...lower, ...lower.map(([x, y, z]) => [x, y + 2, z])]));
});

test("no two bodies of a grid or a stack overlap", () => {
  const few = fc.integer({ min: 1, max: 4 });
  const repeat = fc.oneof(
    fc.record({ type: fc.constant("grid"), count: fc.tuple(few, few, few) }),
    fc.record({ type: fc.constant("tower"), levels: few }),
    fc.record({ type: fc.constant("wall"), columns: few, levels: few }),
    fc.record({ type: fc.constant("pyramid"), levels: few, square: fc.boolean() }),
  );
  fc.assert(
    fc.property(fc.array(repeat, { minLength: 1, maxLength: 2 }), (repeats) => {
      const all = places(repeats);
      const overlap = (a, b) => [2, 1, 4].every((size, k) => Math.abs(a[k] - b[k]) < size - 1e-9);
      expect(all.some((a, i) => all.slice(0, i).some((b) => overlap(a, b)))).toBe(false);
    }),
    { seed: 6 },
  );
});

test("a circle is divided evenly, with no copy twice, and each faces along it", () => {
  const ring = copies({ type: "row", count: 4, curve: { type: "circle", radius: 2 } });
  expect(positionsOf(ring)).toEqual(
    near(
      [
        [2, 0, 0],
        [0, 0, -2],
        [-2, 0, 0],
        [0, 0, 2],
      ],
      6,
    ),
  );
  const forward = ring.map((body) => axesOf(body)[0]);
  expect(forward).toEqual(
    near(
      [
        [0, 0, -1],
        [-1, 0, 0],
        [0, 0, 1],
        [1, 0, 0],
      ],
      6,
    ),
  );
});

test("an arc has a copy at each end, by count or by a spacing that just fits", () => {
  const curve = { type: "circle", radius: 2, angle: "-180deg" };
  const expected = near(
    [
      [2, 0, 0],
      [0, 0, 2],
      [-2, 0, 0],
    ],
    3,
  );
  expect(places({ type: "row", count: 3, curve })).toEqual(expected);
  expect(places({ type: "row", spacing: Math.PI, curve })).toEqual(expected);
});

test("copies on a spiral are evenly spaced by the arc length of Archimedes' spiral", () => {
  const growth = 1 / (2 * Math.PI);
  const arcTo = (radius) => {
    const angle = radius / growth;
    return (growth / 2) * (angle * Math.hypot(1, angle) + Math.asinh(angle));
  };
  const curve = { type: "spiral", radius: 1, endRadius: 4, turns: 3 };
  const all = places({ type: "row", spacing: 0.5, curve });
  expect(all).toHaveLength(Math.floor((arcTo(4) - arcTo(1)) / 0.5) + 1);
  all.forEach(([x, , z], i) => expect(arcTo(Math.hypot(x, z)) - arcTo(1)).toBeCloseTo(i * 0.5, 3));
});

test("on a helix, copies stay upright, tilt with the slope or keep their rotation", () => {
  const curve = { type: "spiral", radius: 1, turns: 1, rise: 2 * Math.PI };
  const axes = (facing) => axesOf(copies({ type: "row", count: 2, curve, facing })[0]);
  expect(axes("heading").slice(0, 2)).toEqual(
    near(
      [
        [0, 0, -1],
        [0, 1, 0],
      ],
      6,
    ),
  );
  expect(axes("tangent")[0]).toEqual(near([0, Math.SQRT1_2, -Math.SQRT1_2], 6));
  expect(axes("none")[0]).toEqual(near([1, 0, 0]));
});

test("unevenly spaced and repeated points on a line still give an even row", () => {
  const points = [0, 0.1, 0.1, 0.3, 9, 10].map((x) => [x, 0, 0]);
  const all = places({ type: "row", count: 11, curve: { type: "spline", points } });
  expect(all).toEqual(
    near(
      Array.from({ length: 11 }, (_, x) => [x, 0, 0]),
      3,
    ),
  );
});

test("a spline passes through its points, and no step along it is longer than the spacing", () => {
  const point = fc.tuple(fc.nat(6), fc.nat(1), fc.nat(6));
  const points = fc.uniqueArray(point, { minLength: 3, maxLength: 6, selector: String });
  fc.assert(
    fc.property(points, fc.boolean(), (points, closed) => {
      const all = places({ type: "row", spacing: 0.05, curve: { type: "spline", points, closed } });
      const nearest = points.map((point) => Math.min(...all.map((at) => distance(at, point))));
      expect(Math.max(...nearest)).toBeLessThan(closed ? 0.1 : 0.0505);
      expect(Math.max(...all.slice(1).map((at, i) => distance(at, all[i])))).toBeLessThan(0.0505);
    }),
    { seed: 7, numRuns: 40 },
  );
});

const circle = { type: "circle", radius: 1 };

test.each([
  [{ type: "rows" }, '.type: must be "row", "grid", '],
  [{ type: "tower", levls: 3 }, '.levls: unknown key "levls". Did you mean "levels"?'],
  [[{ type: "tower", levels: 0 }], "[0].levels: must be positive"],
  [{ type: "tower", levels: 2.5 }, ".levels: must be a whole number, not 2.5."],
  [5, ": must be an object, or a list of them, not 5."],
  [{ type: "row", count: 2 }, ': a row needs a "step" or a "curve".'],
  [{ type: "row", step: [1, 0, 0] }, ".count: is missing."],
  [{ type: "row", count: 2, step: [1, 0, 0], spacing: 1 }, ".spacing: applies only"],
  [{ type: "row", curve: circle }, ': a row along a curve needs "count", "spacing" or both.'],
  [{ type: "row", count: 7, spacing: 1, curve: circle }, ".count: the curve is 6.283 m long"],
  [{ type: "row", count: 2, curve: { ...circle, angle: 0 } }, ".curve: has no length."],
  [{ type: "row", count: 3, step: [6e5, 0, 0] }, ": copy 2 lies over 1000000 m from the origin."],
  [{ type: "grid", count: [1e5, 1e5, 1e5] }, ": 1000000000000000 copies would take the scene past"],
  [Array(3).fill({ type: "tower", levels: 100 }), "[2]: 1000000 copies would take the scene past"],
])("the repeat %j is refused", (repeat, message) => {
  expect(() => expand({ shape: sphere(), repeat })).toThrow(`bodies[0].repeat${message}`);
});
