import { expect, test } from "vitest";
import { quat, vec3 } from "../../src/math/index.ts";
import { parse, scaleShape, shape } from "../../src/schema/index.ts";
import { measureSolid, withCenter } from "../../src/world/shapes/solid.ts";

const measure = (definition) => measureSolid(parse(shape, definition));
const AXES = [vec3.X, vec3.Y, vec3.Z];
const TILT = quat.fromEuler(0.4, -0.9, 2);

function tensorOf({ gyration, principalAxes }) {
  const axes = AXES.map((axis) => quat.rotate(principalAxes, axis));
  const entry = (i, j) => axes.reduce((sum, axis, k) => sum + gyration[k] * axis[i] * axis[j], 0);
  return [0, 1, 2].flatMap((i) => [0, 1, 2].map((j) => entry(i, j)));
}

const near = (list, digits) => list.map((value) => expect.closeTo(value, digits));

/** Sums over those cells of a grid, on the cube from -1 to 1, whose centres are inside. */
function integrate(isInside, side = 160) {
  const at = (i) => ((i % side) + 0.5) * (2 / side) - 1;
  const sums = [0, 0, 0];
  const products = Array(9).fill(0);
  let count = 0;
  for (let i = 0; i < side ** 3; i++) {
    const point = [at(i), at(Math.floor(i / side)), at(Math.floor(i / side ** 2))];
    if (!isInside(point)) continue;
    count++;
    for (let k = 0; k < 3; k++) sums[k] += point[k];
    for (let k = 0; k < 9; k++) products[k] += point[k % 3] * point[Math.floor(k / 3)];
  }
  const center = sums.map((sum) => sum / count);
  const spread = products.map((sum, k) => sum / count - center[k % 3] * center[Math.floor(k / 3)]);
  const trace = spread[0] + spread[4] + spread[8];
  const tensor = spread.map((value, k) => (k % 4 === 0 ? trace : 0) - value);
  return { volume: count * (2 / side) ** 3, center, tensor };
}

const inCone =
  (r, h) =>
  ([x, y, z]) =>
    y > -h / 2 && Math.hypot(x, z) < r * (0.5 - y / h);
const untilt = (point) => quat.rotate(quat.conjugate(TILT), point);

test.each([
  [
    { type: "cylinder", radius: 0.9, height: 1 },
    ([x, y, z]) => Math.hypot(x, z) < 0.9 && Math.abs(y) < 0.5,
  ],
  [{ type: "cone", radius: 0.9, height: 2 }, inCone(0.9, 2)],
  [
    { type: "hull", points: [-1, -1, -1, 1, -1, -1, -1, 0.7, -1, -1, -1, 0.3, -0.9, -0.9, -0.9] },
    ([x, y, z]) => (x + 1) / 2 + (y + 1) / 1.7 + (z + 1) / 1.3 < 1,
  ],
  [
    {
      type: "compound",
      children: [
        { shape: { type: "sphere", radius: 0.35 }, position: [0.6, 0.6, 0.6] },
        {
          shape: {
            type: "compound",
            children: [{ shape: { type: "cone", radius: 0.5, height: 1 }, position: [0.1, 0, 0] }],
          },
          position: [-0.2, -0.2, -0.2],
          rotation: TILT,
        },
      ],
    },
    (p) =>
      vec3.distance(p, [0.6, 0.6, 0.6]) < 0.35 ||
      inCone(0.5, 1)(vec3.subtract(untilt(p.map((x) => x + 0.2)), [0.1, 0, 0])),
  ],
])("the mass of a $type is what a sum over small cells gives", (definition, isInside) => {
  const solid = measure(definition);
  const summed = integrate(isInside);
  expect(solid.volume / summed.volume).toBeCloseTo(1, 2);
  expect(solid.center).toEqual(near(summed.center, 2));
  expect(tensorOf(solid)).toEqual(near(summed.tensor, 3));
});

test("the hull of a tilted box far from the origin has the box's own axes and moments", () => {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((i) => [
    i & 1 ? 0.5 : -0.5,
    i & 2 ? 1 : -1,
    i & 4 ? 1.5 : -1.5,
  ]);
  const points = corners.flatMap((corner) => vec3.add(quat.rotate(TILT, corner), [9000, 5, -7]));
  const solid = measure({ type: "hull", points });
  const box = { gyration: [13 / 12, 10 / 12, 5 / 12], principalAxes: TILT };
  expect(tensorOf(solid)).toEqual(near(tensorOf(box), 9));
  expect([solid.volume, ...solid.center]).toEqual(near([6, 9000, 5, -7], 9));
  expect([solid.innerRadius, solid.outerRadius]).toEqual(near([0.5, Math.sqrt(14) / 2], 9));
});

test("scaling by k multiplies volume by k³ and inertia per kilogram by k²", () => {
  const children = [
    { shape: { type: "cone", radius: 1, height: 2 }, position: [3, 0, 1], rotation: TILT },
    { shape: { type: "hull", points: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] } },
    { shape: { type: "box", size: [1, 2, 3] }, position: [0, -4, 0] },
  ];
  const small = parse(shape, { type: "compound", children });
  const [before, after] = [small, scaleShape(small, 3)].map(measureSolid);
  expect(after.volume).toBeCloseTo(27 * before.volume, 9);
  expect(tensorOf(after)).toEqual(
    near(
      tensorOf(before).map((value) => 9 * value),
      9,
    ),
  );
});

test("a mesh has a reach but no volume, also in a compound", () => {
  const mesh = { type: "mesh", positions: [0, 0, 0, 3, 0, 4, 1, 0, 0], indices: [0, 1, 2] };
  expect(measure(mesh)).toMatchObject({ volume: 0, outerRadius: 5, turnRadius: 5 });
  const compound = measure({ type: "compound", children: [{ shape: mesh, position: [0, 2, 0] }] });
  expect(compound).toMatchObject({ volume: 0, center: [0, 0, 0], outerRadius: 7 });
});

test("a ball that turns about a point off its centre sweeps that much further", () => {
  const moved = withCenter(measure({ type: "sphere", radius: 1 }), [0, 0.5, 0]);
  expect(moved).toMatchObject({ center: [0, 0.5, 0], outerRadius: 1.5, turnRadius: 0.5 });
});
