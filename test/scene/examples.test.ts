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

test("every ragdoll ends up lying asleep, and the tumblers have come down the stairs", () => {
  const player = play("ragdolls");
  run(player, player.duration);
  for (const name of ["tall", "diver", "curled", "guard", "puppet"]) {
    const doll = player.rig(name, "ragdoll");
    expect(doll.centerOfMass[1]).toBeLessThan(0.6);
    expect(doll.body("head").asleep).toBe(true);
  }
});

test("the car stays on its wheels, scatters the crates and stops", () => {
  const player = play("car");
  const crates = watch(named(player.world, "crate"));
  const chassis = player.world.body("car.chassis");
  while (player.world.time < player.duration) {
    run(player, 0.1);
    expect(axesOf(chassis)[1][1]).toBeGreaterThan(0.85);
  }
  expect(crates().filter((move) => move > 1).length).toBeGreaterThan(10);
  expect(player.rig("car", "car").speed).toBeCloseTo(0, 2);
});

test("each link of the chain reaction is set off by the one before", () => {
  const player = play("chain-reaction");
  const stages = ["ball", "domino_0", "slab4", "crate", "hammer", "sleeper.pelvis", "box_54"];
  const moves = watch(
    stages
      .map((name) => player.world.body(name))
      .map((body) => ({
        get position() {
          return body.centerOfMass;
        },
      })),
  );
  const order = new Set();
  while (player.world.time < player.duration) {
    run(player, 1 / 60);
    moves().forEach((move, i) => move > 0.2 && order.add(stages[i]));
  }
  expect([...order]).toEqual(stages);
  expect(player.world.hasJoint("latch")).toBe(false);
});

test("the piston follows its crank: r cos θ + √(l² − r² sin² θ)", () => {
  const player = play("machines");
  for (let i = 0; i < 60; i++) {
    const world = run(player, 0.1);
    const { angle } = world.joint("engine");
    const reach = 0.4 * Math.cos(angle) + Math.sqrt(1.2 ** 2 - (0.4 * Math.sin(angle)) ** 2);
    expect(world.joint("bore").travel).toBeCloseTo(reach - 1.6, 2);
  }
});

test("the character gets over the whole course, and pushes the crate on", () => {
  const player = play("character");
  const hero = player.rig("hero", "character");
  run(player, 5);
  expect(hero.ground.name).toBe("ferry");
  run(player, 7);
  expect(hero.position[0]).toBeGreaterThan(7);
  expect(player.world.body("crate").position[0] - hero.position[0]).toBeCloseTo(0.7, 0);
});
