import fc from "fast-check";
import { expect, test } from "vitest";
import { addRig } from "../../src/rigs/index.ts";
import {
  aboutZ,
  block,
  box,
  degrees,
  distance,
  floor,
  G,
  near,
  run,
  slope,
  sphere,
  worldOf,
} from "./kit.ts";

function heroIn(bodies, keys = {}) {
  const world = worldOf(...bodies);
  const hero = addRig(world, { type: "character", name: "hero", ...keys });
  world.step();
  return { world, hero };
}

const wall = block([2, 0, -20], [3, 3, 20]);
const platform = (keys) =>
  block([-3, -0.2, -3], [3, 0, 3], { name: "platform", type: "kinematic", ...keys });

test("it walks at its velocity, and faces that way", () => {
  const { world, hero } = heroIn([floor()]);
  hero.walk([1.5, 0, -2]);
  run(world, 2);
  expect(hero.position).toEqual(near([3, 0, -4], 3));
  expect(hero.heading).toBeCloseTo(Math.atan2(1.5, -2), 3);
  expect(hero.ground.name).toBe("floor");
});

test("standing, it does not move at all, and its body sleeps", () => {
  const { world, hero } = heroIn([slope(degrees(40))], { position: [0, 0.5, 0] });
  run(world, 1);
  const start = hero.position;
  run(world, 2);
  expect(hero.position).toEqual(start);
  expect(hero.body("body").asleep).toBe(true);
});

test("it slides along a wall with the part of its velocity that is along it", () => {
  const { world, hero } = heroIn([floor(), wall]);
  hero.walk([2, 0, 1]);
  run(world, 3);
  expect(hero.position).toEqual(near([1.7, 0, 3], 2));
});

test.each([60, 90, 120])("it comes to rest in a corner of %i°", (angle) => {
  const half = degrees(angle / 2);
  const sides = [1, -1].map((sign) => {
    const normal = [-Math.sin(half), 0, sign * Math.cos(half)];
    return floor({
      name: `side ${sign}`,
      position: [3, 0, 0],
      rotation: [normal[2], 0, -normal[0], 1],
    });
  });
  const { world, hero } = heroIn([floor(), ...sides]);
  hero.walk([3, 0, 0.5]);
  run(world, 3);
  const places = run(world, 0.5, () => hero.position);
  expect(distance(places[0], [3 - 0.3 / Math.sin(half), 0, 0])).toBeLessThan(0.02);
  expect(Math.max(...places.map((place) => distance(place, places[0])))).toBeLessThan(1e-3);
});

const STEPS = [0.05, 0.15, 0.3, 0.33, 0.5].flatMap((height) =>
  [0.3, 2, 8].map((speed) => [height, speed]),
);

test.each(STEPS)(
  "a step of %f m, met at %f m/s, is climbed only if it is within 0.3 m",
  (height, speed) => {
    const { world, hero } = heroIn([floor(), block([1, 0, -5], [9, height, 5])]);
    hero.walk([speed, 0, 0]);
    run(world, 2.4 / speed);
    expect(hero.position[1]).toBeCloseTo(height <= 0.3 ? height : 0, 2);
    expect(hero.position[0] > 2.1).toBe(height <= 0.3);
  },
);

test("it goes up and down stairs with its feet on them all the way", () => {
  const stairs = Array.from({ length: 10 }, (_, i) =>
    block([1 + 0.26 * i, 0, -2], [6, 0.19 * (i + 1), 2]),
  );
  const { world, hero } = heroIn([floor(), ...stairs]);
  hero.walk([1.5, 0, 0]);
  expect(run(world, 3, () => hero.ground)).not.toContain(undefined);
  expect(hero.position[1]).toBeCloseTo(1.9, 2);
  expect(hero.position[0]).toBeGreaterThan(4.2);
  hero.walk([-1.5, 0, 0]);
  expect(run(world, 3, () => hero.ground)).not.toContain(undefined);
  expect(hero.position[1]).toBeCloseTo(0, 2);
});

test("it takes no step under a ceiling that is too low", () => {
  const { world, hero } = heroIn([
    floor(),
    block([1, 0, -5], [9, 0.25, 5]),
    block([-5, 1.9, -5], [9, 3, 5]),
  ]);
  hero.walk([2, 0, 0]);
  const heights = run(world, 2, () => hero.position[1]);
  expect(hero.position[0]).toBeLessThan(1);
  expect(Math.max(...heights)).toBeLessThan(0.11);
});

