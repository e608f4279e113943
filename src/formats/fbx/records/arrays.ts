import { Unzlib, zlibSync } from "fflate";
import { fault, type FbxRecord, type PackedArray, record } from "./record.ts";

export const ARRAY_KINDS = {
  b: Uint8Array,
  c: Uint8Array,
  i: Int32Array,
  l: BigInt64Array,
  f: Float32Array,
  d: Float64Array,
};

export type ArrayType = keyof typeof ARRAY_KINDS;
type Numbers = Uint8Array | Int32Array | BigInt64Array | Float32Array | Float64Array;

/** Deflate can grow bytes a thousandfold, so an array that lies about its length is fed slowly. */
const FEED = 1 << 16;
const SMALLEST_WORTH_DEFLATING = 256;

export const isArrayType = (type: string): type is ArrayType => Object.hasOwn(ARRAY_KINDS, type);

export function packed(numbers: Numbers): PackedArray {
  const bytes = new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength);
  return { length: numbers.length, isDeflated: false, bytes };
}

function deflated(array: PackedArray): PackedArray {
  if (array.isDeflated || array.bytes.length < SMALLEST_WORTH_DEFLATING) return array;
  return { ...array, isDeflated: true, bytes: zlibSync(array.bytes, { level: 1 }) };
}

export function arrayRecord(name: string, type: ArrayType, numbers: Numbers): FbxRecord {
  return record(name, type, [deflated(packed(numbers))]);
}

/** The array that a record holds, in its own type. */
export function unpack(source: FbxRecord): Numbers {
  const type = source.types[0];
  if (!isArrayType(type)) throw fault(source, `${source.name} must be an array.`);
  const { length, isDeflated, bytes } = source.values[0] as PackedArray;
  const numbers = new ARRAY_KINDS[type](length);
  const target = new Uint8Array(numbers.buffer);
  if (!isDeflated) target.set(bytes);
  else if (length > 0 && !inflateInto(target, bytes)) {
    throw fault(source, `the compressed numbers of ${source.name} are damaged.`);
  }
  return numbers;
}

/** The array that a record holds, whose numbers must be finite. */
export function numbersOf(source: FbxRecord): Float64Array {
  const own = unpack(source);
  const numbers = new Float64Array(own.length);
  for (let i = 0; i < own.length; i++) {
    numbers[i] = Number(own[i]);
    if (Number.isFinite(numbers[i])) continue;
    throw fault(source, `number ${i + 1} of ${source.name} is ${numbers[i]}.`);
  }
  return numbers;
}

function inflateInto(target: Uint8Array, bytes: Uint8Array): boolean {
  let filled = 0;
  const stream = new Unzlib((chunk) => {
    target.set(chunk, filled);
    filled += chunk.length;
  });
  try {
    for (let at = 0; at < bytes.length; at += FEED) {
      stream.push(bytes.subarray(at, at + FEED), at + FEED >= bytes.length);
    }
  } catch {
    return false;
  }
  return filled === target.length && hasChecksum(target, bytes.subarray(-4));
}

/** Adler-32, which the library skips. It is all that tells a changed number from a right one. */
function hasChecksum(bytes: Uint8Array, [b1, b0, a1, a0]: Uint8Array): boolean {
  let [a, b] = [1, 0];
  for (let i = 0; i < bytes.length; i++) {
    a = (a + bytes[i]) % 65521;
    b = (b + a) % 65521;
  }
  return a === 256 * a1 + a0 && b === 256 * b1 + b0;
}
