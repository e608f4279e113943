import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { World } from "../../src/index.ts";
import { quat, vec3 } from "../../src/math/index.ts";
import { parseScene, playScene } from "../../src/scene/index.ts";
import { readPose } from "../../src/simulation/poses.ts";
import { run } from "./parts.ts";

const example = (name) => playScene(parseScene(readFileSync(`examples/${name}.json`, "utf8")));
const playRule = (rule, scene) => playScene({ ...scene, rules: [{ name: "it", ...rule }] });

function poseOf(player, name, blend = 1) {
  const { objects, poses } = player.frame(blend);
  return readPose(
    poses,
    objects.findIndex((object) => object.name === name),
  );
}

function expectNear(actual, expected, tolerance = 1e-12) {
  expect(vec3.distance(actual, expected)).toBeLessThan(tolerance);
}

test("formulas of time are exact between steps", () => {
  const player = example("formulas");
  run(player, 0.25);
  const t = 14.5 / 60;
  const angle = (t * Math.PI) / 2;
  expectNear(poseOf(player, "moon", 0.5).position, [
    1.5 * Math.cos(angle),
    2,
    1.5 * Math.sin(angle),
  ]);
  const { rotation, scale } = poseOf(player, "coin");
  expectNear(quat.rotate(rotation, vec3.Y), [-Math.SQRT1_2, 0, Math.SQRT1_2]);
  expectNear(scale, [0.55, 0.55, 0.55]);
});

test("the stepped pendulum has the period of a 60° swing, 1.0732 · 2π√(l/g)", () => {
  const player = example("formulas");
  const crossings = [];
  for (let step = 0; step < 300; step++) {
    player.step();
    const [a, b] = [0, 1].map((blend) => player.channels("pendulum", blend).angle);
    if (a > 0 && b <= 0) crossings.push((step + a / (a - b)) / 60);
  }
  expect(crossings[1] - crossings[0]).toBeCloseTo(1.0732 * 2 * Math.PI * Math.sqrt(1.5 / 9.81), 2);
});

test("a scene can hold the reference bouncing ball as its own rule, and rewind it", () => {
  const state = [
    { name: "hit", next: "y + vy - 5 <= 0" },
    { name: "vx", start: 1, next: "hit ? 0.95 * vx : vx" },
    { name: "vy", next: "hit ? -0.75 * 0.95 * vy : vy - 0.1" },
    { name: "x", next: "x + vx" },
    { name: "y", start: 50, next: "y + vy" },
  ];
  const player = playRule({ type: "formula", state, position: ["x", "y", 0] }, { rate: 1 });
  run(player, 30);
  const mark = player.checkpoint();
  run(player, 69);
  expectNear(poseOf(player, "it").position, [94.2175, 10.996765625, 0], 1e-9);
  player.rewind(mark);
  expectNear(poseOf(player, "it").position, [29.95, 8.56625, 0], 1e-9);
});

test.each([
  [
    '"position": [0, "sqrt(1 - t)", 0]',
    'a.json:2:17  rules[0].position[1]: at t = 1.25 s, "sqrt(1 - t)" gives no number',
  ],
  ['"scale": "1 / (t - 0.5)"', 'rules[0].scale: at t = 0.5 s, "1 / (t - 0.5)" gives Infinity'],
  [
    '"state": [{ "name": "x", "start": 1e100, "next": "x^2" }]',
    "rules[0].state[0].next: at t = 0.25 s",
  ],
  ['"position": ["1e9 * t", 0, 0]', "the limit is ±1e+6"],
  [
    '"rotation": { "y": "2 * tt" }',
    'a.json:2:15  rules[0].rotation.y: in "2 * tt", column 5: unknown name "tt"',
  ],
  ['"rotation": { "angle": "t" }', 'give both "axis" and "angle"'],
  ['"parameters": { "t": 1 }', 'rules[0].parameters.t: "t" is taken'],
  ['"parameters": { "my size": 1 }', 'cannot use "my size" as a name'],
  ['"parameters": { "a": "1 / 0" }', 'rules[0].parameters.a: "1 / 0" gives Infinity'],
  ['"parameters": { "a": 1 }, "state": [{ "name": "a", "next": 1 }]', "already a parameter"],
  ['"position": [0, true, 0]', "position[1]: must be a number, or a formula"],
])("%s is refused with its place", (keys, message) => {
  expect(() => {
    const text = `{ "rate": 4, "rules": [{ "type": "formula",\n${keys} }] }`;
    const player = playScene(parseScene(text, { file: "a.json" }));
    for (let step = 0; step < 8; step++) {
      player.step();
      player.frame(1);
    }
  }).toThrow(message);
});

