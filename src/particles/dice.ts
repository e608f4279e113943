import { mix } from "../geometry/triple-table.ts";

const GOLDEN_STEP = 0x9e3779b9;

/** The key of the `number`th thing that comes of `origin`, which is a seed or another key. */
export function keyOf(origin: number, number: number): number {
  return mix((mix(number ^ GOLDEN_STEP) + origin) | 0);
}

/** From 0 up to 1, as the kernel's `roll`. */
export function roll(key: number, die: number): number {
  return (mix((key + Math.imul(die, GOLDEN_STEP)) | 0) >>> 8) / 0x1000000;
}
