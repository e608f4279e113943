import { expect, test } from "vitest";
import { playScene } from "../../src/scene/index.ts";
import { axesOf, box, near, run } from "./parts.ts";

const lift = (keyframes, keys) => ({
  name: "lift",
  type: "kinematic",
  shape: box(),
  keyframes,
  ...keys,
});

/** The body's pose at each of `times`. */
function posesAt(times, body, name = "lift") {
  const player = playScene({ bodies: [body] });
  return times.map((time) => {
    const { position, rotation } = run(player, time - player.world.time).body(name);
    return { position, rotation };
  });
}

const heightsAt = (times, body) => posesAt(times, body).map(({ position }) => position[1]);
const rise = (time, height, ease) => ({ time, position: [0, height, 0], ease });

test("a body leaves from its own position, meets each keyframe and stops at the last", () => {
  const body = lift([rise(1, 3), rise(3, -1)], { position: [0, 1, 0] });
  expect(heightsAt([0, 0.5, 1, 2, 3, 5], body)).toEqual(near([1, 2, 3, 1, -1, -1], 4));
});

test("a keyframe at time 0 is where the body starts", () => {
  expect(heightsAt([0, 0.5], lift([rise(0, 4), rise(1, 6)]))).toEqual(near([4, 5], 4));
});

test.each([
  ["in", 1 / 16],
  ["out", 7 / 16],
  ["inOut", 5 / 32],
])("eased %s, a quarter of the time covers %d of the way", (ease, share) => {
  expect(heightsAt([0.25, 1], lift([rise(1, 1, ease)]))).toEqual(near([share, 1], 4));
});

test("loops start again, or go back and forth", () => {
  const cycle = lift([rise(1, 2), rise(3, 0)], { loop: "cycle" });
  expect(heightsAt([3.5, 4, 8], cycle)).toEqual(near([1, 2, 1], 4));
  const pingPong = lift([rise(1, 2)], { loop: "pingPong" });
  expect(heightsAt([1.25, 2, 2.25], pingPong)).toEqual(near([1.5, 0, 0.5], 4));
});

test.each([[{ y: "720deg" }], [{ axis: [0, 1, 0], angle: "720deg" }]])(
  "%j is two whole turns",
  (rotation) => {
    const poses = posesAt([0.5, 1, 3.5], lift([{ time: 4, rotation }]));
    expect(poses.map((pose) => axesOf(pose)[0])).toEqual(
      near(
        [
          [0, 0, -1],
          [-1, 0, 0],
          [0, 0, 1],
        ],
        3,
      ),
    );
  },
);

test("position and rotation each run between the keyframes that give them", () => {
  const body = lift([{ time: 1, rotation: [0, 1, 0, 1] }, rise(2, 4)]);
  const [pose] = posesAt([0.5], body);
  expect(pose.position).toEqual(near([0, 1, 0], 4));
  expect(axesOf(pose)[0]).toEqual(near([Math.SQRT1_2, 0, -Math.SQRT1_2], 4));
});

test("a repeat's copies follow keyframes as one arrangement", () => {
  const arm = lift([{ time: 1, position: [5, 1, 0], rotation: { y: "90deg" } }], {
    position: [5, 0, 0],
    repeat: { type: "row", count: 2, step: [2, 0, 0] },
  });
  expect(posesAt([1], arm, "lift_1")[0].position).toEqual(near([5, 1, -2], 4));
});

test("an added body sets out when it is added", () => {
  const player = playScene({ timeline: [{ time: 1, type: "add", body: lift([rise(3, 2)]) }] });
  expect(run(player, 2).body("lift").position[1]).toBeCloseTo(1, 4);
});

test("a lift carries a crate, which sleeps while the lift waits and wakes when it moves", () => {
  const crate = { name: "crate", shape: box(0.5), position: [0, 0.75, 0] };
  const keyframes = [rise(2, 2, "inOut"), rise(5, 2), rise(7, 0, "inOut")];
  const player = playScene({ bodies: [lift(keyframes), crate] });
  expect(run(player, 4.5).body("crate").asleep).toBe(true);
  expect(player.world.body("crate").position[1]).toBeCloseTo(2.75, 2);
  expect(run(player, 3).body("crate").position[1]).toBeCloseTo(0.75, 2);
});