test.each([5, 30, 45])("it keeps to a slope of %i°, up and running down", (angle) => {
  const { world, hero } = heroIn([floor(), slope(degrees(angle), 1)]);
  hero.walk([2, 0, 0]);
  run(world, 4);
  // The round foot holds its lowest point r (sec θ - 1) above the slope.
  const lift = 0.3 * (1 / Math.cos(degrees(angle)) - 1);
  expect(hero.position).toEqual(near([8, 7 * Math.tan(degrees(angle)) + lift, 0], 1));
  hero.walk([-8, 0, 0]);
  expect(run(world, 1, () => hero.ground)).not.toContain(undefined);
  expect(hero.position).toEqual(near([0, 0, 0], 1));
});

test.each([48, 60, 80])("it gets up a slope of %i° neither by walking nor by jumping", (angle) => {
  const { world, hero } = heroIn([floor(), slope(degrees(angle), 1)]);
  hero.walk([3, 0, 0.5]);
  expect(Math.max(...run(world, 2, () => hero.position[1]))).toBeLessThan(0.02);
  expect(hero.position[2]).toBeCloseTo(1, 1);
  const heights = run(world, 4, () => (hero.jump(3), hero.position[1]));
  expect(Math.max(...heights)).toBeLessThan(9 / (2 * G) + 0.02);
});

test("on a steep slope it slides down at g sin θ", () => {
  const angle = degrees(60);
  const { world, hero } = heroIn([slope(angle)], { position: [0, 0.3, 0] });
  run(world, 1 - 1 / 60);
  expect(distance(hero.position, [0, 0.3, 0])).toBeCloseTo((G * Math.sin(angle)) / 2, 1);
  expect(hero.ground).toBeUndefined();
});

test("wedged between two steep slopes, it can still jump", () => {
  const sides = [1, -1].map((sign) =>
    floor({ name: `side ${sign}`, rotation: aboutZ(sign * degrees(60)) }),
  );
  const { world, hero } = heroIn(sides, { position: [0.1, 1, 0] });
  run(world, 2);
  hero.jump(4);
  expect(Math.max(...run(world, 1, () => hero.position[1]))).toBeCloseTo(0.3 + 16 / (2 * G), 1);
});

test("a jump reaches v²/2g and lasts 2v/g, and a second one in the air does nothing", () => {
  const { world, hero } = heroIn([floor()]);
  hero.jump(5);
  const rising = run(world, 0.3, () => hero.position[1]);
  hero.jump(5);
  const heights = [...rising, ...run(world, 1, () => hero.position[1])];
  expect(Math.max(...heights)).toBeCloseTo(25 / (2 * G), 2);
  expect((heights.findIndex((y) => y < 1e-3) + 1) / 60).toBeCloseTo(10 / G, 1);
});

test("a ceiling ends a jump", () => {
  const { world, hero } = heroIn([floor(), block([-5, 2, -5], [5, 3, 5])]);
  hero.jump(6);
  expect(Math.max(...run(world, 0.35, () => hero.position[1]))).toBeCloseTo(0.2, 2);
  expect(hero.ground).toBeDefined();
});

test("it falls off a cliff, and from any height lands on a thin floor", () => {
  const { world, hero } = heroIn(
    [block([-1, 199, -1], [1, 200, 1]), block([-50, -0.01, -50], [50, 0, 50])],
    { position: [0, 200, 0] },
  );
  hero.walk([2, 0, 0]);
  run(world, 8);
  expect(hero.position).toEqual(near([16, 0, 0], 1));
});

test.each([[[2, 0, 1]], [[0, 3, 0]], [[1, -4, 0]]])(
  "it rides a platform that moves at %j",
  (velocity) => {
    const { world, hero } = heroIn([platform({ velocity })]);
    expect(run(world, 3, () => hero.ground)).not.toContain(undefined);
    expect(hero.position).toEqual(
      near(
        velocity.map((speed) => speed * world.time),
        2,
      ),
    );
  },
);

