// A snapshot's bytes, all little-endian: a header, a JSON text, then the lists that the text refers to.
import { InputError } from "../../schema/index.ts";

const FORMAT_VERSION = 1;
const MAGIC = [..."APLMSNAP"].map((letter) => letter.charCodeAt(0));
/** Byte offsets. The checksum covers all that follows it. */
const HEADER = { version: 8, length: 12, checksum: 16, textLength: 20, end: 24 };
const MAX_BYTES = 2 ** 31 - 1;
const ALIGNMENT = 8;

const LIST_TYPES = {
  u8: Uint8Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};
type ListType = keyof typeof LIST_TYPES;

/** Stands in the text for what JSON cannot hold. */
type Reference = { $: "-0" } | { $: ListType; at: number; bytes: number };

const aligned = (size: number): number => Math.ceil(size / ALIGNMENT) * ALIGNMENT;
const viewOf = (bytes: Uint8Array) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

export function refuse(reason: string): never {
  throw new InputError([], reason);
}

let crcTable: Int32Array | undefined;

/** The CRC-32 of zip and PNG. */
function crc32(bytes: Uint8Array): number {
  const table = (crcTable ??= Int32Array.from({ length: 256 }, (_, entry) => {
    for (let bit = 0; bit < 8; bit++) entry = (entry >>> 1) ^ (entry & 1 ? 0xedb88320 : 0);
    return entry;
  }));
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = table[(crc ^ bytes[i]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** `content` is plain data and typed arrays. One that occurs twice is stored once. */
export function pack(content: unknown): Uint8Array<ArrayBuffer> {
  const lists = new Map<ArrayBufferView, Reference & { at: number }>();
  let listBytes = 0;
  function refer(list: ArrayBufferView): Reference {
    // A reader cannot tell which empty lists were one, so the bytes must not depend on that.
    if (!lists.has(list) || list.byteLength === 0) {
      const [type] = Object.entries(LIST_TYPES).find(([, Type]) => list instanceof Type)!;
      lists.set(list, { $: type as ListType, at: listBytes, bytes: list.byteLength });
      listBytes += aligned(list.byteLength);
    }
    return lists.get(list)!;
  }
  const json = JSON.stringify(content, function (this: Record<string, unknown>, key, value) {
    // A Node Buffer has been through its own toJSON() by now.
    const original = this[key];
    if (ArrayBuffer.isView(original)) return refer(original);
    return Object.is(value, -0) ? { $: "-0" } : (value as unknown);
  });
  const text = new TextEncoder().encode(json);
  const start = aligned(HEADER.end + text.length);
  if (start + listBytes > MAX_BYTES) throw new RangeError("A snapshot may have at most 2 GB.");

  const bytes = new Uint8Array(start + listBytes);
  bytes.set(MAGIC);
  bytes.set(text, HEADER.end);
  for (const [{ buffer, byteOffset, byteLength }, { at }] of lists) {
    bytes.set(new Uint8Array(buffer, byteOffset, byteLength), start + at);
  }
  const view = viewOf(bytes);
  view.setUint32(HEADER.version, FORMAT_VERSION, true);
  view.setUint32(HEADER.length, bytes.length, true);
  view.setUint32(HEADER.textLength, text.length, true);
  view.setUint32(HEADER.checksum, crc32(bytes.subarray(HEADER.textLength)), true);
  return bytes;
}

function checkHeader(bytes: Uint8Array): void {
  if (bytes.length === 0) refuse("the snapshot is empty.");
  if (MAGIC.some((byte, i) => i < bytes.length && byte !== bytes[i])) {
    refuse('this is not an Aplomb snapshot: those start with "APLMSNAP".');
  }
  if (bytes.length < HEADER.end) refuse("the snapshot is cut short within its header.");
  const read = (at: number): number => viewOf(bytes).getUint32(at, true);
  const [version, length] = [read(HEADER.version), read(HEADER.length)];
  if (version > FORMAT_VERSION) {
    refuse(
      `the snapshot has format version ${version}, which needs a newer Aplomb. This one reads version ${FORMAT_VERSION}.`,
    );
  }
  if (length !== bytes.length) {
    const fault = bytes.length < length ? "is cut short" : "has something after its end";
    refuse(`the snapshot ${fault}: it has ${bytes.length} bytes, and should have ${length}.`);
  }
  if (version === 0 || read(HEADER.checksum) !== crc32(bytes.subarray(HEADER.textLength))) {
    refuse("the snapshot has been altered: its checksum does not match.");
  }
}

/** Turns references back into values. The lists are copies, and none overlaps another. */
function resolverOf(area: Uint8Array): (key: string, value: unknown) => unknown {
  const lists = new Map<number, ArrayBufferView>();
  let unread = area.length;
  return (_key, value) => {
    if (typeof value !== "object" || value === null || !("$" in value)) return value;
    const reference = value as Reference;
    if (reference.$ === "-0") return -0;
    const { $: type, at, bytes } = reference;
    // An empty list has the place of the one after it.
    if (bytes > 0 && lists.has(at)) return lists.get(at);
    const fits = at >= 0 && bytes >= 0 && at + bytes <= area.length && (unread -= bytes) >= 0;
    if (!fits || !Object.hasOwn(LIST_TYPES, type)) throw new RangeError("a list is out of place");
    const list = new LIST_TYPES[type](new Uint8Array(area.subarray(at, at + bytes)).buffer);
    if (bytes > 0) lists.set(at, list);
    return list;
  };
}

/** What `pack` was given, still to be checked. */
export function unpack(input: unknown): unknown {
  const bytes = input instanceof ArrayBuffer ? new Uint8Array(input) : input;
  if (!(bytes instanceof Uint8Array))
    refuse("restore() takes the Uint8Array that snapshot() gave.");
  checkHeader(bytes);
  const textEnd = HEADER.end + viewOf(bytes).getUint32(HEADER.textLength, true);
  try {
    const text = new TextDecoder().decode(bytes.subarray(HEADER.end, textEnd));
    return JSON.parse(text, resolverOf(bytes.subarray(aligned(textEnd))));
  } catch {
    return refuse("the snapshot is damaged: its contents cannot be read.");
  }
}
