// What a later release makes of a snapshot: it has only the portable layer to go by.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { ball, expectNear, floor, inSpace, make, run, stack } from "../world/kit.ts";
import { callAtRandom } from "../world/random-calls.ts";
import { busyWorld, fromAnotherRelease, open, readings, restored } from "./kit.ts";

const reopened = (world) => restored(fromAnotherRelease(world.snapshot()));

test("everything reads the same, sleep and counted turns too", () => {
  const world = busyWorld();
  expect(world.body("crate1").asleep).toBe(true);
  expect(world.joint("hinge").angle).toBeGreaterThan(4 * Math.PI);
  expect(readings(reopened(world))).toEqual(readings(world));
});

test("the motion goes on within a centimetre", () => {
  const world = busyWorld();
  const copy = reopened(world);
  run(world, 0.2);
  run(copy, 0.2);
  for (const { name, position } of world.bodies)
    expectNear(copy.body(name).position, position, 0.01);
  expectNear(copy.joint("hinge").angle, world.joint("hinge").angle, 0.01);
});

test("a pending force acts for one step", () => {
  const { world, ball: body } = inSpace([ball({ mass: 2 })]);
  body.applyForce([120, 0, 0]);
  const copy = reopened(world);
  run(copy, 1);
  expectNear(copy.body("ball").velocity, [1, 0, 0], 1e-5);
});

test("a sleeping stack stays asleep, and wakes as one when its floor goes", () => {
  const { world } = make([floor(), ...stack(4)]);
  run(world, 3);
  const copy = reopened(world);
  const asleep = () => copy.bodies.filter((body) => body.asleep).length;
  run(copy, 0.2);
  expect(asleep()).toBe(4);
  copy.remove(copy.body("floor"));
  expect(asleep()).toBe(0);
});

test("random calls stay finite, and every reading survives, across rebuilds", () => {
  let rebuilds = 0;
  const withoutSleep = (world) => readings(world).bodies.map(({ asleep, ...rest }) => rest);
  class Restless extends World {
    advance(seconds) {
      if (this.stepCount % 7 === 0) {
        const before = withoutSleep(this);
        this.restore(fromAnotherRelease(this.snapshot()));
        expect(withoutSleep(this)).toEqual(before);
        expect(open(this.snapshot()).content.bodies.some((body) => body?.setAside)).toBe(false);
        rebuilds++;
      }
      return super.advance(seconds);
    }
  }
  callAtRandom(Restless, { seed: 7, count: 1200, solver: "iterative" });
  expect(rebuilds).toBeGreaterThan(20);
});

// Never write this file again: it stands for what users have stored.
const version1 = readFileSync(new URL("version-1.snapshot", import.meta.url));

test.each([
  ["as it is", version1],
  ["without its exact layer", fromAnotherRelease(version1)],
])("a snapshot of format version 1 opens whole, %s", (_, bytes) => {
  const world = restored(bytes);
  expect([world.rate, world.time, world.gravity]).toEqual([90, 2, [0, -9, 0]]);
  expect([world.bodies.length, world.joints.length, world.fields.length]).toEqual([29, 8, 1]);
  expect(world.body("ball")).toMatchObject({ layer: "toys", look: { color: "#ff0000" } });
  expect(world.body("hammer")).toMatchObject({
    inertia: [20, 30, 40],
    shape: { type: "compound" },
  });
  expectNear(world.body("late").position, [40, 30 - (9 * 2 * 2) / 2, 0], 0.01);
  expectNear(world.joint("hinge").angle, 9 * 2, 0.2);
  run(world, 1);
  expectNear(world.joint("hinge").angle, 9 * 3, 0.2);
  expect(world.body("crate2").asleep).toBe(true);
  expectNear(world.body("crate2").position, [0, 2.5, 0], 0.02);
});

test("a body that was set aside stays so", () => {
  const lost = ball({ position: [1e6, 0, 0], velocity: [1000, 0, 0] });
  const { world } = inSpace([lost], { rate: 1 });
  run(world, 9100);
  for (const copy of [restored(world.snapshot()), reopened(world)]) {
    copy.gravity = [0, -9, 0];
    run(copy, 2);
    expect(copy.body("ball").position).toEqual(world.body("ball").position);
    expect(open(copy.snapshot()).content.bodies[0].setAside).toBe(true);
  }
});
