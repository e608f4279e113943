import { expect, test } from "vitest";
import { Flock } from "../../src/flocks/index.ts";
import { World } from "../../src/index.ts";
import { vec3 } from "../../src/math/index.ts";
import { playScene } from "../../src/scene/index.ts";
import { fly, INERT, loner, positionsOf } from "./flocks.ts";

const path = {
  points: [
    [0, 0, 0],
    [9, 0, 0],
    [9, 0, 9],
  ],
  closed: true,
};

test("the seed decides the flight", () => {
  const [a, b, c] = [1, 1, 2].map((seed) => positionsOf(fly(new Flock({ seed }), 1)));
  expect(a).toEqual(b);
  expect(a).not.toEqual(c);
});

test("a rewind brings back the boids and their steering, and the same future", () => {
  const flock = fly(new Flock({ count: 101, crowd: 16, path }), 0.5);
  const [mark, hash] = [flock.checkpoint(), flock.hash()];
  const between = flock.frame(0.3).swarms[0].rotations.slice();
  const future = fly(flock, 1).hash();
  flock.set({ path: undefined, flee: { target: [0, 0, 0] } });
  expect(new Set([hash, future, flock.hash()]).size).toBe(3);
  fly(flock, 1).rewind(mark);
  expect(flock.hash()).toBe(hash);
  expect(flock.frame(0.3).swarms[0].rotations).toEqual(between);
  expect(fly(flock, 1).hash()).toBe(future);
  expect(() => new Flock().rewind(mark)).toThrow("not a checkpoint of this flock");
});

test("advance shows the boids between steps", () => {
  const flock = loner([0, 0, 0], [6, 0, 0]);
  expect(flock.advance(2.5 / 60)).toBe(2);
  expect(positionsOf(flock)[0][0]).toBeCloseTo(0.15, 6);
});

test("a named body is sought until it is removed", () => {
  const bait = {
    name: "bait",
    type: "static",
    shape: { type: "sphere", radius: 1 },
    position: [0, 0, 99],
  };
  const world = new World({ bodies: [bait] });
  const flock = fly(loner([0, 0, 0], [0, 0, 0], { seek: { target: "bait" } }, { world }), 0.1);
  world.remove(world.body("bait"));
  expect(fly(flock, 1).swarm.velocities[2]).toBeCloseTo(16 * 0.1, 4);
});

test.each([
  [{ spacing: 4 }, 'spacing: cannot be more than "radius"'],
  [{ minSpeed: 9 }, 'minSpeed: cannot be more than "maxSpeed"'],
  [{ cohesoin: 1 }, 'Did you mean "cohesion"?'],
  [{ seek: { target: "hawk" } }, 'seek.target: no body is named "hawk"'],
  [{ seek: { target: [0, NaN, 0] } }, "seek.target[1]"],
  [
    {
      path: {
        points: [
          [1, 1, 1],
          [1, 1, 1],
        ],
      },
    },
    "path.points: are all in one place",
  ],
])("%j is refused, and changes nothing", (changes, message) => {
  expect(() => new Flock(changes)).toThrow(message);
  const flock = new Flock({ count: 1 });
  const hash = flock.hash();
  expect(() => flock.set(changes)).toThrow(message);
  expect(flock.hash()).toBe(hash);
});

test("a wrong count or colour is refused", () => {
  expect(() => new Flock({ count: 1e9 })).toThrow(/^count/);
  expect(() => new Flock({ count: 2, boids: [{ position: [0, 0, 0] }] })).toThrow(
    '"boids" lists 1',
  );
  expect(() => new Flock({ color: "ornage" })).toThrow('Did you mean "orange"?');
  expect(() => new Flock({ color: ["red", "ornage"] })).toThrow("color[1]");
});

test("in a scene, a flock chases another rule's object, and rewinds with the player", () => {
  const seek = { target: "lure", radius: 4 };
  const scene = (target) => ({
    rules: [
      { type: "flock", name: "one", ...INERT, count: 1, seek: { ...seek, target } },
      { type: "formula", name: "lure", position: ["2 * t", 3, 0] },
    ],
  });
  const player = fly(playScene(scene("lure")), 1);
  const mark = player.checkpoint();
  const hash = fly(player, 7).hash();
  // To go at a quarter of its top speed, it lags by a quarter of the radius.
  expect(vec3.distance([...player.frame(1).swarms[0].positions], [15, 3, 0])).toBeLessThan(0.05);
  player.rewind(mark);
  expect(fly(player, 7).hash()).toBe(hash);
  expect(() => playScene(scene("lurr"))).toThrow(/rules\[0\].seek.target.*Did you mean "lure"/);
});
