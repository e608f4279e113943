import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { ball, crate, expectNear, heap, inSpace, make, turn, Y, ZERO } from "./kit.ts";

const runner = (settings) => inSpace([ball({ position: ZERO, velocity: [6, 0, 0] })], settings);
const shownAt = (world, body) => [...world.transforms.subarray(7 * body.index, 7 * body.index + 7)];

test("the result is the same at any frame rate, steady or not", () => {
  const steady = (fps) => Array(3 * fps).fill(1 / fps);
  const uneven = Array(15).fill([0.003, 0.15, 0, 0.047]).flat();
  const results = [steady(10), steady(60), steady(144), uneven].map((frames) => {
    const { world, part1 } = make(heap(12));
    world.on("beforeStep", () => part1.applyForce([200 * Math.sin(world.time), 0, 0]));
    const steps = frames.reduce((sum, seconds) => sum + world.advance(seconds), 0);
    expect([steps, world.stepCount, world.time]).toEqual([180, 180, 3]);
    return world.hash();
  });
  expect(new Set(results).size).toBe(1);
});

test("frames as long as a step take exactly one step each", () => {
  const world = new World();
  expect(new Set(Array.from({ length: 10_000 }, () => world.advance(1 / 60)))).toEqual(
    new Set([1]),
  );
});

test("transforms show steady motion at 144 frames a second, one step behind", () => {
  const { world, ball: body } = runner();
  body.angularVelocity = [0, 2, 0];
  for (let frame = 1; frame <= 144; frame++) {
    world.advance(1 / 144);
    const shown = Math.max(frame / 144 - 1 / 60, 0);
    expectNear(shownAt(world, body), [6 * shown, 0, 0, ...turn(Y, 2 * shown)], 1e-4);
  }
});

test("after step(), transforms are the latest poses, and transformsAt goes back", () => {
  const { world, ball: body } = runner();
  world.step();
  expect(shownAt(world, body)).toEqual([...body.position, ...body.rotation]);
  expectNear(world.transformsAt(0.25)[0], 0.025, 1e-7);
});

test("a jump and a new body are shown where they are, with no smear", () => {
  const { world, ball: body } = runner();
  world.advance(1.5 / 60);
  body.position = [50, 0, 0];
  const added = world.addBody(crate({ position: [0, 9, 0] }));
  expect(shownAt(world, body).slice(0, 3)).toEqual([50, 0, 0]);
  expect(shownAt(world, added).slice(0, 3)).toEqual([0, 9, 0]);
});

test.each([0, 0.1, 3])("a time scale of %f scales the steps taken", (timeScale) => {
  const { world } = runner();
  world.timeScale = timeScale;
  for (let frame = 0; frame < 100; frame++) world.advance(0.01);
  expect(world.stepCount).toBe(60 * timeScale);
});

test("a frozen world keeps its picture, and step() still moves it", () => {
  const { world, ball: body } = runner();
  world.advance(0.04);
  const picture = shownAt(world, body);
  world.timeScale = 0;
  world.advance(5);
  expect(shownAt(world, body)).toEqual(picture);
  world.step();
  expect(world.stepCount).toBe(3);
});

test("a hidden tab costs a quarter of a second, and leaves no debt", () => {
  const { world } = runner();
  expect([world.advance(120), world.advance(1 / 60)]).toEqual([15, 1]);
  world.maxElapsed = 1;
  expect(world.advance(Number.MAX_VALUE)).toBe(60);
});

test("a world whose step is longer than maxElapsed still advances", () => {
  expect(runner({ rate: 1 }).world.advance(1)).toBe(1);
});

test("callbacks surround every fixed step, until they are stopped", () => {
  const { world } = runner();
  const calls = [];
  const stop = world.on("beforeStep", ({ stepCount }) => calls.push(`before ${stepCount}`));
  world.on("afterStep", ({ stepCount }) => calls.push(`after ${stepCount}`));
  world.advance(2 / 60);
  stop();
  world.step();
  expect(calls).toEqual(["before 0", "after 1", "before 1", "after 2", "after 3"]);
});

test.each(["step", "advance", "rewind"])("%s() is refused inside a step", (method) => {
  const { world } = runner();
  const argument = method === "rewind" ? world.checkpoint() : 1;
  const stop = world.on("beforeStep", () => world[method](argument));
  expect(() => world.step()).toThrow(`${method}() cannot be called`);
  stop();
  world.step();
  expect(world.stepCount).toBe(1);
});
