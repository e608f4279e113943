import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { World } from "../../src/index.ts";
import {
  loadMesh,
  loadScene,
  parseScene,
  playScene,
  plot,
  Scrubber,
} from "../../src/scene/index.ts";
import { checkNamesAhead } from "../../src/scene/plot/check-names.ts";
import { addSoftBody } from "../../src/soft/index.ts";
import { ELL, PNG, readerOf } from "../models/parts.ts";
import { box, near, run } from "./parts.ts";
import { meshOf, middleOf, soft, TYPES } from "./soft.ts";

const G = 9.81;
const weightless = (keys) => playScene({ gravity: [0, 0, 0], softBodies: [soft()], ...keys });
const post = { name: "post", type: "kinematic", shape: box(0.1), position: [0, 2, 0] };

describe.each(TYPES)("%s", (type) => {
  test("falls ½gt² in a scene's frames, and to the bit as it does from the API", () => {
    const entry = soft(type, { position: [1, 2, 3] });
    const player = playScene(parseScene(JSON.stringify({ softBodies: [entry] })));
    const world = new World();
    addSoftBody(world, entry);
    run(player, 0.5);
    while (world.time < player.world.time) world.step();
    expect(player.world.hash()).toBe(world.hash());
    expect(middleOf(meshOf(player.frame(1)))).toEqual(near([1, 2 - G / 8, 3], 1));
    expect(player.frame(0.5).meshes).toBe(player.frame(1).meshes);
    expect(player.scene.entryOf("it")).toEqual(["softBodies", 0]);
  });

  test("is added, pinned, freed and removed on time, and scrubs to the bit", () => {
    const timeline = [
      { time: 0.1, type: "addSoftBody", softBody: soft(type) },
      { time: 0.1, type: "pin", softBody: "it", select: "all" },
      { time: 0.3, type: "unpin", softBody: "it" },
      { time: 0.5, type: "remove", body: "it" },
    ];
    const player = playScene({ timeline });
    const scrubber = new Scrubber(playScene({ timeline }));
    const shown = (frame) => [frame.meshes?.length, meshOf(frame)?.positions.slice()];
    const [hashes, frames] = [[player.hash()], [shown(player.frame(1))]];
    while (player.stepCount < 32) {
      player.step();
      hashes.push(player.hash());
      frames.push(shown(player.frame(1)));
    }
    const heightAt = (step) => frames[step][1] && middleOf({ positions: frames[step][1] })[1];
    const fallen = -(G / 2) * (11 / 60) ** 2;
    expect([5, 6, 18, 29, 30].map(heightAt)).toEqual([
      undefined,
      ...near([0, 0, fallen], 2),
      undefined,
    ]);
    const seeks = fc.property(fc.nat(32), (step) => {
      scrubber.seek(step / 60);
      expect(shown(scrubber.frame())).toEqual(frames[step]);
    });
    fc.assert(seeks, { seed: 1, numRuns: 8 });
    // It is there until the moment of its removal, and not before that of its coming.
    scrubber.seek(29.5 / 60);
    expect(middleOf(meshOf(scrubber.frame()))[1]).toBeCloseTo(-(G / 2) * (11.5 / 60) ** 2, 2);
    scrubber.seek(5.5 / 60);
    expect(scrubber.frame().meshes).toBeUndefined();
  });
});

test("a rotation may be in degrees", () => {
  const { world } = weightless({ softBodies: [soft("cloth", { rotation: { z: "90deg" } })] });
  expect(world.softBody("it").positionOf(0)).toEqual(near([-0.2, -0.2, 0], 5));
});

test("copies take their colours, stand a gap apart, and each its own pole", () => {
  const row = { type: "row", count: 2, step: [1, 0, 0] };
  const { world } = weightless({
    bodies: [{ ...post, repeat: row }],
    softBodies: [
      soft("cloth", {
        repeat: { ...row, colors: ["red", "blue"] },
        pins: [{ select: 0, body: "post" }],
      }),
      soft("cloth", {
        name: undefined,
        thickness: 0.01,
        position: [0, 5, 0],
        repeat: { type: "grid", count: [1, 1, 2], gap: 0.1 },
      }),
    ],
  });
  const [a, b, c, d] = world.softBodies;
  expect([a, b].map(({ name, look, pins }) => [name, look.color, pins[0].body.name])).toEqual([
    ["it_0", "#ff0000", "post_0"],
    ["it_1", "#0000ff", "post_1"],
  ]);
  expect([c.name, d.name]).toEqual(["cloth_0", "cloth_1"]);
  expect(d.centerOfMass[2] - c.centerOfMass[2]).toBeCloseTo(0.11, 5);
});

