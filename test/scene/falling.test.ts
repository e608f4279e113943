import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { bake, parseScene, playScene } from "../../src/scene/index.ts";
import { playExample } from "../bake/example-scenes.ts";
import { box, near, sphere } from "./parts.ts";

async function rowsOf(player, fps) {
  const csv = await text(bake(player, { format: "csv", fps }));
  const [header, ...lines] = csv
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));
  return lines.map((cells) =>
    Object.fromEntries(header.map((key, i) => [key, key === "name" ? cells[i] : Number(cells[i])])),
  );
}

const play = (rule, scene = {}) =>
  playScene({ duration: 1, ...scene, rules: [{ name: "it", ...rule }] });
const lastRow = async (rule, scene) => (await rowsOf(play(rule, scene))).at(-1);

test("the example ball's CSV is the reference table", async () => {
  const rows = await rowsOf(await playExample("bouncing-ball.json"));
  const table = [
    [1, 1, 49.9],
    [29, 29, 6.5],
    [30, 29.95, 8.56625],
    [50, 48.95, 28.89125],
    [99, 94.2175, 10.996765625],
  ];
  for (const [frame, x, y] of table) {
    expect(rows[frame]).toMatchObject({
      name: "ball",
      time: near(frame / 24),
      x: near(x),
      y: near(y),
    });
  }
});

test("the example topples' first rows on the floor are within 2 ms of their fall times", async () => {
  const rows = await rowsOf(await playExample("topple.json"));
  for (const [name, length, seconds] of [
    ["short", 0.6, 0.9],
    ["medium", 1, 1.162],
    ["tall", 1.5, 1.423],
  ]) {
    const down = rows.find((row) => row.name === name && row.y <= 0);
    expect(Math.abs(down.time - seconds)).toBeLessThan(0.002);
    expect([down.x, down.qz]).toEqual(near([length, -Math.SQRT1_2]));
  }
});

test("every example jump lands on its mark", async () => {
  const ends = (await rowsOf(await playExample("jumps.json"), 1)).slice(-4);
  expect(ends.map(({ x, y }) => [x, y])).toEqual([
    [2, 0.25],
    [2, 0.25],
    [2, 0.25],
    [2, 1.25],
  ]);
});

test("a rule takes the scene's gravity unless it has its own, or its figures decide one", async () => {
  const scene = { gravity: [0, -4, 0], rate: 10 };
  const y = async (rule) => (await lastRow(rule, scene)).y;
  expect(await y({ type: "fall", height: 10 })).toBeCloseTo(8, 9);
  expect(await y({ type: "fall", height: 10, gravity: "moon" })).toBeCloseTo(9.19, 9);
  expect(await y({ type: "fall", from: [0, 12, 0], to: [1, 0, 0], airTime: 2 })).toBeCloseTo(9, 9);
  expect(await y({ type: "jump", airTime: 2 })).toBeCloseTo(2, 9);
  expect(await y({ type: "jump", airTime: 2, height: 7 })).toBeCloseTo(7, 9);
  expect(await y({ type: "bounce", height: 10, shape: sphere(1) })).toBeCloseTo(9, 9);
  expect(await y({ type: "bouncingBall", position: [0, 10, 0] })).toBeCloseTo(10 - 55 * 0.04, 9);
});

test("a closed form is exact between the scene's steps", async () => {
  const rows = await rowsOf(play({ type: "fall", height: 10, gravity: 10 }, { rate: 1 }), 4);
  expect(rows[1].y).toBeCloseTo(10 - 5 / 16, 12);
});

test("a root bone stays at its pivot, and its channels hold the centre of mass", async () => {
  const rule = {
    type: "topple",
    length: 0.5,
    origin: "pivot",
    pivot: [1, 2, 3],
    endAngle: "60deg",
  };
  const player = play(rule);
  expect((await rowsOf(player)).at(-1)).toMatchObject({ x: 1, y: 2, z: 3, qz: near(-0.5) });
  expect(player.channels("it", 1)).toEqual({
    angle: near(Math.PI / 3),
    angularVelocity: 0,
    comX: near(Math.sqrt(3) / 4),
    comY: near(0.25),
  });
});

test.each([
  [{ rules: [{ type: "topple", length: -1 }] }, /1:\d+ +rules\[0\]\.length: must be positive/],
  [
    { rules: [{ type: "topple", length: 1, startAngle: "0deg" }] },
    /rules\[0\]\.startAngle: exactly upright/,
  ],
  [
    { rules: [{ type: "bounce", height: 1, shape: box() }] },
    /rules\[0\]\.shape: .*needs a "radius"/,
  ],
  [
    { gravity: [0, 0, 0], rules: [{ type: "fall", height: 1 }] },
    /rules\[0\]: .*"gravity" of its own/,
  ],
])("%j is refused at its place", (scene, message) => {
  expect(() => parseScene(JSON.stringify(scene), { file: "a.json" })).toThrow(message);
});
