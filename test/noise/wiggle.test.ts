import { expect, test } from "vitest";
import { quat, vec3 } from "../../src/math/index.ts";
import { wiggle } from "../../src/noise/index.ts";
import { playScene } from "../../src/scene/index.ts";
import { readNestedPose, readPose } from "../../src/simulation/poses.ts";

const shape = { type: "sphere", radius: 0.1 };
const times = Array.from({ length: 2000 }, (_, i) => i / 40);

test("a wiggle keeps within its reach on each axis, uses it, and is smooth", () => {
  const shake = wiggle({ position: [1, 0, 0.1], rotation: [0, 0.5, 0], octaves: 2 });
  const poses = times.map((time) => shake.at(time));
  const parts = poses.map(({ position, rotation }) => [
    ...position,
    ...quat.toRotationVector(rotation),
  ]);
  [1, 0, 0.1, 0, 0.5, 0].forEach((reach, channel) => {
    const farthest = Math.max(...parts.map((part) => Math.abs(part[channel])));
    expect(farthest).toBeLessThanOrEqual(reach);
    expect(farthest).toBeGreaterThanOrEqual(0.4 * reach);
  });
  times.forEach((time, i) =>
    expect(vec3.distance(shake.at(time + 1e-4).position, poses[i].position)).toBeLessThan(1e-3),
  );
});

test("a looped wiggle comes back, and the seed changes it", () => {
  const at = (time, seed) => wiggle({ position: 1, loop: 3.3, octaves: 3, seed }).at(time).position;
  expect(vec3.distance(at(0.7), at(0.7 - 5 * 3.3))).toBeLessThan(1e-9);
  expect(vec3.distance(at(3.3 - 1e-9), at(0))).toBeLessThan(1e-7);
  expect(vec3.distance(at(0.7), at(0.7, 1))).toBeGreaterThan(0.05);
});

test("a body and a rule of one name wiggle alike about their path, and again after a rewind", () => {
  const own = { name: "a", shape, wiggle: { position: 0.3, rotation: "20deg" } };
  const keyframes = [{ time: 2, position: [2, 0, 0] }];
  const body = playScene({ bodies: [{ ...own, type: "kinematic", keyframes }] });
  const rule = playScene({ rules: [{ ...own, type: "formula", position: ["t", 0, 0] }] });
  const poseOf = (player) => readPose(player.frame(1).poses, 0);
  const [mark, start] = [rule.checkpoint(), poseOf(rule)];
  let farthest = 0;
  for (let step = 0; step < 100; step++) {
    const [a, b] = [body, rule].map(poseOf);
    expect(vec3.distance(a.position, b.position)).toBeLessThan(1e-4);
    expect(quat.angleBetween(a.rotation, b.rotation)).toBeLessThan(2e-3);
    farthest = Math.max(farthest, vec3.distance(a.position, [step / 60, 0, 0]));
    for (const player of [body, rule]) player.step();
  }
  expect(farthest).toBeGreaterThan(0.1);
  expect(farthest).toBeLessThan(0.3 * Math.sqrt(3));
  rule.rewind(mark);
  expect(poseOf(rule)).toEqual(start);
});

test("copies each wiggle in their own way", () => {
  const repeat = { type: "grid", count: [2, 1, 1], spacing: [1, 0, 0] };
  const { world } = playScene({
    bodies: [{ shape, type: "kinematic", repeat, wiggle: { position: 0.2 } }],
  });
  expect(world.bodies[0].position[1]).not.toBeCloseTo(world.bodies[1].position[1], 3);
});

const shaky = { position: 0.3, rotation: 0.4 };

/** A rigid object of that name at rest at the origin: its pose is the wiggle itself. */
const marker = (name) => playScene({ rules: [{ type: "formula", name, shape, wiggle: shaky }] });

function after(steps, ...players) {
  for (let i = 0; i < steps; i++) for (const player of players) player.step();
  return players.map((player) => player.frame(0.5));
}

