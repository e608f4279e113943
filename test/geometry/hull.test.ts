import fc from "fast-check";
import { expect, test } from "vitest";
import { convexHull } from "../../src/geometry/hull.ts";
import { spreadOf } from "../../src/geometry/points.ts";
import { quat, Random, vec3 } from "../../src/math/index.ts";

const TILT = quat.fromEuler(0.3, 1.1, -0.7);
const range = (count) => Array.from({ length: count }, (_, i) => i);
const ring = (sides, radius, y) =>
  range(sides).map((i) => {
    const angle = (2 * Math.PI * i) / sides;
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  });
const lattice = (side) =>
  range(side ** 3).map((i) => [i % side, Math.floor(i / side) % side, Math.floor(i / side ** 2)]);

/** What makes a convex polyhedron, with every one of `points` inside it. */
function faultsOf({ vertices, faces }, points, tolerance) {
  const faults = new Set();
  const edges = new Set();
  for (const { normal, offset, corners } of faces) {
    if (!(Math.abs(vec3.length(normal) - 1) < 1e-12)) faults.add("a normal is not of unit length");
    if (points.some((p) => vec3.dot(normal, p) > offset + tolerance)) faults.add("point outside");
    corners.forEach((from, i) => {
      const [a, b, c] = [0, 1, 2].map((k) => vertices[corners[(i + k) % corners.length]]);
      const turn = vec3.dot(normal, vec3.cross(vec3.subtract(b, a), vec3.subtract(c, b)));
      if (!(turn > 0)) faults.add("a face is not convex and anticlockwise");
      if (offset - vec3.dot(normal, a) > tolerance) faults.add("a face is not flat");
      const edge = `${from} ${corners[(i + 1) % corners.length]}`;
      if (edges.has(edge)) faults.add("an edge is used twice");
      edges.add(edge);
    });
  }
  if ([...edges].some((edge) => !edges.has(edge.split(" ").reverse().join(" "))))
    faults.add("open");
  if (vertices.length - edges.size / 2 + faces.length !== 2) faults.add("Euler's formula fails");
  return [...faults];
}

test.each([
  ["as it is", (p) => p],
  ["tilted and rounded to 32 bits", (p) => quat.rotate(TILT, p).map(Math.fround)],
  ["tilted and written with 5 decimals", (p) => quat.rotate(TILT, p).map((x) => +x.toFixed(5))],
  ["far from the origin", (p) => vec3.add(quat.rotate(TILT, p), [9e4, -9e4, 9e4])],
])("a doubled lattice of points gives a cube of 6 squares: %s", (_, move) => {
  const points = [...lattice(9), ...lattice(9)].map(move);
  const hull = convexHull(points.flat());
  expect(hull.vertices).toHaveLength(8);
  expect(hull.faces.map((face) => face.corners.length)).toEqual([4, 4, 4, 4, 4, 4]);
  expect(faultsOf(hull, points, 1e-4)).toEqual([]);
});

test("a prism with 256 corners keeps them all, and not the centres of its ends", () => {
  const points = [[0, 1, 0], [0, -1, 0], ...ring(128, 1, 1), ...ring(128, 1, -1)];
  const hull = convexHull(points.flat());
  expect([hull.vertices.length, hull.faces.length]).toEqual([256, 130]);
  expect(faultsOf(hull, points, 1e-9)).toEqual([]);
});

test("a sheet 0.1 mm thick and 50 m wide is a box", () => {
  const points = lattice(4).map(([x, y, z]) => quat.rotate(TILT, [x * 17, y / 3e4, z * 17]));
  const hull = convexHull(points.flat());
  expect([hull.vertices.length, hull.faces.length]).toEqual([8, 6]);
});

test("100,000 points on a ball give 256 vertices, within 2.5% of its surface", () => {
  const points = range(100_000).map((i) => {
    const y = 1 - (2 * i + 1) / 100_000;
    const [radius, angle] = [Math.sqrt(1 - y * y), i * Math.PI * (3 - Math.sqrt(5))];
    return [radius * Math.cos(angle), y, radius * Math.sin(angle)];
  });
  const hull = convexHull(points.flat());
  expect(hull.vertices).toHaveLength(256);
  expect(faultsOf(hull, hull.vertices, 1e-4)).toEqual([]);
  expect(Math.min(...hull.faces.map((face) => face.offset))).toBeGreaterThan(0.975);
});

const clouds = fc
  .record({
    cells: fc.array(fc.tuple(fc.nat(5), fc.nat(5), fc.nat(5)), {
      minLength: 4,
      maxLength: 150,
      size: "max",
    }),
    noise: fc.constantFrom(0, 1e-15, 1e-9, 1e-7, 1e-6, 1e-5, 5e-5, 1e-4, 1e-3, 1),
    stretch: fc.tuple(...range(3).map(() => fc.constantFrom(1, 1, 1e-3, 30))),
    turn: fc.constantFrom(quat.IDENTITY, TILT),
    seed: fc.nat(),
  })
  .map(({ cells, noise, stretch, turn, seed }) => {
    const random = new Random(seed);
    const shake = (x, axis) => (x + noise * random.next()) * stretch[axis];
    return cells.map((cell) => quat.rotate(turn, cell.map(shake)));
  });

test("any cloud, however nearly its points repeat or line up, gives a polyhedron that holds it", () => {
  const holds = fc.property(clouds, (points) => {
    const { length, thickness } = spreadOf(points.flat());
    fc.pre(thickness > Math.max(5e-5, 1e-6 * length));
    const hull = convexHull(points.flat());
    expect(faultsOf(hull, points, 1e-4 * length)).toEqual([]);
    // Along any direction, it reaches as far as the farthest point does.
    for (const direction of lattice(3).map((p) => quat.rotate(TILT, vec3.subtract(p, [1, 1, 1])))) {
      const reach = (list) => Math.max(...list.map((p) => vec3.dot(p, direction)));
      expect(reach(points) - reach(hull.vertices)).toBeLessThan(1e-3 * length);
    }
    const given = new Set(points.map(String));
    expect(hull.vertices.every((vertex) => given.has(String(vertex)))).toBe(true);
  });
  fc.assert(holds, { seed: 3, numRuns: 1500 });
});
