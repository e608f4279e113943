import { type AccessorType, FLOAT, WIDTHS } from "./accessors.ts";
import type { Item } from "./json.ts";

/** An accessor that has no place in a buffer yet. */
export interface Data {
  readonly bytes: Uint8Array;
  readonly accessor: Item<"accessors"> & { min?: number[]; max?: number[] };
}

export function dataOf(
  numbers: Float32Array | Uint16Array | Uint32Array,
  type: AccessorType,
  componentType: number,
): Data {
  const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  return { bytes, accessor: { componentType, type, count: numbers.length / WIDTHS[type] } };
}

export function floatData(numbers: ArrayLike<number>, type: AccessorType): Data {
  return dataOf(new Float32Array(numbers), type, FLOAT);
}

/** With the bounds that glTF demands of times and positions. */
export function boundedData(numbers: ArrayLike<number>, type: AccessorType): Data {
  const [floats, width] = [new Float32Array(numbers), WIDTHS[type]];
  const [min, max] = [[...floats.subarray(0, width)], [...floats.subarray(0, width)]];
  floats.forEach((value, i) => {
    min[i % width] = Math.min(min[i % width], value);
    max[i % width] = Math.max(max[i % width], value);
  });
  const { bytes, accessor } = dataOf(floats, type, FLOAT);
  return { bytes, accessor: { ...accessor, min, max } };
}

export const timeData = (times: Float64Array): Data => boundedData(times, "SCALAR");

export interface Stretch {
  byteOffset?: number;
  readonly byteLength: number;
}

/** Bytes in pieces, each of which starts on a multiple of four. */
export class Binary {
  readonly pieces: Uint8Array[] = [];
  byteLength = 0;

  add(bytes: Uint8Array): Required<Stretch> {
    const [byteOffset, padding] = [this.byteLength, new Uint8Array(-bytes.length & 3)];
    this.pieces.push(bytes, padding);
    this.byteLength += bytes.length + padding.length;
    return { byteOffset, byteLength: bytes.length };
  }

  /** Adds the parts of `bytes` that lie in `stretches`, which may overlap, and moves those along. */
  keep(bytes: Uint8Array, stretches: readonly Stretch[]): void {
    const startOf = ({ byteOffset = 0 }: Stretch): number => byteOffset;
    const sorted = [...stretches].sort((a, b) => startOf(a) - startOf(b));
    for (let i = 0; i < sorted.length;) {
      const start = startOf(sorted[i]) & ~3;
      let end = startOf(sorted[i]);
      for (; i < sorted.length && startOf(sorted[i]) <= end; i++) {
        end = Math.max(end, startOf(sorted[i]) + sorted[i].byteLength);
        sorted[i].byteOffset = startOf(sorted[i]) - start + this.byteLength;
      }
      this.add(bytes.subarray(start, end));
    }
  }

  append(other: Binary): Required<Stretch> {
    const byteOffset = this.byteLength;
    for (const piece of other.pieces) this.pieces.push(piece);
    this.byteLength += other.byteLength;
    return { byteOffset, byteLength: other.byteLength };
  }
}
