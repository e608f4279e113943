import { InputError } from "../../../schema/input-error.ts";
import { FBX_LIMITS } from "../limits.ts";
import { isArrayType } from "./arrays.ts";
import { MAGIC, NUMBER_SIZES, offsetSize } from "./binary-layout.ts";
import { type FbxRecord, type FbxTree, type PackedArray, record, type Value } from "./record.ts";

const fromHex = (hex: string): Uint8Array =>
  Uint8Array.from(hex.match(/../g)!, (pair) => Number.parseInt(pair, 16));

// Autodesk's reader checks these three against one another, by a rule that is not published.
// This matching set was found by the authors of Blender's exporter.
const CREATION_TIME = "1970-01-01 10:00:00:000";
const FILE_ID = fromHex("28b32aebb624ccc2bfc8b02aa92bfcf1");
const FOOTER_ID = fromHex("fabcab09d0c8d466b176fb831cf7267e");

const CLOSING_MAGIC = fromHex("f85a8c6adef5d97eece90ce3758f290b");
const LONGEST_FOOTER = 176;

const encoder = new TextEncoder();

/** A tree as a binary file, with the identity and the footer that Autodesk's reader asks for. */
export function encodeBinary({ version, root }: FbxTree): Uint8Array {
  const writer = new BinaryWriter(offsetSize(version));
  writer.bytes(encoder.encode(MAGIC));
  writer.number("I", version);
  writer.list(withIdentity(root.children ?? []));
  writer.footer(version);
  return writer.finish();
}

function withIdentity(records: readonly FbxRecord[]): FbxRecord[] {
  const identity = [
    record("FileId", "R", [FILE_ID]),
    record("CreationTime", "S", [CREATION_TIME]),
    records.find(({ name }) => name === "Creator") ?? record("Creator", "S", ["Aplomb"]),
  ];
  const others = records.filter(({ name }) => !identity.some((own) => own.name === name));
  const after = others.findIndex(({ name }) => name === "FBXHeaderExtension") + 1;
  return [...others.slice(0, after), ...identity, ...others.slice(after)];
}

class BinaryWriter {
  readonly #offsetSize: number;
  #bytes = new Uint8Array(1 << 16);
  #view = new DataView(this.#bytes.buffer);
  #length = 0;

  constructor(offsetSize: number) {
    this.#offsetSize = offsetSize;
  }

  /** Records, and the empty one that closes them. */
  list(records: readonly FbxRecord[]): void {
    for (const each of records) this.#record(each);
    this.#skip(3 * this.#offsetSize + 1);
  }

  footer(version: number): void {
    this.bytes(FOOTER_ID);
    this.#skip(4);
    this.#skip(16 - (this.#length % 16));
    this.number("I", version);
    this.#skip(120);
    this.bytes(CLOSING_MAGIC);
  }

  finish(): Uint8Array {
    return this.#bytes.subarray(0, this.#length);
  }

  bytes(bytes: Uint8Array): void {
    const at = this.#skip(bytes.length);
    this.#bytes.set(bytes, at);
  }

  number(type: string, value: number | bigint): void {
    const at = this.#skip(NUMBER_SIZES[type]);
    if (type === "L") this.#view.setBigInt64(at, BigInt(value), true);
    else if (type === "D") this.#view.setFloat64(at, Number(value), true);
    else if (type === "F") this.#view.setFloat32(at, Number(value), true);
    else if (type === "I") this.#view.setInt32(at, Number(value), true);
    else if (type === "Y") this.#view.setInt16(at, Number(value), true);
    else this.#view.setInt8(at, Number(value));
  }

  #record({ name, types, values, children }: FbxRecord): void {
    const head = this.#skip(3 * this.#offsetSize);
    const nameBytes = encoder.encode(name).subarray(0, 255);
    this.number("C", nameBytes.length);
    this.bytes(nameBytes);
    const valuesStart = this.#length;
    values.forEach((value, i) => this.#value(types[i], value));
    const valueBytes = this.#length - valuesStart;
    if (children) this.list(children);
    [this.#length, values.length, valueBytes].forEach((number, i) =>
      this.#view.setUint32(head + i * this.#offsetSize, number, true),
    );
  }

  #value(type: string, value: Value): void {
    this.number("C", type.charCodeAt(0));
    if (typeof value === "number" || typeof value === "bigint") return this.number(type, value);
    if (isArrayType(type)) {
      const { length, isDeflated, bytes } = value as PackedArray;
      this.number("I", length);
      this.number("I", isDeflated ? 1 : 0);
      value = bytes;
    }
    const bytes = typeof value === "string" ? encoder.encode(value) : (value as Uint8Array);
    this.number("I", bytes.length);
    this.bytes(bytes);
  }

  /** Leaves some zeros, and gives the offset of the first. */
  #skip(size: number): number {
    const length = this.#length + size;
    if (length > this.#bytes.length) this.#grow(length + LONGEST_FOOTER);
    this.#length = length;
    return length - size;
  }

  #grow(needed: number): void {
    if (needed > FBX_LIMITS.writtenBytes) {
      throw new InputError([], "the FBX file would be over the limit of 2 GiB. Shorten the clip.");
    }
    const larger = new Uint8Array(Math.min(2 * needed, FBX_LIMITS.writtenBytes));
    larger.set(this.#bytes);
    this.#bytes = larger;
    this.#view = new DataView(larger.buffer);
  }
}
