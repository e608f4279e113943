import { expect, test } from "vitest";
import { isPresent, samplePose, sampleWorldPoint } from "../../src/clip/index.ts";
import { distance, turn } from "../bake/geometry.ts";

const rest = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
const track = (times, keys) => ({
  times: Float64Array.from(times),
  values: Float64Array.from(keys.flat()),
});

const arm = {
  name: "arm",
  rest: { ...rest, scale: [2, 1, 1] },
  tracks: {
    position: track(
      [1, 2, 4],
      [
        [0, 0, 0],
        [0, 0, 10],
        [0, 0, 20],
      ],
    ),
    rotation: track([0, 4], [turn([0, 0, 1], 0), turn([0, 0, 1], 2)]),
  },
  presence: [{ start: 1, end: 3 }],
};
const hand = { name: "hand", parent: 0, rest: { ...rest, position: [1, 0, 0] }, tracks: {} };
const clip = { duration: 4, fps: 1, nodes: [arm, hand] };

test("a track runs straight between its keys and holds beyond them", () => {
  const depths = [-1, 1, 1.25, 2, 3, 4, 9].map((time) => samplePose(arm, time).position[2]);
  expect(depths).toEqual([0, 0, 2.5, 10, 15, 20, 20]);
});

test("a rotation turns at a steady rate between its keys", () => {
  expect(distance(samplePose(arm, 1).rotation, turn([0, 0, 1], 0.5))).toBeLessThan(1e-12);
});

test("a child is scaled, turned and moved by its parent", () => {
  const tip = sampleWorldPoint(clip, hand, 2, [0.5, 0, 0]);
  expect(distance(tip, [3 * Math.cos(1), 3 * Math.sin(1), 10])).toBeLessThan(1e-12);
});

test("a child is absent while its parent is", () => {
  expect([0.9, 1, 2.9, 3].map((t) => isPresent(clip, hand, t))).toEqual([false, true, true, false]);
});
