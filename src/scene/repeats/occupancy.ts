import { areApart, type Volume } from "./volume.ts";

/** Distant cells may share a key, which costs a wasted test and nothing else. */
function cellKey(x: number, y: number, z: number): number {
  return (Math.imul(x, 73856093) + Math.imul(y, 19349663) + Math.imul(z, 83492791)) >> 1;
}

/** The volumes placed so far, in hash grids of several sizes, so that a test meets only those near. */
export class Occupancy {
  readonly #gridByCellSize = new Map<number, Map<number, Volume[]>>();
  readonly #radius: number;
  readonly #gap: number;

  /** @param radius Of the volumes that will be tested. */
  constructor(radius: number, gap: number) {
    this.#radius = radius;
    this.#gap = gap;
  }

  add(volume: Volume): void {
    // Cells are twice the distance at which it matters, so a test looks in two along each axis.
    let size = 2 * (2 * this.#radius + this.#gap);
    while (size < 2 * (volume.radius + this.#radius + this.#gap)) size *= 2;
    const grid = this.#gridByCellSize.get(size) ?? new Map<number, Volume[]>();
    this.#gridByCellSize.set(size, grid);
    const [x, y, z] = volume.center.map((value) => Math.floor(value / size));
    const cell = grid.get(cellKey(x, y, z));
    if (cell) cell.push(volume);
    else grid.set(cellKey(x, y, z), [volume]);
  }

  hasRoomFor(volume: Volume): boolean {
    for (const [size, grid] of this.#gridByCellSize) {
      const [x, y, z] = volume.center.map((value) => Math.floor(value / size - 0.5));
      for (let corner = 0; corner < 8; corner++) {
        const cell = grid.get(
          cellKey(x + (corner & 1), y + ((corner >> 1) & 1), z + (corner >> 2)),
        );
        if (cell?.some((other) => !areApart(volume, other, this.#gap))) return false;
      }
    }
    return true;
  }
}
