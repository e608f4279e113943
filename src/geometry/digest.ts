import { mix } from "./triple-table.ts";

/** 128 bits that stand for a list's contents. */
function digest({ buffer, byteOffset, byteLength }: ArrayBufferView): string {
  const view = new DataView(buffer, byteOffset, byteLength);
  let [a, b, c, d] = [1, 2, 3, byteLength];
  for (let at = 0; at < byteLength;) {
    const isWord = at + 4 <= byteLength;
    const value = isWord ? view.getInt32(at, true) : view.getUint8(at);
    at += isWord ? 4 : 1;
    a = mix(a ^ value);
    b = mix(b + value) ^ a;
    c = mix(c + a) ^ at;
    d = (mix(d ^ b) + c) | 0;
  }
  return [a, b, c, d].map((word) => (word >>> 0).toString(36)).join(".");
}

const digests = new WeakMap<object, string>();

function shorten(_key: string, value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return value;
  if (!digests.has(value)) digests.set(value, digest(value));
  return digests.get(value);
}

/** JSON with a digest, worked out once, in place of each typed array. */
export function shortJson(data: unknown): string {
  return JSON.stringify(data, shorten);
}
