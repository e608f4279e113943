import { boundsOf, type Points } from "../../geometry/points.ts";
import { clamp, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

/** Nearly cubic cells that fill the bounds of some points exactly, at least two each way. */
export class Grid {
  readonly counts: Vec3;
  readonly cell: Vec3;
  /** The longest side of a cell. */
  readonly pitch: number;
  readonly #low: Vec3;

  constructor(points: Points, pitch: number) {
    const { low, high } = boundsOf(points);
    const size = vec3.subtract(high, low);
    this.#low = low;
    this.counts = size.map((side) => Math.max(2, Math.round(side / pitch))) as Vec3;
    this.cell = size.map((side, axis) => side / this.counts[axis]) as Vec3;
    this.pitch = Math.max(...this.cell);
  }

  /** A number for a node, and for the cell whose lowest corner it is. */
  keyOf([i, j, k]: ReadonlyVec3): number {
    return i + (this.counts[0] + 2) * (j + (this.counts[1] + 2) * k);
  }

  cellAt(point: ReadonlyVec3): Vec3 {
    return this.counts.map((count, axis) =>
      clamp(Math.floor((point[axis] - this.#low[axis]) / this.cell[axis]), 0, count - 1),
    ) as Vec3;
  }

  positionOf(node: ReadonlyVec3): Vec3 {
    return this.#low.map((low, axis) => low + node[axis] * this.cell[axis]) as Vec3;
  }

  /** All of them, or those within `reach` of a box's corners. */
  cells(around?: readonly ReadonlyVec3[], reach = 0): Vec3[] {
    const margin: Vec3 = [reach, reach, reach];
    const bounds = around && boundsOf(around.flat());
    const first = bounds ? this.cellAt(vec3.subtract(bounds.low, margin)) : vec3.ZERO;
    const last = this.cellAt(bounds ? vec3.add(bounds.high, margin) : this.positionOf(this.counts));
    const cells: Vec3[] = [];
    for (let k = first[2]; k <= last[2]; k++) {
      for (let j = first[1]; j <= last[1]; j++) {
        for (let i = first[0]; i <= last[0]; i++) cells.push([i, j, k]);
      }
    }
    return cells;
  }
}
