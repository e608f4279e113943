import { describe, expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  ball,
  box,
  boxHull,
  capsule,
  compound,
  cone,
  cylinder,
  dice,
  expectNear,
  floor,
  ground,
  inSpace,
  length,
  run,
  scale,
  sphere,
  sub,
  terrain,
  unit,
  Y,
  ZERO,
} from "./kit.ts";

const SHOTS = [
  sphere(0.02),
  box(0.05),
  capsule(0.01, 0.3),
  cylinder(0.03, 0.01),
  cone(0.03, 0.1),
  boxHull(0.2, 0.01, 0.05),
  compound(...[-0.1, 0.1].map((x) => ({ shape: sphere(0.02), position: [x, 0, 0] }))),
];
const WALLS = [
  box(400, 0.01, 400),
  cylinder(200, 0.01),
  terrain("mesh", 400, 30),
  terrain("heightfield", 400, 30),
];

describe.each(WALLS)("a thin static $type", (wall) => {
  test.each(SHOTS)("stops a spinning $type at any speed", (shape) => {
    const random = dice(1);
    for (const speed of [5, 20, 50, 100, 300, 900]) {
      const { world, shot } = inSpace([
        ground({ shape: wall }),
        {
          name: "shot",
          shape,
          position: [0.3, random.between(1, 2), 0.1],
          rotation: random.rotation(),
          velocity: scale(unit(sub(random.vector(0.3), Y)), speed),
          angularVelocity: random.vector(20),
        },
      ]);
      run(world, 0.25 + 2 / speed);
      expect(shot.centerOfMass[1], `at ${speed} m/s`).toBeGreaterThan(0);
    }
  });
});

test("a bullet gives a thin moving plate its momentum", () => {
  const { world, plate, shot } = inSpace([
    { name: "plate", shape: box(0.01, 1, 1), mass: 1, velocity: [-1, 0, 0] },
    {
      name: "shot",
      shape: sphere(0.005),
      mass: 0.01,
      position: [-9, 0, 0],
      velocity: [800, 0, 0],
      bullet: true,
    },
  ]);
  run(world, 0.1);
  expectNear(plate.velocity, [7 / 1.01, 0, 0], 0.05);
  expect(shot.position[0]).toBeLessThan(plate.position[0]);
});

test.each([20, 50, 300])(
  "a ball that is knocked at %i m/s stays on its side of a wall",
  (speed) => {
    const { world, ball: knocked } = inSpace([
      floor({ shape: box(0.02, 20, 20), position: [0.2, 0, 0] }),
      ball({ shape: sphere(0.03), position: ZERO }),
      {
        shape: sphere(0.03),
        mass: 10,
        position: [-1.01, 0, 0],
        velocity: [speed, 0, 0],
        restitution: 0.5,
      },
    ]);
    run(world, 0.5);
    expect(knocked.position[0]).toBeLessThan(0.2);
  },
);

test("a fast ball that only just misses a post flies straight on", () => {
  const post = ground({ shape: box(0.1, 5, 0.1), position: [3, 0, 0.16] });
  const { world, ball: body } = inSpace([
    post,
    ball({ shape: sphere(0.1), velocity: [100, 0, 0] }),
  ]);
  run(world, 0.2);
  expectNear(body.velocity, [100, 0, 0], 1e-3);
});

test.each([sphere(0.5), box(1), cylinder(0.5, 1), cone(0.5, 1), boxHull(1)])(
  "six of a $type in one place come apart gently",
  (shape) => {
    const { world } = inSpace(Array(6).fill({ shape }));
    run(world, 3, () => {
      for (const body of world.bodies) expect(length(body.velocity)).toBeLessThan(3.1);
    });
    for (const body of world.bodies) {
      const { position, rotation } = body;
      const depths = world
        .overlap({ shape, position, rotation, exclude: [body] })
        .map(({ depth }) => depth);
      expect(Math.max(0, ...depths)).toBeLessThan(0.01);
    }
  },
);
