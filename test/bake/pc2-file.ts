import { expect } from "vitest";

/** The frames of a PC2 file, whose header and length are checked. */
export function readPc2(bytes) {
  const file = Buffer.from(bytes);
  expect(file.toString("latin1", 0, 12)).toBe("POINTCACHE2\0");
  expect([file.readInt32LE(12), file.readFloatLE(20), file.readFloatLE(24)]).toEqual([1, 0, 1]);
  const [numbers, frames] = [3 * file.readInt32LE(16), file.readInt32LE(28)];
  expect(file.length).toBe(32 + 4 * numbers * frames);
  return Array.from({ length: frames }, (_, frame) =>
    new Float32Array(numbers).map((_, i) => file.readFloatLE(32 + 4 * (frame * numbers + i))),
  );
}
