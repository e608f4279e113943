// Column-major 4×4 matrices from a frame's numbers. These run for every object in every frame, so
// they pass no numbers but indices: any other that crosses a call may be boxed on the heap.
import { POSE_SIZE } from "../../simulation/simulation.ts";

export const MATRIX_SIZE = 16;

/** Writes position · rotation · scale of the object at `index`. The last row is left alone. */
export function writeMatrix(out: number[], poses: Float64Array, index: number): void {
  const from = index * POSE_SIZE;
  const x = poses[from + 3];
  const y = poses[from + 4];
  const z = poses[from + 5];
  const w = poses[from + 6];
  const scaleX = poses[from + 7];
  const scaleY = poses[from + 8];
  const scaleZ = poses[from + 9];
  out[0] = (1 - 2 * (y * y + z * z)) * scaleX;
  out[1] = 2 * (x * y + w * z) * scaleX;
  out[2] = 2 * (x * z - w * y) * scaleX;
  out[4] = 2 * (x * y - w * z) * scaleY;
  out[5] = (1 - 2 * (x * x + z * z)) * scaleY;
  out[6] = 2 * (y * z + w * x) * scaleY;
  out[8] = 2 * (x * z + w * y) * scaleZ;
  out[9] = 2 * (y * z - w * x) * scaleZ;
  out[10] = (1 - 2 * (x * x + y * y)) * scaleZ;
  out[12] = poses[from];
  out[13] = poses[from + 1];
  out[14] = poses[from + 2];
}

/** Multiplies a matrix on the right by the inner rotation at `index`. */
export function turnInside(out: number[], inner: Float64Array, index: number): void {
  const x = inner[4 * index];
  const y = inner[4 * index + 1];
  const z = inner[4 * index + 2];
  const w = inner[4 * index + 3];
  // That turns each row by the inverse rotation: r + 2 (r × q) × q + 2 w (r × q).
  for (let row = 0; row < 3; row++) {
    const crossX = out[row + 4] * z - out[row + 8] * y;
    const crossY = out[row + 8] * x - out[row] * z;
    const crossZ = out[row] * y - out[row + 4] * x;
    out[row] += 2 * (crossY * z - crossZ * y + w * crossX);
    out[row + 4] += 2 * (crossZ * x - crossX * z + w * crossY);
    out[row + 8] += 2 * (crossX * y - crossY * x + w * crossZ);
  }
}
