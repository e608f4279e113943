import { expect, test } from "vitest";
import { bouncingBall } from "../../src/rules/index.ts";
import { near } from "../scene/parts.ts";

const reference = (changes = {}) =>
  bouncingBall({
    radius: 5,
    position: [0, 50, 0],
    velocity: [1, 0, 0],
    gravityPerFrame: [0, -0.1, 0],
    bounciness: 0.75,
    speedKept: 0.95,
    ...changes,
  });

test("the reference ball follows its table, whatever order the frames are asked in", () => {
  const ball = reference();
  expect([99, 1, 30, 29, 50].map((frame) => ball.atFrame(frame).position)).toEqual(
    near([
      [94.2175, 10.996765625, 0],
      [1, 49.9, 0],
      [29.95, 8.56625, 0],
      [29, 6.5, 0],
      [48.95, 28.89125, 0],
    ]),
  );
});

test.each([
  ["none", 0],
  ["bowling ball", 0.3],
  ["football", 0.7],
  ["Rubber-Ball", 0.9],
  ["perfect", 1],
  ["flubber", 1.1],
])("a bounciness of %s turns 2.9 down into %d of that up", (bounciness, share) => {
  expect(reference({ bounciness, speedKept: 1 }).atFrame(30).velocity).toEqual(
    near([1, 2.9 * share, 0]),
  );
});

test.each([
  ["stop", 0],
  ["sand", 0.25],
  ["smooth", 0.99],
  ["ice", 1],
  ["booster", 1.1],
])("on %s it keeps %d of its whole velocity", (speedKept, share) => {
  expect(reference({ bounciness: 1, speedKept }).atFrame(30).velocity).toEqual(
    near([share, 2.9 * share, 0]),
  );
});

test("a move that would only touch the floor is a bounce", () => {
  const ball = bouncingBall({ radius: 1, floor: 2, position: [0, 4, 0], velocity: [0, -1, 0] });
  expect(ball.step(ball.start)).toMatchObject({ position: [0, 4.75, 0], bounces: 1 });
});

test("a gravity in m/s² adds g / fps² in a frame", () => {
  const ball = bouncingBall({ position: [0, 9, 0], gravity: "moon", fps: 30 });
  expect(ball.atFrame(1).velocity).toEqual(near([0, -1.62 / 900, 0]));
});

test("a ball that gains without bound is an error, and its earlier frames stay whole", () => {
  const ball = reference({ bounciness: 0.1, speedKept: 10 });
  expect(() => ball.atFrame(1e5)).toThrow(/^speedKept: above 1.* by frame \d+ /);
  expect(ball.atFrame(29).position).toEqual(near([29, 6.5, 0]));
});

test.each([
  [{ radius: -1 }, /^radius: must be from 0/],
  [{ fps: 0 }, /^fps: must be positive/],
  [{ bounciness: "fotball" }, /Did you mean "football"/],
  [{ bounciness: -0.1 }, /^bounciness: must be from 0 to 10/],
  [{ gravity: 9.8 }, /not both/],
  [{ position: [0, 4, 0] }, /^position: the ball starts in the floor.* at least 5/],
])("%j is refused", (changes, message) => {
  expect(() => reference(changes)).toThrow(message);
});