test.each([
  ["an impulse gives J/m", { type: "impulse", body: "it", impulse: [1, 0, 0] }, [2, 0, 0]],
  ["a velocity is set", { type: "setVelocity", body: "it", velocity: [0, 3, 0] }, [0, 3, 0]],
  [
    "an explosion gives half its speed at half its radius",
    { type: "explosion", position: [0, 0, -50], radius: 100, speed: 4 },
    [0, 0, 2],
  ],
])("%s", (_, event, velocity) => {
  const player = weightless({
    softBodies: [soft("cloth", { mass: 0.5 })],
    timeline: [{ time: 0.05, ...event }],
  });
  expect(run(player, 0.1).softBody("it").velocity).toEqual(near(velocity, 2));
});

test("a field acts on the soft body that it names, and on no other", () => {
  const player = weightless({
    softBodies: [soft(), soft("cloth", { name: "other", position: [0, 0, 1] })],
    fields: [{ type: "uniform", acceleration: [2, 0, 0], bodies: ["it"] }],
  });
  expect(run(player, 0.5).softBodies.map(({ velocity }) => velocity[0])).toEqual(near([1, 0], 2));
});

test("a wind that rises carries a sheet off at its own speed", () => {
  const player = weightless({
    softBodies: [soft("cloth", { airDensity: 1.2, gusts: 0, density: 0.01 })],
    timeline: [{ time: 0.1, type: "setWind", softBody: "it", wind: [0, 0, 3] }],
  });
  expect(run(player, 0.1).softBody("it").velocity).toEqual([0, 0, 0]);
  expect(run(player, 1).softBody("it").velocity).toEqual(near([0, 0, 3], 1));
});

test("particles are born on a soft body", () => {
  const particles = [{ emitter: { type: "surface", of: "it" }, birthRate: 600, speed: 0 }];
  const player = weightless({ softBodies: [soft("cloth", { position: [0, 0, 7] })], particles });
  run(player, 0.1);
  const [{ count, positions }] = player.frame(1).swarms;
  expect(count).toBeGreaterThan(10);
  expect(middleOf({ positions: positions.slice(0, 3 * count) })[2]).toBeCloseTo(7, 3);
});

test("a plot traces a soft body's centre of mass and its volume", async () => {
  const cube = soft("jelly", { shape: box(0.5) });
  const player = playScene({ duration: 0.5, softBodies: [cube] });
  const asked = { objects: ["it"], channels: ["y", "vy", "volume"] };
  checkNamesAhead(player, asked);
  const { panels } = await plot(player, asked);
  const ends = panels.map(({ series }) => series[0].y.at(-1));
  // A plot's velocity is the mean over the last step.
  expect(ends).toEqual(near([-G / 8, -G * (0.5 - 1 / 120), 0.125], 3));
});

