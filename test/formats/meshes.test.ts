import { expect, test } from "vitest";
import { reachOf } from "../../src/clip/extent.ts";
import { meshOf } from "../../src/clip/meshes/mesh-of.ts";
import { dot } from "../bake/geometry.ts";

const triples = (list) =>
  Array.from({ length: list.length / 3 }, (_, i) => list.slice(3 * i, 3 * i + 3));

/** Each triangle's corners, and its normal with the triangle's area as length. */
function facesOf({ positions, indices }) {
  const points = triples(positions);
  return triples(indices).map((corners) => {
    const [a, b, c] = corners.map((index) => points[index]);
    const [u, v] = [b, c].map((point) => point.map((x, i) => x - a[i]));
    const cross = (i, j) => (u[i] * v[j] - u[j] * v[i]) / 2;
    return { corners, a, area: [cross(1, 2), cross(2, 0), cross(0, 1)] };
  });
}

const SOLIDS = [
  [{ type: "box", size: [1, 2, 3] }, 6],
  [{ type: "sphere", radius: 2 }, (4 / 3) * Math.PI * 8],
  [{ type: "capsule", radius: 0.5, height: 3 }, Math.PI * (0.25 * 3 + (4 / 3) * 0.125)],
  [{ type: "capsule", radius: 1, height: 0 }, (4 / 3) * Math.PI],
  [{ type: "cylinder", radius: 2, height: 0.5 }, 2 * Math.PI],
  [{ type: "cone", radius: 2, height: 3 }, 4 * Math.PI],
  [{ type: "hull", points: [0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3] }, 1],
];
const SHAPES = [...SOLIDS.map(([shape]) => shape), { type: "plane" }];

test.each(SOLIDS)("the mesh of %j encloses its volume, facing out", (shape, volume) => {
  const enclosed = facesOf(meshOf(shape)).reduce((sum, { a, area }) => sum + dot(a, area) / 3, 0);
  expect(Math.abs(enclosed / volume - 1)).toBeLessThan(0.01);
});

test.each(SHAPES)("the normals of %j agree with its triangles", (shape) => {
  const mesh = meshOf(shape);
  const normals = triples(mesh.normals);
  const agreement = facesOf(mesh).flatMap(({ corners, area }) =>
    corners.map((index) => dot(normals[index], area) / Math.hypot(...area)),
  );
  expect(Math.min(...agreement)).toBeGreaterThan(0.99);
});

test.each(SHAPES)("the reach of %j is its farthest vertex", (shape) => {
  const distances = triples(meshOf(shape).positions).map((point) => Math.hypot(...point));
  expect(reachOf(shape)).toBeCloseTo(Math.max(...distances), 9);
});

test("a plane faces up and has its size", () => {
  const faces = facesOf(meshOf({ type: "plane", size: [3, 5] }));
  expect(faces.reduce((sum, { area }) => sum + area[1], 0)).toBe(15);
});