test("parameters may be in any order, but not in a circle", () => {
  const play = (parameters) => playRule({ type: "formula", parameters, position: ["a", 0, 0] });
  expect(poseOf(play({ a: "b – c", b: "3 * c", c: 2 }), "it").position).toEqual([4, 0, 0]);
  expect(() => play({ a: "b", b: "a + 1" })).toThrow(
    "parameters.a: its formula leads back to itself",
  );
});

test("a World refuses formulas by naming aplomb/scene", () => {
  expect(() => new World({ rules: [{ type: "formula" }] })).toThrow('"aplomb/scene"');
  const body = { shape: { type: "sphere", radius: 1 }, position: ["sin(t)", 0, 0] };
  expect(() => new World({ bodies: [body] })).toThrow('"aplomb/scene"');
});

test("the example's panel is half-way, in place and in turn, after its half-life", () => {
  const player = example("springs");
  run(player, 0.25);
  const { position, rotation } = poseOf(player, "panel");
  expectNear(position, [2, 3, -2]);
  expectNear(quat.toRotationVector(rotation), [-Math.PI / 4, 0, 0]);
});

test("a spring on a moving target is exact between steps: x = t − sin(ωt)/ω", () => {
  const player = playRule(
    { type: "spring", target: ["t", 0, 0], frequency: 1, dampingRatio: 0 },
    { rate: 2 },
  );
  run(player, 1);
  expectNear(poseOf(player, "it", 0.5).position, [0.75 + 1 / (2 * Math.PI), 0, 0]);
});

test("a spring follows a body in its space, and stays when the body goes", () => {
  const cart = {
    name: "cart",
    type: "kinematic",
    shape: { type: "sphere", radius: 1 },
    velocity: [2, 0, 0],
  };
  const player = playRule(
    { type: "spring", follow: "cart", target: [1, 0, 0], frequency: 4 },
    { bodies: [{ ...cart, rotation: { z: "90deg" } }] },
  );
  run(player, 1);
  expectNear(poseOf(player, "it").position, [2 - (2 * 2) / (8 * Math.PI), 1, 0], 1e-5);
  player.world.remove(player.world.body("cart"));
  run(player, 1);
  expectNear(poseOf(player, "it").position, [2, 1, 0], 1e-5);
});

test("without followRotation, a spring ignores its leader's spin and scale", () => {
  const wheel = {
    type: "formula",
    name: "wheel",
    position: [3, 0, 0],
    rotation: { z: "1 + t" },
    scale: 2,
  };
  const rider = {
    type: "spring",
    name: "it",
    follow: "wheel",
    followRotation: false,
    target: [0, 1, 0],
  };
  const player = playScene({ rules: [rider, wheel] });
  run(player, 0.5);
  expect(poseOf(player, "it")).toMatchObject({ position: [3, 1, 0], rotation: [0, 0, 0, 1] });
});

test("the example's tail stays joined to its bug, swings, and repeats after a rewind", () => {
  const player = example("springs");
  const end = (name, side) => {
    const { position, rotation } = poseOf(player, name);
    return vec3.add(position, quat.rotate(rotation, [0, (side * 0.9) / 16, 0]));
  };
  const [start, mark] = [poseOf(player, "tail_7"), player.checkpoint()];
  run(player, 0.2);
  const swung = poseOf(player, "tail_7");
  expect(quat.angleBetween(start.rotation, swung.rotation)).toBeGreaterThan(0.1);
  expectNear(end("tail_0", -1), vec3.add(poseOf(player, "bug").position, [-0.28, 0.1, 0]));
  for (let i = 1; i < 8; i++) expectNear(end(`tail_${i}`, -1), end(`tail_${i - 1}`, 1));
  player.rewind(mark);
  run(player, 0.2);
  expect(poseOf(player, "tail_7")).toEqual(swung);
});