describe("meshes from files", () => {
  const QUAD = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n";
  const read = readerOf({
    "ell.obj": `mtllib a.mtl\nusemtl red\n${ELL.replace("f 1 2", "usemtl blue\nf 1 2")}`,
    "flag.obj": `mtllib a.mtl\n${QUAD}usemtl print\nf 1/1 2/2 3/3 4/4\n`,
    "halves.obj": `mtllib a.mtl\n${QUAD}usemtl red\nf 1 2 3\nusemtl blue\nf 1 3 4\n`,
    "fin.obj": `${QUAD}v 0 0 1\nf 1 2 3\nf 1 3 4\nf 1 3 5\n`,
    "a.mtl": "newmtl print\nmap_Kd a.png\nnewmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n",
    "a.png": PNG,
  });
  const open = (entry) =>
    loadScene(`{ "softBodies": [\n${JSON.stringify({ name: "it", ...entry })}] }`, { read });

  test("cloth keeps its uvs and its texture", async () => {
    const scene = await open({ type: "cloth", mesh: { file: "flag.obj", scale: 2 } });
    const { description, positions } = meshOf(playScene(scene).frame(1));
    // OBJ counts v from the bottom of a picture, and glTF from its top.
    const uvs = [0, 1, 2, 3].flatMap((i) => [positions[3 * i] / 2, 1 - positions[3 * i + 1] / 2]);
    expect([...description.uvs]).toEqual(uvs);
    expect([...description.finish.textures.color.image]).toEqual([...PNG]);
    expect([...(await loadMesh("flag.obj", { read })).uvs]).toEqual(uvs);
  });

  test("parts of two materials are welded, and keep their colours", async () => {
    const player = playScene(await open({ type: "cloth", mesh: { file: "halves.obj" } }));
    const { colors, indices } = meshOf(player.frame(1)).description;
    expect(player.world.softBody("it").particleCount).toBe(4);
    expect([0, 3].map((at) => [...colors.slice(3 * indices[at], 3 * indices[at] + 3)])).toEqual(
      near(
        [
          [1, 0, 0],
          [0, 0, 1],
        ],
        5,
      ),
    );
  });

  test.each(["jelly", "balloon"])(
    "a %s has its model's volume, and a colour for every vertex",
    async (type) => {
      const mesh = { file: "ell.obj", scale: 0.5 };
      const { world } = playScene(await open({ type, mesh, resolution: 6 }));
      const { positions, description } = world.softBody("it").mesh;
      expect(description.colors.length).toBe(positions.length);
      expect(world.softBody("it").volume / (3 / 8)).toBeCloseTo(1, 1);
    },
  );

  test.each([
    [
      { type: "cloth", mesh: { file: "none.obj" } },
      /^scene:2:\d+ {2}softBodies\[0\].mesh.file: none.obj/,
    ],
    [
      { type: "cloth", mesh: { file: "fin.obj" } },
      /^scene:2:\d+ {2}softBodies\[0\].mesh.file: .*edge/,
    ],
    [
      { type: "balloon", mesh: { file: "flag.obj" } },
      /^scene:2:\d+ {2}softBodies\[0\].mesh.file: /,
    ],
    [{ type: "cloth", mesh: { file: "ell.obj", scal: 2 } }, /Did you mean "scale"/],
    [{ type: "jelly", shape: { type: "model", file: "ell.obj" } }, /"mesh": { "file"/],
  ])("%j is refused", (entry, message) => expect(open(entry)).rejects.toThrow(message));
});

const at = (type, keys) => ({ time: 1, type, ...keys });
const pinned = (pin) => ({ softBodies: [soft("cloth", { pins: [pin] })] });

test.each([
  [
    pinned({ select: "top", body: "psot" }),
    '"psot"',
    'no body is named "psot". Did you mean "post"?',
  ],
  [pinned({ select: 9999 }), "9999", "out of range"],
  [pinned({ select: "tpo" }), '"tpo"', 'Did you mean "top"?'],
  [{ softBodies: [soft("cloth", { material: "slik" })] }, '"slik"', 'Did you mean "silk"?'],
  [{ softBodies: [{ type: "jely" }] }, '"jely"', 'Did you mean "jelly"?'],
  [{ softBodies: [{ type: "cloth", mesh: { file: "a.obj" } }] }, '"a.obj"', "loadScene()"],
  [
    { softBodies: [{ type: "cloth", mesh: { postions: [] } }] },
    '"postions"',
    'Did you mean "positions"?',
  ],
  [{ softBodies: [soft("cloth", { name: "post" })] }, '"post"', "bodies[0] already uses the name"],
  [
    { softBodies: [soft("cloth", { repeat: { type: "tower", levels: 10_001 } })] },
    '"repeat"',
    "10,001 soft bodies",
  ],
  [
    { softBodies: [{ type: "cloth", repeat: { type: "tower", levels: 2000 } }] },
    '"repeat"',
    "2,178,000 vertices",
  ],
  [
    { joints: [{ type: "fixed", bodies: ["post", "it"], anchor: [0, 0, 0] }] },
    '"it"',
    "is a soft body",
  ],
  [{ timeline: [at("unpin", { softBody: "post" })] }, '"post"', "is a rigid body"],
  [{ timeline: [at("unpin", { softBody: "it", select: 9999 })] }, "9999", "out of range"],
  [{ timeline: [at("rescale", { body: "it", factor: 2 })] }, '"it"', "is a soft body"],
  [
    { timeline: [at("impulse", { body: "it", angularImpulse: [0, 0, 1] })] },
    '"angularImpulse"',
    "cannot be turned",
  ],
  [
    { timeline: [at("remove", { body: "it" }), at("unpin", { softBody: "it" })] },
    '"it"',
    "removed at 1 s",
  ],
  [
    { rules: [{ type: "surface", preset: "flag", name: "it" }] },
    '"it"',
    "softBodies[0] already uses the name",
  ],
])("a fault is told at its line: %#", (keys, mark, reason) => {
  const text = JSON.stringify({ bodies: [post], softBodies: [soft()], ...keys }, null, 1);
  const line = text.split("\n").findLastIndex((each) => each.includes(mark)) + 1;
  expect(() => parseScene(text)).toThrow(new RegExp(`^scene:${line}:\\d+ `));
  expect(() => parseScene(text)).toThrow(reason);
});

test("a World names the entries that take soft bodies", () => {
  expect(() => new World({ softBodies: [] })).toThrow(/"aplomb\/scene".*"aplomb\/soft"/);
});
