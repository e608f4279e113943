import { expect, test } from "vitest";
import {} from "../../src/index.ts";
import {
  ball,
  box,
  crate,
  expectNear,
  floor,
  G,
  ground,
  inSpace,
  make,
  rotate,
  run,
  stack,
  turn,
  X,
  Y,
  Z,
  ZERO,
} from "./kit.ts";

function sleepingStack(base = floor()) {
  const made = make([base, ...stack(3), ball({ position: [10, 0.5, 0] })]);
  run(made.world, 2);
  expect(awakeIn(made.world)).toEqual([]);
  return made;
}
const awakeIn = (world) =>
  world.bodies.filter((body) => body.type === "dynamic" && !body.asleep).map(({ name }) => name);

test("sleeping bodies do not change by a bit", () => {
  const { world, crate2 } = sleepingStack();
  const before = world.hash();
  run(world, 1);
  expect(world.hash()).toBe(before);
  expect(crate2.velocity).toEqual(ZERO);
});

test("with sleep off, nothing sleeps", () => {
  const { world, crate: body } = make([floor(), crate()], { sleep: false });
  run(world, 3);
  expect(body.asleep).toBe(false);
});

const near = (keys) => ({ shape: box(1), position: [0.8, 2.5, 0], ...keys });

test.each(
  Object.entries({
    "wake()": ({ crate2 }) => crate2.wake(),
    "an impulse": ({ crate0 }) => crate0.applyImpulse(X),
    "an angular impulse": ({ crate0 }) => crate0.applyAngularImpulse(Y),
    "a force": ({ crate1 }) => crate1.applyForce(X),
    "a torque": ({ crate1 }) => crate1.applyTorque(Y),
    "a velocity": ({ crate2 }) => (crate2.velocity = X),
    "a spin": ({ crate2 }) => (crate2.angularVelocity = Y),
    "a position": ({ crate0 }) => (crate0.position = [-5, 0.5, 0]),
    "a rotation": ({ crate2 }) => (crate2.rotation = turn(Y, 1)),
    "a friction": ({ crate0 }) => (crate0.friction = 0),
    "a dynamic body added against it": ({ world }) => world.addBody(near({ name: "new" })),
    "a kinematic body added against it": ({ world }) => world.addBody(near({ type: "kinematic" })),
    "a static body added against it": ({ world }) => world.addBody(near({ type: "static" })),
    "a static body moved against it": ({ world }) => {
      const wall = world.addBody(near({ type: "static", position: [-9, 2.5, 0] }));
      world.step();
      wall.position = [0.8, 2.5, 0];
    },
  }),
)("%s wakes a whole stack, and nothing else", (_, disturb) => {
  const made = sleepingStack();
  disturb(made);
  made.world.step();
  expect(awakeIn(made.world).filter((name) => name !== "new")).toEqual([
    "crate0",
    "crate1",
    "crate2",
  ]);
});

test.each(
  Object.entries({
    "its floor is removed": ({ world, floor }) => world.remove(floor),
    "its floor is moved away": ({ floor }) => (floor.position = [0, -50, 0]),
    "its lowest crate is removed": ({ world, crate0 }) => world.remove(crate0),
  }),
)("a sleeping stack falls freely once %s", (_, disturb) => {
  for (const base of [floor(), ground(), floor({ type: "kinematic" })]) {
    const made = sleepingStack(base);
    const height = made.crate2.position[1];
    disturb(made);
    run(made.world, 0.4);
    expectNear(height - made.crate2.position[1], (G * 0.16) / 2, 0.02);
  }
});

test("a change of gravity wakes everything", () => {
  const { world, ball: body } = sleepingStack();
  world.gravity = [0, 2, 0];
  run(world, 1);
  expectNear(body.position[1], 1.5, 0.01);
});

test("setting the gravity that it already has leaves a world asleep", () => {
  const { world } = sleepingStack();
  world.gravity = [0, -G, 0];
  expect(awakeIn(world)).toEqual([]);
});

test("a sleeping body that is hit takes its share of the momentum", () => {
  const { world, ball: sleeper } = inSpace([ball()]);
  run(world, 1);
  expect(sleeper.asleep).toBe(true);
  world.addBody(ball({ name: "shot", position: [-3, 0.5, 0], velocity: [20, 0, 0] }));
  run(world, 0.5);
  expectNear(sleeper.velocity, [10, 0, 0], 0.01);
});

test("an impact passes through separate sleepers as it does through bodies that are awake", () => {
  const lastSpeed = (sleep) => {
    const row = [0, 1, 2].map((i) =>
      ball({ name: `b${i}`, position: [1.1 * i, 0, 0], restitution: 1 }),
    );
    const { world, b2 } = inSpace(row, { sleep });
    run(world, 1);
    world.addBody(ball({ position: [-3, 0, 0], velocity: [30, 0, 0] }));
    run(world, 0.5);
    return b2.velocity;
  };
  expectNear(lastSpeed(false), [30, 0, 0], 0.3);
  expectNear(lastSpeed(true), [30, 0, 0], 0.3);
});

test("a slow drifter and a body in faint gravity stay awake", () => {
  const drifting = inSpace([ball({ position: ZERO, velocity: [0.002, 0, 0] })]);
  const falling = make([ball({ position: ZERO })], { gravity: [0, -0.001, 0] });
  for (const { world } of [drifting, falling]) run(world, 10);
  expectNear(drifting.ball.position[0], 0.02, 1e-5);
  expectNear(falling.ball.position[1], -0.05, 1e-5);
});

test("a pole that leans just past its balance does not sleep there", () => {
  const lean = Math.atan(0.05 / 2) + 0.002;
  const rotation = turn(Z, -lean);
  const pole = crate({
    shape: box(0.1, 4, 0.1),
    rotation,
    position: rotate(rotation, [-0.05, 2, 0]),
  });
  const { world, crate: body } = make([floor(), pole]);
  run(world, 8);
  expectNear(body.position[1], 0.05, 0.002);
});
