import { InputError } from "../../../schema/input-error.ts";

/** An array as a binary file has it. Most are never unpacked, and go back as they came. */
export interface PackedArray {
  readonly length: number;
  readonly isDeflated: boolean;
  readonly bytes: Uint8Array;
}

/** Text from a binary file stays bytes, so that names in any encoding go back as they came. */
export type Value = number | bigint | string | Uint8Array | PackedArray;

/** An FBX file is a tree of these. */
export interface FbxRecord {
  readonly name: string;
  /** A letter for each value: `CYILFD` are numbers, `S` text, `R` bytes, and `bcilfd` arrays. */
  readonly types: string;
  readonly values: readonly Value[];
  /** Autodesk's reader tells an empty list from none. */
  readonly children?: readonly FbxRecord[] | undefined;
  /** Where it was read, and how to say that in a message. */
  readonly offset?: number;
  readonly placeAt?: (offset: number) => string;
}

export interface FbxTree {
  /** 7400 for FBX 7.4. */
  readonly version: number;
  readonly root: FbxRecord;
}

/** Between an object's name and its class. */
export const CLASS_MARK = "\0\x01";

const decoder = new TextDecoder();

export function record(
  name: string,
  types = "",
  values: readonly Value[] = [],
  children?: readonly FbxRecord[],
): FbxRecord {
  return { name, types, values, children };
}

export const group = (name: string, children: readonly FbxRecord[]): FbxRecord =>
  record(name, "", [], children);
export const integer = (name: string, value: number): FbxRecord => record(name, "I", [value]);
export const text = (name: string, value: string): FbxRecord => record(name, "S", [value]);

export function childOf(parent: FbxRecord | undefined, name: string): FbxRecord | undefined {
  return parent?.children?.find((child) => child.name === name);
}

export function childrenOf(parent: FbxRecord | undefined, name: string): FbxRecord[] {
  return parent?.children?.filter((child) => child.name === name) ?? [];
}

export function needChild(parent: FbxRecord, name: string): FbxRecord {
  const child = childOf(parent, name);
  if (!child) throw fault(parent, `this ${parent.name} has no ${name}.`);
  return child;
}

export function textAt(source: FbxRecord | undefined, index = 0): string {
  const value = source?.values[index];
  if (value instanceof Uint8Array) return decoder.decode(value);
  return typeof value === "string" ? value : "";
}

export function numberAt(source: FbxRecord, index = 0): number {
  const value = source.values[index];
  const number = typeof value === "bigint" ? Number(value) : value;
  if (typeof number === "number" && Number.isFinite(number)) return number;
  const name = source.name === "P" ? textAt(source) : source.name;
  const found = typeof number === "number" ? number : value === undefined ? "nothing" : "text";
  throw fault(source, `${name} has ${found} where it needs a number.`);
}

export function idAt(source: FbxRecord, index = 0): bigint {
  const value = source.values[index];
  return typeof value === "bigint" ? value : BigInt(Math.trunc(numberAt(source, index)));
}

export function fault({ offset = 0, placeAt }: Partial<FbxRecord>, reason: string): InputError {
  return new InputError([], reason, placeAt?.(offset));
}

export function checkVersion(version: number, place: string): void {
  if (version >= 7000 && version < 8000) return;
  const advice = "Export it again as FBX 2011 (7.1) or later.";
  const reason = `it is FBX ${(version / 1000).toFixed(1)}, and only FBX 7 can be read. ${advice}`;
  throw new InputError([], reason, place);
}
