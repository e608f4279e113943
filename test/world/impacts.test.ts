import fc from "fast-check";
import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  add,
  angularMomentum,
  ball,
  box,
  capsule,
  crate,
  expectNear,
  floor,
  G,
  ground,
  inSpace,
  kineticEnergy,
  length,
  make,
  momentum,
  run,
  scale,
  sphere,
  sub,
  turn,
  X,
  Y,
  Z,
  ZERO,
} from "./kit.ts";

const elastic = (keys) => ball({ restitution: 1, friction: 0, ...keys });

test.each([0.3, 0.8, 1, 1.2, 2])("a bounce with restitution %f rises to e² h", (restitution) => {
  const { world, ball: body } = make([floor(), ball({ position: [0, 2.5, 0], restitution })]);
  while (body.velocity[1] <= 0) world.step();
  const height = body.position[1] - 0.5 + body.velocity[1] ** 2 / (2 * G);
  expectNear(height, 2 * restitution ** 2, 0.005 * restitution ** 2);
});

test("flubber in a closed room stays inside, under the speed cap", () => {
  const ceiling = floor({ name: "ceiling", position: [0, 5.5, 0] });
  const flubber = ball({ position: [0, 2, 0], restitution: 1.5 });
  const { world, ball: body } = make([floor(), ceiling, flubber]);
  run(world, 10, () => {
    expectNear(body.position, [0, 2.5, 0], 2.5);
    expect(length(body.velocity)).toBeLessThan(1000.01);
  });
});

test("a ball stops bouncing in the time that the geometric series gives", () => {
  const { world, ball: body } = make([floor(), ball({ position: [0, 1.5, 0], restitution: 0.7 })]);
  run(world, Math.sqrt(2 / G) * (1.7 / 0.3) + 0.6);
  expect(body.asleep).toBe(true);
  expectNear(body.position[1], 0.5, 0.001);
});

test.each([
  [15, 2],
  [30, 2],
  [60, 2],
  [30, 20],
  [60, 100],
])("billiard balls cut at %i° and %i m/s part at right angles", (degrees, speed) => {
  const angle = (degrees * Math.PI) / 180;
  const normal = [Math.cos(angle), 0, Math.sin(angle)];
  const shape = sphere(0.0286);
  const { world, cue, target } = inSpace([
    elastic({ name: "cue", shape, position: [-0.5, 0, 0], velocity: [speed, 0, 0] }),
    elastic({ name: "target", shape, position: scale(normal, 0.0572) }),
  ]);
  run(world, 0.5);
  const passed = scale(normal, speed * Math.cos(angle));
  expectNear(target.velocity, passed, 0.01 * speed);
  expectNear(cue.velocity, sub([speed, 0, 0], passed), 0.01 * speed);
});

test.each([
  [1, 0],
  [1, 0.001],
  [2, 0],
  [3, 0.001],
])("Newton's cradle: %i in, as many out, with gaps of %f m", (moving, gap) => {
  const balls = Array.from({ length: 5 }, (_, i) =>
    elastic({
      name: `ball${i}`,
      shape: sphere(0.05),
      position: [i * (0.1 + gap) - (i < moving ? 0.21 : 0), 0, 0],
      velocity: [i < moving ? 1 : 0, 0, 0],
    }),
  );
  const { world } = inSpace(balls);
  run(world, 1);
  expectNear(
    world.bodies.map((body) => body.velocity[0]),
    balls.map((_, i) => (i >= 5 - moving ? 1 : 0)),
    0.01,
  );
});

test.each([floor(), ground()])("a flat box bounces on a $shape.type without spin", (base) => {
  const dropped = crate({ shape: box(1, 0.4, 0.7), position: [0, 2.2, 0], restitution: 0.8 });
  const { world, crate: body } = make([base, { ...dropped, rotation: turn(Y, 0.4) }]);
  run(world, 0.8);
  expectNear(body.position[1] - 0.2 + body.velocity[1] ** 2 / (2 * G), 2 * 0.64, 0.005);
  run(world, 2, () => expect(length(body.angularVelocity)).toBeLessThan(0.01));
  expectNear([body.position[0], body.position[2]], [0, 0], 0.002);
});

const between = (min, max) =>
  fc.integer({ min: 0, max: 1e4 }).map((i) => min + (i / 1e4) * (max - min));

test("a head-on collision follows Newton's law of restitution", () => {
  const inputs = [between(0.1, 100), between(0, 1), between(1, 50)];
  const property = fc.property(...inputs, (mass, restitution, speed) => {
    const { world, a, b } = inSpace([
      ball({ name: "a", mass: 1, position: [-1.4, 0, 0], velocity: [speed, 0, 0] }),
      ball({ name: "b", mass, position: ZERO, restitution }),
    ]);
    run(world, 0.6);
    expectNear(b.velocity[0], (speed * (1 + restitution)) / (1 + mass), 0.002 * speed);
    expectNear(a.velocity[0], (speed * (1 - mass * restitution)) / (1 + mass), 0.002 * speed);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test("any collision keeps momentum and angular momentum, and gains no energy", () => {
  const vector = (limit) => fc.tuple(...[X, Y, Z].map(() => between(-limit, limit)));
  const body = fc.record({
    shape: fc.constantFrom(sphere(0.5), box(1, 0.6, 0.8), capsule(0.3, 0.6)),
    mass: between(1, 10),
    rotation: vector(1).map((v) => [...v, 0.5]),
    angularVelocity: vector(3),
    friction: between(0, 1),
    restitution: between(0, 1),
  });
  const property = fc.property(body, body, vector(0.3), (first, second, aim) => {
    const { world, a, b } = inSpace([
      { ...first, name: "a", position: add([-2, 0, 0], aim), velocity: [5, 0, 0] },
      { ...second, name: "b" },
    ]);
    const before = [momentum, angularMomentum, kineticEnergy].map((measure) => measure([a, b]));
    run(world, 1);
    expect(length(b.velocity)).toBeGreaterThan(0);
    expectNear(momentum([a, b]), before[0], 1e-4 * length(before[0]));
    // Against what the momentum is worth at a lever of one metre.
    expectNear(angularMomentum([a, b]), before[1], 0.03 * length(before[0]));
    expect(kineticEnergy([a, b]) / before[2]).toBeLessThan(1.01);
  });
  fc.assert(property, { seed: 2, numRuns: 200, endOnFailure: true });
});