test.each([{}, { squash: "elastic" }])(
  "a dynamic body with the look %j is only drawn off its place",
  (look) => {
    const floor = { type: "static", shape: { type: "plane" } };
    const ball = { name: "a", shape, look, position: [0, 0.5, 0], angularVelocity: [1, 2, 3] };
    const timeline = [{ time: 0.35, type: "add", body: { shape, position: [5, 5, 5] } }];
    const play = (more) => playScene({ bodies: [floor, { ...ball, ...more }], timeline });
    const players = [play({}), play({ wiggle: shaky }), marker("a")];
    const turnOf = (frame) => {
      const { rotation, inner = quat.IDENTITY } = readNestedPose(frame, 1);
      return quat.multiply(rotation, inner);
    };
    for (let i = 0; i < 30; i++) {
      const [plain, wiggled, alone] = after(1, ...players);
      const own = readPose(alone.poses, 0);
      const [from, to] = [plain, wiggled].map(({ poses }) => readPose(poses, 1).position);
      expect(vec3.distance(vec3.add(from, own.position), to)).toBeLessThan(1e-9);
      const turned = quat.multiply(turnOf(plain), own.rotation);
      expect(quat.angleBetween(turned, turnOf(wiggled))).toBeLessThan(1e-6);
    }
    expect(players[1].hash()).toBe(players[0].hash());
  },
);

test("a plant and a surface each wiggle as one piece, about their own origin", () => {
  const place = { name: "a", position: [1, 2, 3], rotation: { z: "90deg" } };
  const turn = quat.fromAxisAngle([0, 0, 1], Math.PI / 2);
  const play = (rule) =>
    [{}, { wiggle: shaky }].map((more) => playScene({ rules: [{ ...place, ...rule, ...more }] }));
  const plants = play({ type: "lSystem", preset: "tree", iterations: 1, wind: { limbs: 5 } });
  const sheets = play({ type: "surface", height: "u * v", resolution: 2 });
  const [plant, shakenPlant, sheet, shakenSheet, alone] = after(
    20,
    ...plants,
    ...sheets,
    marker("a"),
  );
  const { position, rotation } = readPose(alone.poses, 0);
  const expected = (own) => vec3.add(position, quat.rotate(quat.multiply(turn, rotation), own));
  const limb = ({ poses }, i) => vec3.subtract(readPose(poses, i).position, place.position);
  for (let i = 0; i < 5; i++) {
    const own = quat.rotate(quat.conjugate(turn), limb(plant, i));
    expect(vec3.distance(limb(shakenPlant, i), expected(own))).toBeLessThan(1e-9);
  }
  const read = ({ meshes }, key, i) => [...meshes[0][key].subarray(3 * i, 3 * i + 3)];
  for (let i = 0; i < 9; i++) {
    const drawn = quat.rotate(turn, read(shakenSheet, "positions", i));
    expect(vec3.distance(drawn, expected(read(sheet, "positions", i)))).toBeLessThan(1e-6);
    const normal = quat.rotate(rotation, read(sheet, "normals", i));
    expect(vec3.distance(read(shakenSheet, "normals", i), normal)).toBeLessThan(1e-6);
  }
  expect(shakenSheet.meshes[0].description.moves).toBe(true);
  expect(sheets.map((player) => player.canJump)).toEqual([true, true]);
});

test("flocks and particles say what to use in its place", () => {
  expect(() => playScene({ rules: [{ type: "flock", wiggle: shaky }] })).toThrow('Use "wander"');
  expect(() => playScene({ particles: [{ wiggle: shaky }] })).toThrow('Use a "turbulence"');
});

test.each([
  [{ type: "static" }, "a static body never moves"],
  [{ velocity: [1, 0, 0] }, 'Give its path as "keyframes"'],
  [{ wiggle: {} }, 'give "position", "rotation" or both'],
  [{ wiggle: { position: -1 } }, "wiggle.position"],
  [{ wiggle: { rotation: [0, "5 turns", 0] } }, "wiggle.rotation[1]"],
  [{ wiggle: { rotation: 3, frequency: 100 } }, "rad/s, and the limit is"],
])("a body with %j is refused", (keys, message) => {
  const body = { shape, type: "kinematic", wiggle: { position: 0.1 }, ...keys };
  expect(() => playScene({ bodies: [body] })).toThrow(message);
});

test("a pose that is not lists of numbers is refused, and a body is a pose", () => {
  const { at } = wiggle(shaky);
  expect(() => at(1, { position: { x: 1, y: 2, z: 3 } })).toThrow("pose.position");
  expect(() => at(1, { rotation: [0, 1, 0] })).toThrow("pose.rotation");
  expect(() => at(1, [1, 2, 3])).toThrow("pose: must be an object");
  const [body] = playScene({ bodies: [{ shape, position: [1, 2, 3] }] }).world.bodies;
  expect(at(1, body)).toEqual(at(1, { position: [1, 2, 3] }));
});
