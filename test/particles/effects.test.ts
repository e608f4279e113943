import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { readReferences } from "../../src/cli/studio/references.ts";
import { vec3 } from "../../src/math/index.ts";
import { ParticleSystem } from "../../src/particles/index.ts";
import { PRESET_NAMES } from "../../src/particles/presets.ts";
import { loadScene, parseScene, playScene } from "../../src/scene/index.ts";
import { pack, unpack } from "../../src/worker/packing.ts";
import { CHI_LIMIT, chiSquare, worstOf } from "./births-on.ts";

const WEIGHTLESS = [0, 0, 0];
const itemsOf = ({ count, positions, velocities }) =>
  Array.from({ length: count }, (_, i) => ({
    position: [...positions.subarray(3 * i, 3 * i + 3)],
    velocity: [...velocities.subarray(3 * i, 3 * i + 3)],
  }));

function after(player, steps) {
  for (let i = 0; i < steps; i++) player.step();
  return itemsOf(player.frame(1).swarms[0]);
}

describe("presets", () => {
  test.each(PRESET_NAMES)("%s is the same in code and in a scene", (preset) => {
    const entry = { preset, birthRate: 60, seed: 1 };
    const items = after(new ParticleSystem(entry), 10);
    expect(items.length).toBeGreaterThan(4);
    expect(after(playScene({ aplomb: 1, particles: [entry] }), 10)).toEqual(items);
  });

  test("a fountain leaves at k (sin θ, 1, cos θ), for any θ alike, in closed form", () => {
    const fountain = new ParticleSystem({ preset: "fountain", bursts: [{ count: 800 }] });
    const drops = after(fountain, 30);
    expect([fountain.canJump, drops.length]).toEqual([true, 800]);
    expect(worstOf(drops, ({ velocity: [x, , z] }) => Math.hypot(x, z) - 3.5)).toBeLessThan(1e-3);
    expect(worstOf(drops, ({ velocity }) => velocity[1] - (3.5 - 9.81 / 2))).toBeLessThan(1e-3);
    const sector = ({ velocity: [x, , z] }) => Math.floor(4 + (4 * Math.atan2(x, z)) / Math.PI) % 8;
    expect(chiSquare(drops, sector, Array(8).fill(1))).toBeLessThan(CHI_LIMIT[7]);
  });

  test("bubbles rise steadily, in closed form", () => {
    const bubbles = new ParticleSystem({ preset: "bubbles", speed: 0.5, bursts: [{ count: 50 }] });
    expect(bubbles.canJump).toBe(true);
    expect(worstOf(after(bubbles, 120), ({ position }) => position[1] - 1)).toBeLessThan(1e-5);
  });

  test("a key replaces only itself, and a misspelt preset is named", () => {
    const drawn = (draw) =>
      new ParticleSystem({ preset: "fire", draw }).frame().swarms[0].description;
    expect(JSON.stringify(drawn({ type: "billboard", sort: true }))).toMatch(
      /flame.*additive.*"sort":true/,
    );
    expect(JSON.stringify(drawn({ type: "shape" }))).not.toMatch(/flame/);
    expect(() => new ParticleSystem({ preset: "firre" })).toThrow(/preset.*"fire"/);
    expect(() => parseScene('{"aplomb":1,"particles":[{"preset":"snow","life":-1}]}')).toThrow(
      /1:43.*particles\[0\]\.life/,
    );
  });
});

