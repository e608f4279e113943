import { expect, test } from "vitest";
import { playScene } from "../../src/scene/index.ts";
import { POSE_SIZE } from "../../src/simulation/simulation.ts";
import { box, near, run, sphere } from "./parts.ts";

const weightless = (bodies, timeline) => playScene({ gravity: [0, 0, 0], bodies, timeline });
const ball = (keys) => ({ name: "ball", shape: sphere(), mass: 2, ...keys });
const push = (time, body = "ball") => ({ time, type: "impulse", body, impulse: [6, 0, 0] });
const namesIn = (frame) => frame.objects.map(({ name }) => name);

test.each([0, 0.1, 1.5])("an impulse at %d s adds J/m from then on, even to a sleeper", (time) => {
  const world = run(weightless([ball()], [push(time)]), 2);
  expect(world.body("ball").position).toEqual(near([3 * (2 - time), 0, 0], 3));
});

test("an event between two steps acts at the later one", () => {
  const player = weightless([ball()], [push(1.2 / 60)]);
  const speeds = [1, 2].map(() => run(player, 1 / 60).body("ball").velocity[0]);
  expect(speeds).toEqual(near([0, 3], 5));
});

test("an impulse off the centre, or an angular one, spins a ball by L/I", () => {
  const inertia = 0.4 * 2 * 0.5 ** 2;
  const spin = (keys) =>
    weightless([ball()], [{ ...push(0), ...keys }]).world.body("ball").angularVelocity;
  expect(spin({ point: [0, 0.5, 0] })).toEqual(near([0, 0, -3 / inertia], 3));
  expect(spin({ angularImpulse: [0, 1, 0] })).toEqual(near([0, 1 / inertia, 0], 3));
});

test("events act in order of time, and as listed within one time", () => {
  const set = { time: 1, type: "setVelocity", body: "ball", velocity: [0, 1, 0] };
  const world = run(
    weightless([ball({ angularVelocity: [0, 2, 0] })], [set, push(1), push(0.5)]),
    1,
  );
  expect(world.body("ball").velocity).toEqual(near([3, 1, 0], 5));
  expect(world.body("ball").angularVelocity).toEqual(near([0, 2, 0], 4));
});

test("a repeat's name stands for those of its copies that are left", () => {
  const row = ball({ repeat: { type: "row", count: 3, step: [0, 2, 0] } });
  const world = run(weightless([row], [{ time: 0.5, type: "remove", body: "ball_1" }, push(1)]), 1);
  const speeds = Object.fromEntries(world.bodies.map(({ name, velocity }) => [name, velocity[0]]));
  expect(speeds).toEqual({ ball_0: near(3, 5), ball_2: near(3, 5) });
});

test("an added body falls from the time that it is added", () => {
  const world = run(playScene({ timeline: [{ time: 1, type: "add", body: ball() }] }), 1.5);
  expect(world.body("ball").position[1]).toBeCloseTo(-0.5 * 9.81 * 0.25, 3);
});

test("a removed body's name is free again", () => {
  const timeline = [
    { time: 1, type: "remove", body: "ball" },
    { time: 1, type: "add", body: ball({ mass: 6 }) },
    push(1),
  ];
  expect(run(weightless([ball()], timeline), 1).body("ball").velocity[0]).toBeCloseTo(1, 5);
});

test("an event skips a body that the program has removed", () => {
  const player = weightless([ball()], [push(1)]);
  player.world.remove(player.world.body("ball"));
  expect(run(player, 2).bodies).toEqual([]);
});

test.each([
  [{ speed: 8 }, [6, 4, 8]],
  [{ impulse: 8 }, [3, 0.5, 4]],
])("an explosion of %j throws bodies outward, and fades with distance", (strength, [a, b, c]) => {
  const bodies = [
    ball({ name: "near", position: [3, 0, 0] }),
    ball({ name: "heavy", position: [1, 0, -4], mass: 8 }),
    ball({ name: "centre", position: [1, 0, 0] }),
    ball({ name: "outside", position: [1, 9, 0] }),
    ball({ name: "kinematic", position: [-2, 0, 0], type: "kinematic" }),
  ];
  const explosion = { time: 0, type: "explosion", position: [1, 0, 0], radius: 8, ...strength };
  const { world } = weightless(bodies, [explosion]);
  expect(bodies.map(({ name }) => world.body(name).velocity)).toEqual(
    near(
      [
        [a, 0, 0],
        [0, 0, -b],
        [0, c, 0],
        [0, 0, 0],
        [0, 0, 0],
      ],
      4,
    ),
  );
});

test("a frame holds each object's pose between two steps, at scale 1", () => {
  const post = { name: "post", type: "static", shape: box(), position: [0, 9, 0] };
  const player = weightless([post, ball({ velocity: [60, 0, 0] })]);
  const { objects } = player.frame(1);
  player.step();
  const frame = player.frame(0.25);
  expect(frame.objects).toBe(objects);
  expect(objects).toMatchObject([
    { name: "post", moves: false },
    { name: "ball", moves: true },
  ]);
  expect([...frame.poses.subarray(POSE_SIZE)]).toEqual(near([0.25, 0, 0, 0, 0, 0, 1, 1, 1, 1], 5));
});

test("bodies come and go at their time, not during the step before it", () => {
  const player = weightless(
    [ball({ velocity: [60, 0, 0] })],
    [
      { time: 0.1, type: "remove", body: "ball" },
      { time: 0.1, type: "add", body: ball({ name: "next" }) },
    ],
  );
  run(player, 0.1);
  expect(namesIn(player.frame(1))).toEqual(["next"]);
  expect(namesIn(player.frame(0.5))).toEqual(["ball"]);
  expect(player.frame(0.5).poses[0]).toBeCloseTo(5.5, 4);
  player.step();
  expect(namesIn(player.frame(0))).toEqual(["next"]);
});

const eventful = {
  bodies: [
    { name: "floor", type: "static", shape: { type: "plane" } },
    { name: "crate", shape: box(), position: [0, 0.5, 0], repeat: { type: "pyramid", levels: 3 } },
    {
      type: "kinematic",
      shape: box(),
      position: [-3, 0.6, 0],
      keyframes: [{ time: 1, position: [-1, 0.6, 0] }],
      loop: "pingPong",
    },
  ],
  timeline: [
    { time: 0.5, type: "add", body: ball({ position: [0, 5, 0.2] }) },
    { time: 1, type: "remove", body: "crate_1" },
    { time: 1.5, type: "explosion", position: [0, 0, 1], radius: 4, speed: 5 },
    push(2),
  ],
};

test.each([0, 0.5, 1, 1.2])(
  "a rewind to %d s plays the timeline again to the same bits",
  (time) => {
    const straight = run(playScene(eventful), 3).hash();
    const player = playScene(eventful);
    run(player, time);
    const mark = player.checkpoint();
    const frame = structuredClone(player.frame(0.5));
    run(player, 2);
    player.rewind(mark);
    expect(player.frame(0.5)).toEqual(frame);
    expect(run(player, 3 - time).hash()).toBe(straight);
  },
);

test("the timeline acts the same when the world is advanced by wall-clock time", () => {
  const { world } = playScene(eventful);
  while (world.time < 3) world.advance(1 / 24);
  expect(world.hash()).toBe(run(playScene(eventful), world.time).hash());
});