test("it goes round with a turntable, and turns with it", () => {
  const { world, hero } = heroIn([platform({ angularVelocity: [0, 1, 0] })], {
    position: [2, 0, 0],
  });
  run(world, 20);
  const angle = world.time;
  expect(hero.position).toEqual(near([2 * Math.cos(angle), 0, -2 * Math.sin(angle)], 2));
  expect(hero.heading).toBeCloseTo(angle - 6 * Math.PI, 2);
});

test("it keeps its place on a platform that a later handler steers", () => {
  const { world, hero } = heroIn([platform()]);
  const lift = world.body("platform");
  world.on("beforeStep", () =>
    lift.moveTo([Math.sin(2 * world.time), Math.sin(world.time) - 0.1, 0]),
  );
  const slips = run(world, 5, () =>
    distance(hero.position, lift.position.with(1, lift.position[1] + 0.1)),
  );
  expect(Math.max(...slips.slice(2))).toBeLessThan(0.005);
});

test("a jump from a moving platform comes down on the same spot", () => {
  const { world, hero } = heroIn([platform({ velocity: [4, 0, 0] })]);
  hero.jump(5);
  run(world, 1.5);
  expect(Math.abs(hero.position[0] - 4 * world.time)).toBeLessThan(0.01);
});

test("a conveyor carries it", () => {
  const { world, hero } = heroIn([floor({ surfaceVelocity: [0, 0, 2] })]);
  run(world, 2);
  expect(hero.position[2]).toBeCloseTo(2 * world.time, 2);
});

test("a moving wall pushes it aside", () => {
  const { world, hero } = heroIn([floor(), { ...wall, type: "kinematic", velocity: [-1, 0, 0] }]);
  run(world, 4);
  expect(hero.position).toEqual(near([2 - world.time - 0.3, 0, 0], 1));
});

test.each([
  [30, true],
  [300, false],
])("with 400 N it moves a crate of %i kg: %s", (mass, moves) => {
  const { world, hero } = heroIn([
    floor(),
    { name: "crate", shape: box(0.8), position: [1, 0.4, 0], mass },
  ]);
  hero.walk([1, 0, 0]);
  run(world, 3);
  const [x] = world.body("crate").position;
  expect(moves ? x > 2.5 : x < 1.01).toBe(true);
  expect(x - hero.position[0]).toBeCloseTo(0.7, 1);
});

test("its weight presses a sprung platform down by mg/k", () => {
  const deck = platform({ type: "dynamic", mass: 50, gravityScale: 0 });
  const { world, hero } = heroIn([deck, block([9, 9, 9], [10, 10, 10], { name: "base" })]);
  world.addJoint({
    type: "slider",
    bodies: ["base", "platform"],
    spring: { stiffness: 5000, damping: 800 },
  });
  run(world, 3);
  expect(hero.position[1]).toBeCloseTo((-75 * G) / 5000, 2);
});

test("it passes through sensors and the layers that it ignores", () => {
  const ghosts = [{ ...wall, layer: "ghost" }, block([4, 0, -1], [5, 3, 1], { sensor: true })];
  const { world, hero } = heroIn([floor(), ...ghosts], { ignore: ["ghost"] });
  const entered = [];
  world.on("sensorEnter", ({ body }) => entered.push(body.name));
  hero.walk([3, 0, 0]);
  run(world, 2);
  expect(hero.position[0]).toBeCloseTo(6, 2);
  expect(entered).toEqual(["hero.body"]);
});

test("saved as JSON in mid-air and restored with the world, it repeats to the bit", () => {
  const { world, hero } = heroIn([platform({ velocity: [1, 0, 0], angularVelocity: [0, 0.5, 0] })]);
  hero.walk([0.3, 0, 0.5]);
  hero.jump(4);
  run(world, 0.2);
  const [mark, text] = [world.checkpoint(), JSON.stringify(hero.save())];
  const path = run(world, 1.5, () => hero.position);
  hero.remove();
  world.rewind(mark);
  hero.restore(JSON.parse(text));
  expect(run(world, 1.5, () => hero.position)).toEqual(path);
});

