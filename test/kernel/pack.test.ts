import fc from "fast-check";
import { expect, test } from "vitest";
import { pack } from "../../build/kernel/pack.ts";
import { unpackKernel } from "../../src/effects/compile-kernel.ts";

test("any bytes come back whole from text that is safe in a string and in a page", () => {
  const everyByte = Uint8Array.from({ length: 70_000 }, (_, i) => i);
  const property = fc.property(fc.uint8Array({ minLength: 1, size: "large" }), (bytes) => {
    const packed = pack(bytes);
    expect(packed.text).not.toMatch(/[^ -~]|["\\<]/);
    expect(Buffer.compare(unpackKernel(packed), bytes)).toBe(0);
  });
  fc.assert(property, { seed: 1, numRuns: 20, examples: [[everyByte]] });
});
