import { expect, test } from "vitest";
import { playScene } from "../../src/scene/index.ts";

const many = (count, entry) => Array.from({ length: count }, () => entry);
const ground = (shape) => ({ type: "static", shape });
const largest = { type: "terrain", resolution: 1024 };
const compound = { type: "compound", children: many(5, { shape: largest }) };

// Were the work done first, each of these would run for many times a test's limit.
test.each([
  // 10 × 1,025²
  [{ bodies: many(500, ground(largest)) }, /bodies\[9\]\.shape: .* 10,506,250 vertices/],
  [{ bodies: many(100, ground(compound)) }, /bodies\[1\]\.shape\.children\[4\]\.shape: /],
  [{ bodies: many(500, ground({ type: "diamondSquare", levels: 10 })) }, /10,506,250 vertices/],
  // 77 × 2 × 65,537
  [{ bodies: many(5000, ground({ type: "midpointLine", levels: 16 })) }, /10,092,698 vertices/],
  [
    { rules: many(500, { type: "surface", preset: "wave", resolution: [999, 999] }) },
    /rules\[10\]: .* 11,000,000 vertices/,
  ],
  // 31 × 4⁸
  [
    { rules: many(500, { type: "lSystem", preset: "koch", iterations: 8 }) },
    /rules\[30\]: .* 2,031,616 segments/,
  ],
  [
    { rules: many(500, { type: "lSystem", axiom: "FA", rules: { A: "AA" }, iterations: 20 }) },
    /rules\[47\]: .* symbols to grow/,
  ],
  [
    { rules: many(10_001, { type: "surface", preset: "wave", resolution: 1 }) },
    /rules\[10000\]: .* the limit is 10,000\./,
  ],
])("scene %# is refused before any of it is made", (scene, message) => {
  expect(() => playScene(scene)).toThrow(message);
});

test("an entry past a limit of its own gets its own error", () => {
  const bodies = [ground({ type: "terrain", resolution: 5000 })];
  expect(() => playScene({ bodies })).toThrow("bodies[0].shape.resolution");
  const rules = [{ type: "lSystem", preset: "koch", iterations: 30 }];
  expect(() => playScene({ rules })).toThrow(/rules\[0\]\.iterations: .*Use at most 8\./);
});

test("each copy of a repeated terrain counts", () => {
  // 6,400 × 129² is 106 million.
  const repeat = { type: "grid", count: [80, 1, 80], spacing: [1, 0, 1] };
  const bodies = [{ ...ground({ type: "terrain" }), repeat }];
  expect(() => playScene({ bodies })).toThrow(/bodies\[0\]\.repeat: .* 100,000,000 heights/);
});
