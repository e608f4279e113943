import type { Hull } from "../../geometry/hull.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import type { Mesh } from "./mesh.ts";

/** Flat, convex faces with sharp edges, each given by its corners, counter-clockwise. */
function flatMesh(faces: readonly (readonly Vec3[])[], known?: readonly Vec3[]): Mesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const indices: number[] = [];
  for (const [face, corners] of faces.entries()) {
    const [a, b, c] = corners;
    const normal =
      known?.[face] ?? vec3.normalize(vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a)));
    const first = positions.length / 3;
    corners.forEach((corner, i) => {
      positions.push(...corner);
      normals.push(...normal);
      if (i >= 2) indices.push(first, first + i - 1, first + i);
    });
  }
  return { positions, normals, indices };
}

/** Corners are numbered by their sides: 1 for +X, 2 for +Y and 4 for +Z. */
const BOX_FACES = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
];

export function boxMesh(size: ReadonlyVec3): Mesh {
  const corner = (sides: number): Vec3 =>
    size.map((extent, axis) => (sides & (1 << axis) ? extent : -extent) / 2) as Vec3;
  return flatMesh(BOX_FACES.map((face) => face.map(corner)));
}

export function hullMesh({ vertices, faces }: Hull): Mesh {
  const polygons = faces.map(({ corners }) => corners.map((corner) => vertices[corner]));
  return flatMesh(
    polygons,
    faces.map(({ normal }) => normal),
  );
}

/** A rectangle in the XZ plane that faces up. */
export function rectangleMesh(width: number, depth: number): Mesh {
  const [x, z] = [width / 2, depth / 2];
  return flatMesh([
    [
      [-x, 0, -z],
      [-x, 0, z],
      [x, 0, z],
      [x, 0, -z],
    ],
  ]);
}
