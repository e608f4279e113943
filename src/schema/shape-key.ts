import { mix } from "../geometry/triple-table.ts";
import type { Shape } from "./shape.ts";

/** 128 bits that stand for a list's contents. */
export function digest(list: ArrayBufferView): string {
  const words = new Int32Array(list.buffer, list.byteOffset, list.byteLength / 4);
  let [a, b, c, d] = [1, 2, 3, words.length];
  for (let i = 0; i < words.length; i++) {
    a = mix(a ^ words[i]);
    b = mix(b + words[i]) ^ a;
    c = mix(c + a) ^ i;
    d = mix(d ^ b) + c;
  }
  return [a, b, c, d].map((word) => (word >>> 0).toString(36)).join(".");
}

const digests = new WeakMap<object, string>();

function shorten(_key: string, value: unknown): unknown {
  if (!ArrayBuffer.isView(value)) return value;
  if (!digests.has(value)) digests.set(value, digest(value));
  return digests.get(value);
}

/** Short text that is equal for equal shapes, however long their lists. */
export function shapeKey(shape: Shape): string {
  // A replacer makes the plain shapes, which are the many, several times slower.
  return "radius" in shape || shape.type === "box"
    ? JSON.stringify(shape)
    : JSON.stringify(shape, shorten);
}
