import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseScene, playScene } from "../../src/scene/index.ts";
import { axesOf, distance, run } from "./parts.ts";

const play = (name) => playScene(parseScene(readFileSync(`examples/${name}.json`, "utf8")));
const named = (world, stem) => world.bodies.filter(({ name }) => name.startsWith(stem));
const heightsOf = (bodies) => bodies.map(({ position }) => position[1]);

/** A function that gives how far each of `bodies` has moved since now. */
function watch(bodies) {
  const start = bodies.map(({ position }) => position);
  return () => bodies.map(({ position }, i) => distance(position, start[i]));
}

test("all 500 dominoes fall, one after another, and stay on the table", () => {
  const player = play("dominoes");
  const dominoes = named(player.world, "domino");
  const isDown = (domino) => axesOf(domino)[1][1] < Math.cos(Math.PI / 4);
  const counts = [];
  while (player.world.time < player.duration) {
    run(player, 0.5);
    const fallen = dominoes.map(isDown);
    counts.push(fallen.filter(Boolean).length);
    expect(fallen.lastIndexOf(true)).toBe(counts.at(-1) - 1);
  }
  expect([counts[0], counts.at(-1)]).toEqual([0, 500]);
  expect(Math.min(...heightsOf(dominoes))).toBeGreaterThan(0.003);
});

test.each([
  ["glass", 0.6],
  ["rubber", 0.8],
  ["flubber", 1.05],
])("the %s ball's first bounce reaches e² of its drop", (name, restitution) => {
  const player = play("bounce");
  run(player, Math.sqrt(4 / 9.81) + 0.05);
  const heights = Array.from({ length: 60 }, () => run(player, 1 / 60).body(name).position[1]);
  expect(Math.max(...heights) - 0.2).toBeCloseTo(2 * restitution ** 2, 1);
});

test("the wall stands until the cannonball comes, and the crates until the charge", () => {
  const player = play("demolition");
  const [bricks, crates] = ["brick", "crate"].map((stem) => watch(named(player.world, stem)));
  const displaced = (moves) => moves().filter((move) => move > 0.5).length;
  run(player, 0.9);
  expect(Math.max(...bricks())).toBeLessThan(0.01);
  run(player, 2);
  expect(displaced(bricks)).toBeGreaterThan(20);
  expect(displaced(crates)).toBe(0);
  run(player, 4);
  expect(displaced(crates)).toBeGreaterThan(40);
});

test("the tower stands on two blocks and falls on one", () => {
  const player = play("tower");
  const top = watch([player.world.body("block_47")]);
  run(player, 1.95);
  expect(top()[0]).toBeLessThan(0.05);
  expect(Math.max(...heightsOf(named(run(player, 4), "block")))).toBeLessThan(0.6);
});

test("the mixer stirs its load, and none of it goes through the floor", () => {
  const player = play("mixer");
  const load = run(player, 2).bodies.filter(({ type }) => type === "dynamic");
  const moves = watch(load);
  run(player, 6);
  expect(moves().filter((move) => move > 0.3).length).toBeGreaterThan(load.length / 2);
  expect(Math.min(...heightsOf(load))).toBeGreaterThan(0.05);
});
