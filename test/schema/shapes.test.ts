import { expect, test } from "vitest";
import { parse, parseBody, scaleShape, shape, shapeKey } from "../../src/schema/index.ts";

const TETRAHEDRON = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
const ball = { type: "sphere", radius: 1 };
const hull = (points) => ({ type: "hull", points });
const mesh = (indices, positions = TETRAHEDRON) => ({ type: "mesh", positions, indices });
const terrain = (heights, columns) => ({ type: "heightfield", heights, columns, size: [1, 1] });
const compound = (...shapes) => ({
  type: "compound",
  children: shapes.map((shape) => ({ shape })),
});
const nested = (depth, width) =>
  depth === 0 ? ball : compound(...Array(width).fill(nested(depth - 1, width)));
const loop = compound(ball);
loop.children[0].shape = loop;

test.each([
  ["shape.points: the points are flat", hull([0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1])],
  ["shape.points: the points are collinear", hull([0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3])],
  ["shape.points: the points are all in one place", hull(Array(12).fill(2))],
  ["shape.points: has too few points: 3", hull(TETRAHEDRON.slice(3))],
  ["shape.points: has 13 numbers", hull([...TETRAHEDRON, 1])],
  [
    "shape.points: must be one flat list",
    hull([
      [0, 0, 0],
      [1, 0, 0],
    ]),
  ],
  [
    "shape.points[11]: must be a finite number",
    hull(new Float32Array([...TETRAHEDRON.slice(1), NaN])),
  ],
  ["shape.points: has 1000001 points; the limit is 1000000", hull(new Int8Array(3_000_003))],
  ["shape.indices[2]: index 4 is out of range", mesh([0, 1, 4])],
  ["shape.indices[1]: must be from 0", mesh([0, -1, 2])],
  ["shape.indices[1]: must be a whole number", mesh([0, 1.5, 2])],
  ["shape.indices: every triangle is degenerate", mesh([0, 1, 1, 2, 2, 2])],
  ["shape.positions: is missing", { type: "mesh", indices: [0, 1, 2] }],
  ["shape.heights: 5 heights do not make", terrain([0, 0, 0, 0, 0], 2)],
  ["shape.heights: 4 heights do not make", terrain([0, 0, 0, 0], 4)],
  ["shape: a mesh or a height field has no volume", mesh([0, 1, 2])],
  [
    "shape: a mesh or a height field has no volume",
    compound(ball, compound(terrain([0, 0, 0, 0], 2))),
  ],
  ["shape.children: needs at least 1", compound()],
  ["shape.children[1].shape: a plane is endless", compound(ball, { type: "plane" })],
  [
    "shape.children[0].shape.height: must be positive",
    compound({ type: "cone", radius: 1, height: 0 }),
  ],
  ["shape.children[0].shape.points: the points are", compound(hull(Array(12).fill(0)))],
  ["shape: compounds may be nested at most 16 deep", nested(17, 1)],
  ["shape: compounds may be nested at most 16 deep", loop],
  ["shape: a compound may have at most 10000 children", nested(12, 10)],
  ["shape.type: a shape from a model file belongs to scenes", { type: "model", file: "a.obj" }],
])("refused with: %s", (message, shape) => {
  expect(() => parseBody({ shape })).toThrow(message);
});

test("what is just within the limits is taken", () => {
  const sheet = hull(TETRAHEDRON.map((value, i) => (i % 3 === 2 ? value * 1e-4 : value)));
  expect([sheet, nested(16, 1)].map((shape) => parseBody({ shape }).shape.type)).toEqual([
    "hull",
    "compound",
  ]);
});

test("shapes share the copy of a list, until the list changes", () => {
  const heights = [0, 1, 2, 3];
  const [first, second] = [1, 2].map(() => parse(shape, terrain(heights, 2)));
  expect(second.heights).toBe(first.heights);
  heights[3] = 9;
  const changed = parse(shape, terrain(heights, 2));
  expect([first.heights[3], changed.heights[3]]).toEqual([3, 9]);
  expect(shapeKey(changed)).not.toBe(shapeKey(first));
  heights[0] = NaN;
  expect(() => parse(shape, terrain(heights, 2))).toThrow("heights[0]");
});

test("lists are copied, and equal shapes have equal keys whatever held their numbers", () => {
  const points = new Float64Array(TETRAHEDRON);
  const first = parse(shape, hull(points));
  points[3] = 2;
  expect([...first.points]).toEqual(TETRAHEDRON);
  expect(shapeKey(parse(shape, hull(new Float32Array(TETRAHEDRON))))).toBe(shapeKey(first));
  expect(shapeKey(parse(shape, hull(points)))).not.toBe(shapeKey(first));
});

test("a shape cannot be mirrored or scaled past its limits", () => {
  expect(() => scaleShape(parse(shape, hull(TETRAHEDRON)), -1)).toThrow("factor: must be positive");
  expect(() => scaleShape(ball, 1e-6)).toThrow("shape.radius: must be from 0.0001");
});
