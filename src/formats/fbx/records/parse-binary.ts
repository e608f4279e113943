import { showCount } from "../../../schema/wording.ts";
import { FBX_LIMITS } from "../limits.ts";
import { ARRAY_KINDS, type ArrayType, isArrayType } from "./arrays.ts";
import { MAGIC, NUMBER_SIZES, offsetSize } from "./binary-layout.ts";
import {
  checkVersion,
  fault,
  type FbxRecord,
  type FbxTree,
  group,
  type PackedArray,
  type Value,
} from "./record.ts";

/** No deflated stream grows more than this. */
const GREATEST_INFLATION = 1032;

const decoder = new TextDecoder();

export function parseBinary(bytes: Uint8Array, file: string): FbxTree {
  return new BinaryParser(bytes, file).tree();
}

class BinaryParser {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;
  readonly #file: string;
  readonly #placeAt = (offset: number): string => `${this.#file}, byte ${offset}`;
  #at = MAGIC.length;
  #offsetSize = 4;
  #entries = 0;
  #unpackedBytes = 0;

  constructor(bytes: Uint8Array, file: string) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    this.#file = file;
  }

  tree(): FbxTree {
    const version = this.#word();
    if (decoder.decode(this.#bytes.subarray(0, MAGIC.length)) !== MAGIC) {
      this.#fail("the file is damaged. It may have been saved or sent as text.", 0);
    }
    checkVersion(version, this.#file);
    this.#offsetSize = offsetSize(version);
    return { version, root: group("", this.#list(Infinity, 0)) };
  }

  /** Records, up to an empty one or to `end`. */
  #list(end: number, depth: number): FbxRecord[] {
    if (depth > FBX_LIMITS.depth) this.#fail(`records are nested over ${FBX_LIMITS.depth} deep.`);
    const records: FbxRecord[] = [];
    while (this.#at < end) {
      const next = this.#record(end, depth);
      if (!next) break;
      records.push(next);
    }
    return records;
  }

  #record(parentEnd: number, depth: number): FbxRecord | undefined {
    const offset = this.#at;
    const [end, valueCount, valueBytes] = [this.#offset(), this.#offset(), this.#offset()];
    const name = decoder.decode(this.#slice(this.#bytes[this.#take(1)]));
    if (end === 0) return undefined;
    const valuesEnd = this.#at + valueBytes;
    if (end > parentEnd || valuesEnd > end || valueCount > valueBytes) {
      this.#fail("the file is damaged: a record's sizes do not add up.", offset);
    }
    if (end > this.#bytes.length) {
      const size = showCount(this.#bytes.length);
      this.#fail(
        `the file is cut short: it has ${size} bytes of at least ${showCount(end)}.`,
        offset,
      );
    }
    this.#entries += 1 + valueCount;
    if (this.#entries > FBX_LIMITS.entries) {
      this.#fail(`it is over the limit of ${showCount(FBX_LIMITS.entries)} records and values.`);
    }
    let types = "";
    const values: Value[] = [];
    while (values.length < valueCount) {
      const type = String.fromCharCode(this.#bytes[this.#take(1)]);
      types += type;
      values.push(this.#value(type));
    }
    if (this.#at !== valuesEnd) {
      this.#fail("the file is damaged: a record's values do not fill it.", offset);
    }
    const children = this.#at < end ? this.#list(end, depth + 1) : undefined;
    if (this.#at !== end) this.#fail("the file is damaged: a record ends too soon.", offset);
    return { name, types, values, children, offset, placeAt: this.#placeAt };
  }

  #value(type: string): Value {
    if (type === "S" || type === "R") return this.#slice(this.#word());
    if (isArrayType(type)) return this.#array(type);
    if (!NUMBER_SIZES[type]) this.#fail("the file is damaged: a value has no known type.");
    const at = this.#take(NUMBER_SIZES[type]);
    switch (type) {
      case "Y":
        return this.#view.getInt16(at, true);
      case "I":
        return this.#view.getInt32(at, true);
      case "L":
        return this.#view.getBigInt64(at, true);
      case "F":
        return this.#view.getFloat32(at, true);
      case "D":
        return this.#view.getFloat64(at, true);
      default:
        return this.#view.getInt8(at);
    }
  }

  #array(type: ArrayType): PackedArray {
    const offset = this.#at;
    const [length, encoding, bytes] = [this.#word(), this.#word(), this.#slice(this.#word())];
    const size = length * ARRAY_KINDS[type].BYTES_PER_ELEMENT;
    const isDeflated = encoding === 1;
    const fits = isDeflated ? size <= GREATEST_INFLATION * bytes.length : size === bytes.length;
    if (encoding > 1 || !fits) {
      this.#fail(`the file is damaged: an array lacks its ${showCount(length)} numbers.`, offset);
    }
    this.#unpackedBytes += size;
    if (size > FBX_LIMITS.arrayBytes || this.#unpackedBytes > FBX_LIMITS.unpackedBytes) {
      const limits = `${FBX_LIMITS.arrayBytes >> 20} MiB for one, or ${FBX_LIMITS.unpackedBytes / 2 ** 30} GiB in all`;
      this.#fail(`its arrays unpack to more than the limit of ${limits}.`, offset);
    }
    return { length, isDeflated, bytes };
  }

  #offset(): number {
    return this.#offsetSize === 4 ? this.#word() : this.#word() + 2 ** 32 * this.#word();
  }

  #word(): number {
    return this.#view.getUint32(this.#take(4), true);
  }

  #slice(size: number): Uint8Array {
    return this.#bytes.subarray(this.#take(size), this.#at);
  }

  /** Steps over some bytes, and gives the offset of the first. */
  #take(size: number): number {
    if (this.#at + size > this.#bytes.length) this.#fail("the file is cut short, or damaged.");
    return (this.#at += size) - size;
  }

  #fail(reason: string, offset = this.#at): never {
    throw fault({ offset, placeAt: this.#placeAt }, reason);
  }
}