describe("in a scene", () => {
  const ball = { type: "sphere", radius: 1 };
  const on = (of) => [
    {
      emitter: { type: "surface", of },
      birthRate: 600,
      start: 0.001,
      inherit: 1,
      gravity: WEIGHTLESS,
    },
  ];

  test.each([
    { bodies: [{ name: "it", type: "kinematic", shape: ball, velocity: [30, 0, 0] }] },
    { rules: [{ name: "it", type: "formula", shape: ball, position: ["30 * t", 0, 0] }] },
  ])("births on a moving object keep pace with it, and replay alike", (keys) => {
    const player = playScene({ aplomb: 1, ...keys, particles: on("it") });
    after(player, 3);
    const mark = player.checkpoint();
    const items = after(player, 3);
    const height = ({ position }) => vec3.distance(position, [3, 0, 0]) - 1;
    expect(worstOf(items, height)).toBeLessThan(0.02);
    player.rewind(mark);
    expect(after(player, 3)).toEqual(items);
  });

  test("a burst at time 0 takes a body's first velocity", () => {
    const bodies = [{ name: "it", shape: ball, velocity: [3, 0, 0] }];
    const particles = [{ ...on("it")[0], birthRate: 0, bursts: [{ count: 1 }] }];
    expect(after(playScene({ aplomb: 1, bodies, particles }), 1)[0].velocity).toEqual([3, 0, 0]);
  });

  test("births on an animated surface take its velocity", () => {
    const rules = [{ name: "it", type: "surface", point: ["u", "2 * t * u", "v"] }];
    const items = after(playScene({ aplomb: 1, rules, particles: on("it") }), 6).slice(1);
    expect(worstOf(items, ({ position, velocity }) => velocity[1] - 2 * position[0])).toBeLessThan(
      1e-3,
    );
  });

  test("particles land on a body, and pass one that is excluded", () => {
    const shelf = (name, y) => ({
      name,
      type: "static",
      shape: { type: "plane" },
      position: [0, y, 0],
    });
    const particles = [
      {
        position: [0, 2, 0],
        bursts: [{ count: 1 }],
        restitution: 0,
        collide: { exclude: ["top"] },
      },
    ];
    const [{ position }] = after(
      playScene({ aplomb: 1, bodies: [shelf("top", 1.5), shelf("low", 1)], particles }),
      60,
    );
    expect(position[1]).toBeCloseTo(1, 2);
    expect(() => playScene({ aplomb: 1, bodies: [shelf("tip", 0)], particles })).toThrow(
      /collide.exclude\[0\].*"tip"/,
    );
    expect(() => playScene({ aplomb: 1, particles: on("top") })).toThrow(/emitter.of: no body/);
  });

  const textOf = (emitter) =>
    JSON.stringify({ aplomb: 1, particles: [{ emitter, birthRate: 3000, gravity: WEIGHTLESS }] });
  const open = (emitter) =>
    loadScene(textOf(emitter), { file: "examples/scene.json", read: readFile });
  const figure = { type: "character", file: "characters/floaty-jump.bvh" };

  test("a skeleton in centimetres is life size, in a worker's copy too", async () => {
    const scene = await open(figure);
    const items = after(playScene(scene), 6);
    expect(worstOf(items, ({ position }) => position[1])).toBeCloseTo(1.75, 0);
    expect(after(playScene(unpack(structuredClone(pack(scene.definition)))), 6)).toEqual(items);
  });

  test("a model gives its surface", async () => {
    const shape = { type: "model", file: "models/bowl.obj" };
    const reach = async (scale) =>
      worstOf(
        after(playScene(await open({ type: "shape", shape: { ...shape, scale } })), 6),
        ({ position }) => position[0],
      );
    expect((await reach(3)) / (await reach(1))).toBeCloseTo(3, 2);
  });

  test("a character's faults have their place, and the studio serves its file", async () => {
    await expect(open({ ...figure, animation: "swim" })).rejects.toThrow(
      /emitter.animation: there is no/,
    );
    await expect(open({ ...figure, file: "none.fbx" })).rejects.toThrow(/emitter.file.*none.fbx/);
    await expect(open({ ...figure, to: 99 })).rejects.toThrow(/emitter.to: is past the end/);
    expect(() => parseScene(textOf(figure))).toThrow(/loadScene/);
    const asked = [];
    await readReferences(
      "a.json",
      "scene",
      async (path) => asked.push(path) && Buffer.from(textOf(figure)),
    );
    expect(asked).toEqual(["a.json", figure.file]);
  });
});
