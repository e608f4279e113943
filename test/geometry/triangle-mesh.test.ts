import fc from "fast-check";
import { expect, test } from "vitest";
import { areaNormal, pointAt } from "../../src/geometry/points.ts";
import { heightfieldMesh, prepareMesh } from "../../src/geometry/triangle-mesh.ts";

const SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0];
const triples = (list) => Array.from({ length: list.length / 3 }, (_, i) => pointAt(list, i));

test("triangles with their own vertices are welded, across rounding and -0", () => {
  const positions = [0, 0, 0, 1, 0, 0, 1, 1, 0, -0, -2e-16, 0, 1, 1 + 1e-9, 0, 0, 1, 0, 7, 7, 7];
  const mesh = prepareMesh(positions, [0, 1, 2, 3, 4, 5]);
  expect([...mesh.positions]).toEqual(SQUARE);
  expect([...mesh.indices]).toEqual([0, 1, 2, 0, 2, 3]);
  expect([...mesh.opposites]).toEqual([-1, -1, 3, 1, -1, -1]);
});

test("points, lines and repeats are dropped, and a triangle's back is kept", () => {
  const indices = [0, 1, 2, 1, 2, 0, 0, 0, 1, 0, 1, 4, 3, 3, 3, 0, 2, 1];
  const mesh = prepareMesh([...SQUARE, 2, 0, 0], indices);
  expect([...mesh.indices]).toEqual([0, 1, 2, 0, 2, 1]);
  expect([...mesh.opposites]).toEqual([-1, -1, -1, -1, -1, -1]);
});

test("in any heap of triangles, the opposites are those that a search of all pairs finds", () => {
  const twisted = Array.from({ length: 7 }, (_, t) => [t, t * t, t * t * t]).flat();
  const heaps = fc.array(fc.tuple(fc.nat(6), fc.nat(6), fc.nat(6)), { maxLength: 16, size: "max" });
  const agrees = fc.property(heaps, (heap) => {
    const { indices, opposites } = prepareMesh(twisted, heap.flat());
    const edges = triples(indices).flatMap(([a, b, c]) => [
      [a, b, c],
      [b, c, a],
      [c, a, b],
    ]);
    const expected = edges.map(([from, to, far]) => {
      const alongside = edges.filter(([a, b]) => a === from && b === to);
      const against = edges.filter(([a, b]) => a === to && b === from);
      return alongside.length === 1 && against.length === 1 && against[0][2] !== far
        ? against[0][2]
        : -1;
    });
    expect([...opposites]).toEqual(expected);
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

test("a height field is centred, runs row by row along Z, and faces up", () => {
  const { positions, indices } = heightfieldMesh({
    heights: [1, 2, 3, 4, 5, 6],
    columns: 3,
    size: [4, 10],
  });
  const points = triples(positions);
  expect([points[0], points[2], points[4]]).toEqual([
    [-2, 1, -5],
    [2, 3, -5],
    [0, 5, 5],
  ]);
  const shadows = triples(indices).map(
    (corners) => areaNormal(...corners.map((i) => points[i]))[1] / 2,
  );
  expect(shadows).toEqual([10, 10, 10, 10]);
});
