// Matrices as glTF stores them: sixteen numbers, a column at a time.

import { rotationOnto, volumeOf } from "../../clip/basis.ts";
import type { ClipNode, Pose } from "../../clip/clip.ts";
import { quat, vec3, type Vec3 } from "../../math/index.ts";

export type Matrix = readonly number[];

export function matrixOf({ position, rotation, scale }: Pose): Matrix {
  const axes = [vec3.X, vec3.Y, vec3.Z].flatMap((axis, i) => [
    ...vec3.scale(quat.rotate(rotation, axis), scale[i]),
    0,
  ]);
  return [...axes, ...position, 1];
}

export function product(a: Matrix, b: Matrix): number[] {
  return a.map((_, i) =>
    [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (i % 4)] * b[(i & ~3) + k], 0),
  );
}

function columnsOf(matrix: Matrix): Vec3[] {
  return [0, 4, 8, 12].map((at) => [matrix[at], matrix[at + 1], matrix[at + 2]]);
}

/** Negative for a matrix that mirrors. */
export function determinant(matrix: Matrix): number {
  const [x, y, z] = columnsOf(matrix);
  return volumeOf([x, y, z]);
}

export function inverse(matrix: Matrix): Matrix {
  const [x, y, z, origin] = columnsOf(matrix);
  const factor = 1 / (determinant(matrix) || Infinity);
  const rows = [vec3.cross(y, z), vec3.cross(z, x), vec3.cross(x, y)].map((row) =>
    vec3.scale(row, factor),
  );
  const axes = [0, 1, 2].flatMap((column) => [...rows.map((row) => row[column]), 0]);
  return [...axes, ...rows.map((row) => -vec3.dot(row, origin)), 1];
}

export function poseOf(matrix: Matrix): Pose {
  const columns = columnsOf(matrix);
  const scale = columns.slice(0, 3).map(vec3.length) as Vec3;
  if (determinant(matrix) < 0) scale[0] = -scale[0];
  const [x, y, z] = scale.map((size, i) => vec3.scale(columns[i], size === 0 ? 0 : 1 / size));
  return { position: columns[3], rotation: rotationOnto([x, y, z]), scale };
}

/** From each node's space to the file's, in the rest pose. */
export function restMatrices(nodes: readonly ClipNode[]): Matrix[] {
  const matrices: Matrix[] = [];
  for (const { parent, rest } of nodes) {
    matrices.push(
      parent === undefined ? matrixOf(rest) : product(matrices[parent], matrixOf(rest)),
    );
  }
  return matrices;
}
