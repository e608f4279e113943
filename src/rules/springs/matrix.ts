import type { ReadonlyVec3, Vec3 } from "../../math/index.ts";

/** A small square matrix, by rows. */
export type Matrix = readonly (readonly number[])[];

export function matrixOf(size: number, entry: (row: number, column: number) => number): Matrix {
  const rows: number[][] = [];
  for (let i = 0; i < size; i++) {
    const row: number[] = [];
    for (let j = 0; j < size; j++) row.push(entry(i, j));
    rows.push(row);
  }
  return rows;
}

export function dot(a: readonly number[], b: readonly number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** The matrix times a column of vectors. */
export function mix(matrix: Matrix, vectors: readonly ReadonlyVec3[]): Vec3[] {
  return matrix.map((row) => {
    const sum: Vec3 = [0, 0, 0];
    for (let j = 0; j < row.length; j++) {
      for (let axis = 0; axis < 3; axis++) sum[axis] += row[j] * vectors[j][axis];
    }
    return sum;
  });
}

/** Solves `matrix · x = b` for any b, by Cholesky's method: it must be symmetric and positive. */
export function solverOf(matrix: Matrix): (b: readonly number[]) => number[] {
  const lower: number[][] = [];
  matrix.forEach((entries, i) => {
    const row: number[] = [];
    for (let j = 0; j < i; j++) row.push((entries[j] - dot(row, lower[j])) / lower[j][j]);
    // Rounding can take all that is left of a row that nearly repeats the earlier ones.
    row.push(Math.sqrt(Math.max(entries[i] - dot(row, row), 1e-14 * entries[i])));
    lower.push(row);
  });
  return (b) => {
    const x: number[] = [];
    lower.forEach((row, i) => x.push((b[i] - dot(x, row)) / row[i]));
    for (let i = x.length - 1; i >= 0; i--) {
      x[i] /= lower[i][i];
      for (let j = 0; j < i; j++) x[j] -= lower[i][j] * x[i];
    }
    return x;
  };
}

export function invert(matrix: Matrix): Matrix {
  return matrixOf(matrix.length, (i, j) => Number(i === j)).map(solverOf(matrix));
}