test("however it is steered through rubble on terrain, it never ends a step inside anything", () => {
  const heights = Array.from(
    { length: 21 * 21 },
    (_, i) => 0.4 * Math.sin(i % 21) * Math.cos(0.8 * Math.floor(i / 21)),
  );
  const terrain = floor({ shape: { type: "heightfield", heights, columns: 21, size: [30, 30] } });
  const rubble = Array.from({ length: 40 }, (_, i) => ({
    type: "static",
    shape: [box(1, 0.5, 2), sphere(0.6), { type: "cylinder", radius: 0.4, height: 2 }][i % 3],
    position: [(1.5 + i / 9) * Math.cos(2.4 * i), 0.2, (1.5 + i / 9) * Math.sin(2.4 * i)],
    rotation: [Math.sin(i), Math.cos(3 * i), Math.sin(7 * i), 1],
  }));
  const speed = fc.integer({ min: -5, max: 5 });
  const orders = fc.array(fc.tuple(speed, speed, fc.boolean()), { minLength: 6, maxLength: 6 });
  const check = (moves) => {
    const { world, hero } = heroIn([terrain, ...rubble], { position: [0, 1.5, 0] });
    const body = hero.body("body");
    for (const [x, z, jumps] of moves) {
      hero.walk([x, 0, z]);
      if (jumps) hero.jump(4);
      const inside = run(world, 0.45, () =>
        world.overlap({ shape: body.shape, position: body.position, exclude: [body] }),
      );
      expect(Math.max(0, ...inside.flat().map(({ depth }) => depth))).toBeLessThan(0.002);
    }
    expect(hero.position[1]).toBeGreaterThan(-0.45);
  };
  fc.assert(fc.property(orders, check), { seed: 5, numRuns: 40 });
});

test("a character that takes a removed one's name is moved by its own handle alone", () => {
  const { world, hero } = heroIn([floor()]);
  hero.jump(5);
  world.step();
  world.remove(hero.body("body"));
  const crate = world.addBody({ shape: box(0.8), position: [0.71, 0.4, 0], mass: 10 });
  hero.walk([2, 0, 0]);
  const heir = addRig(world, { type: "character", name: "hero" });
  run(world, 1);
  expect([heir.position, crate.position]).toEqual(
    near(
      [
        [0, 0, 0],
        [0.71, 0.4, 0],
      ],
      3,
    ),
  );
});

test.each([0, 30, 60, 80])("it climbs stairs that are one mesh, %i° from straight on", (angle) => {
  const profile = [
    [-9, 0],
    ...[0, 1, 2, 3].flatMap((i) => [
      [1 + 0.3 * i, 0.2 * i],
      [1 + 0.3 * i, 0.2 * (i + 1)],
    ]),
    [9, 0.8],
  ];
  const positions = profile.flatMap(([x, y]) => [x, y, -40, x, y, 40]);
  const indices = profile.slice(1).flatMap((_, i) => [0, 1, 2, 2, 1, 3].map((k) => 2 * i + k));
  const { world, hero } = heroIn([floor({ shape: { type: "mesh", positions, indices } })]);
  const [x, z] = [2 * Math.cos(degrees(angle)), 2 * Math.sin(degrees(angle))];
  hero.walk([x, 0, z]);
  expect(run(world, 3 / x, () => hero.ground)).not.toContain(undefined);
  expect(hero.position[0]).toBeGreaterThan(2.8);
  expect(hero.position[1]).toBeCloseTo(0.8, 2);
});

test("it walks up a hill of a height field only as far as the ground is walkable", () => {
  // y = x² / 8 passes 45° at x = 4.
  const heights = Array.from({ length: 81 * 9 }, (_, i) => ((i % 81) / 4 - 10) ** 2 / 8);
  const { world, hero } = heroIn([
    floor({ shape: { type: "heightfield", heights, columns: 81, size: [20, 20] } }),
  ]);
  hero.walk([3, 0, 0.7]);
  const places = run(world, 6, () => hero.position[0]);
  expect(Math.max(...places)).toBeLessThan(4);
  expect(Math.min(...places.slice(120))).toBeGreaterThan(3.6);
  expect(hero.position[2]).toBeCloseTo(4.2, 1);
});

test("it stays on the roof of a car that speeds up and turns", () => {
  const { world, hero } = heroIn([floor()], { position: [0, 1.6, -0.3] });
  const car = addRig(world, { type: "car", name: "car", topSpeed: 10 });
  run(world, 1);
  car.drive({ throttle: 0.5, steering: 0.2 });
  run(world, 8);
  const [x, , z] = car.body("chassis").position;
  expect(distance(hero.position, [x, 1.5, z])).toBeCloseTo(0.3, 1);
});
