import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Flock } from "../../src/flocks/index.ts";
import { World } from "../../src/index.ts";
import { vec3 } from "../../src/math/index.ts";
import { parseScene, playScene } from "../../src/scene/index.ts";
import { fly, loner, positionsOf, velocitiesOf } from "./flocks.ts";

const ball = { name: "ball", type: "static", shape: { type: "sphere", radius: 3 } };
const wall = { type: "static", shape: { type: "box", size: [0.01, 200, 200] } };

test.each([
  ["ball", ball, (point) => vec3.length(point) - 3],
  ["thin wall", wall, ([x]) => -x],
])("a boid that flies straight at a %s turns by its own force", (_, body, gapOf) => {
  const flock = loner(
    [-15, 0, 0],
    [8, 0, 0],
    { minSpeed: 8 },
    { world: new World({ bodies: [body] }) },
  );
  let [before] = velocitiesOf(flock);
  fly(flock, 4, () => {
    const [now] = velocitiesOf(flock);
    expect(60 * vec3.distance(now, before)).toBeLessThan(16.01);
    expect(gapOf(positionsOf(flock)[0])).toBeGreaterThan(0.3);
    before = now;
  });
});

test("a ball that is faster than they are sweeps boids aside, and those that start in it are put out", () => {
  const world = new World({ bodies: [{ ...ball, type: "kinematic", velocity: [30, 0, 0] }] });
  const flock = new Flock({ count: 80, position: [6, 0, 0], spread: 7 }, { world });
  for (let i = 0; i < 40; i++) {
    const center = world.body("ball").position;
    expect(Math.min(...positionsOf(flock).map((p) => vec3.distance(p, center)))).toBeGreaterThan(
      3.29,
    );
    world.step();
    flock.step();
  }
});

test.each([60, 10])("weak boids do not leave a room that is one mesh, at a rate of %i", (rate) => {
  const positions = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((i) =>
    [1, 2, 4].map((bit) => (i & bit ? 4 : -4)),
  );
  const quads = [
    [0, 1, 3, 2],
    [4, 6, 7, 5],
    [0, 4, 5, 1],
    [2, 3, 7, 6],
    [0, 2, 6, 4],
    [1, 5, 7, 3],
  ];
  const indices = quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);
  const world = new World({
    rate,
    bodies: [{ type: "static", shape: { type: "mesh", positions, indices } }],
  });
  const settings = { count: 24, spread: 2, maxForce: 4, seek: { target: [30, 30, 30] } };
  const flock = new Flock(settings, { world });
  fly(flock, 4, () => expect(Math.max(...flock.swarm.positions.map(Math.abs))).toBeLessThan(4));
});

test("bodies in other layers are flown through", () => {
  const world = new World({ bodies: [wall] });
  for (const avoid of [false, { layers: ["trees"] }]) {
    const flock = fly(loner([-8, 0, 0], [8, 0, 0], { avoid }, { world }), 2);
    expect(positionsOf(flock)[0][0]).toBeCloseTo(8, 3);
  }
});

test("a herd walks on the ground and round a post", () => {
  const post = { type: "static", shape: { type: "cylinder", radius: 2, height: 4 } };
  const world = new World({ bodies: [post, { type: "static", shape: { type: "plane" } }] });
  const settings = { count: 12, flat: true, position: [-12, 0.1, 0], seek: { target: [90, 0, 0] } };
  const herd = new Flock(settings, { world });
  fly(herd, 5, () => {
    expect(Math.min(...positionsOf(herd).map(([x, , z]) => Math.hypot(x, z)))).toBeGreaterThan(
      2.29,
    );
  });
  for (const [x, y] of positionsOf(herd)) expect([x > 5, y]).toEqual([true, Math.fround(0.1)]);
});

test("no boid of the example enters a shape", () => {
  const player = playScene(parseScene(readFileSync("examples/flock.json", "utf8")));
  let least = Infinity;
  fly(player, player.duration, () => {
    const { positions } = player.frame(1).swarms[0];
    for (let i = 0; i < positions.length; i += 3) {
      const [x, y, z] = positions.subarray(i, i + 3);
      const column = (at, radius, top) => Math.max(Math.hypot(x - at, z) - radius, y - top);
      const roof = Math.max(Math.hypot(x, z) - (2.1 * (10.6 - y)) / 2.6, 8 - y);
      least = Math.min(least, y, column(0, 1.6, 8), column(8, 0.6, 7), column(-8, 0.6, 7), roof);
    }
  });
  expect(least).toBeGreaterThan(0.2);
  expect(least).toBeLessThan(1);
});
