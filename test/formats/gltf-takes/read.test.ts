import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { measureMesh, load, readerOf } from "../../models/parts.ts";
import { gap, gapFrom, play } from "./player.ts";
import {
  BODY,
  dance,
  FOOT,
  HAT,
  HIPS,
  partsOf,
  range,
  Rig,
  SHIN,
  STAGE,
  timesOf,
  turn,
} from "./rig.ts";

const FAR = { point: [0.3, 0.2, 0.1] };
const firstTake = async (rig, options) => (await rig.read(options)).takes[0];
const verticesOf = ({ positions }) =>
  range(positions.length / 3).map((i) => [...positions.subarray(3 * i, 3 * i + 3)]);

test.for(["LINEAR", "STEP", "CUBICSPLINE"])("%s keys play as in three.js", async (kind) => {
  const rig = dance(kind, [0, 1, 7, 12, 22, 30]);
  const take = await firstTake(rig);
  expect([take.clip.fps, take.frameCount]).toEqual([30, 31]);
  expect(take.clip.nodes.map(({ name }) => name)).toEqual(["body", "", "leg", "leg", "", "hat"]);
  expect(take.bones).toEqual([2, 3, 4]);
  expect(gapFrom(await play(rig.gltf()), take, FAR)).toBeLessThan(1e-4);
});

test("quantised and sparse keys, under a matrix that mirrors, play as in three.js", async () => {
  const rig = dance("LINEAR", [0, 11, 30]);
  const [move, bend] = rig.json.animations[0].samplers;
  const shorts = Int16Array.from([0.1, -1, 2].flatMap(turn), (part) => Math.round(part * 32767));
  bend.output = rig.add("VEC4", shorts, { normalized: true });
  const indices = { bufferView: rig.view(Uint8Array.of(1)), componentType: 5121 };
  const sparse = { count: 1, indices, values: { bufferView: rig.view(Float32Array.of(4, 5, 6)) } };
  move.output = rig.add("VEC3", Array(9).fill(1), { sparse, bufferView: undefined });
  rig.json.nodes[STAGE].matrix[5] = -3;
  expect(gapFrom(await play(rig.gltf()), await firstTake(rig), FAR)).toBeLessThan(2e-4);
});

describe("the frame rate", () => {
  const rateOf = async (times, options) => {
    const { clip, frameCount } = await firstTake(
      new Rig().animate("", [[HIPS, "translation", times]]),
      options,
    );
    return [clip.fps, frameCount];
  };
  const toMilliseconds = (time) => Math.round(time * 1000) / 1000;

  test.for([
    ["every frame", timesOf(range(20), 24), 24, 20],
    ["NTSC", timesOf(range(90), 30 / 1.001), 30 / 1.001, 90],
    ["a slowed clip", timesOf(range(40), 24 * 0.7), 16.8, 40],
    ["poses at 24", timesOf([0, 5, 12, 31], 24), 24, 32],
    ["poses at 25", timesOf([0, 8, 21], 25), 25, 22],
    ["half seconds", [0, 0.5, 1, 1.5], 30, 46],
    ["reduced keys at an odd rate", timesOf([0, 2, 5, 9, 20, 23], 84), 84, 24],
    ["times in milliseconds", timesOf(range(60), 60).map(toMilliseconds), 60, 60],
    ["a late start", timesOf(range(50), 120).map((time) => time + 600.123), 120, 50],
    ["one key", [0], 30, 1],
  ])("of %s", async ([, times, fps, frameCount]) => {
    expect(await rateOf(times)).toEqual([expect.closeTo(fps, 6), frameCount]);
  });

  test("of evenly spaced keys is their own", async () => {
    const property = async (fps, count, first) => {
      const [found, frameCount] = await rateOf(
        timesOf(
          range(count).map((i) => i + first),
          fps,
        ),
      );
      expect([found / fps, frameCount]).toEqual([expect.closeTo(1, 3), count]);
    };
    const cases = [
      fc.double({ min: 10.1, max: 480, noNaN: true }),
      fc.integer({ min: 8, max: 300 }),
      fc.nat(9),
    ];
    await fc.assert(fc.asyncProperty(...cases, property), { seed: 6, numRuns: 60 });
  });

  test("of jittered keys is about their own, and the last frame is on the last key", async () => {
    const times = range(100).map((i) => (i + 0.3 * Math.sin(i * i)) / 45);
    const [fps, frameCount] = await rateOf(times);
    expect(fps / 45).toBeCloseTo(1, 1);
    expect((frameCount - 1) / fps).toBeCloseTo(times.at(-1), 5);
  });

  test("can be given, which resamples", async () => {
    const rig = dance("CUBICSPLINE", [0, 15, 30]);
    const take = await firstTake(rig, { fps: 50 });
    expect([take.clip.fps, take.frameCount]).toEqual([50, 51]);
    expect(gapFrom(await play(rig.gltf()), take, FAR)).toBeLessThan(1e-4);
  });

  test("of the fullest animation serves for one with few keys", async () => {
    const rig = new Rig()
      .animate(undefined, [[HIPS, "rotation", [2, 2.5, 3]]])
      .animate("full", [[HIPS, "rotation", timesOf(range(9), 24)]]);
    const { takes, warnings } = await rig.read();
    expect(takes.map(({ name, clip }) => `${name} ${clip.fps}`)).toEqual([
      "animation_0 24",
      "full 24",
    ]);
    expect(warnings).toEqual(['rig.gltf  "animation_0" starts at 2 s, which counts as frame 0.']);
    expect(gapFrom(await play(rig.gltf()), takes[0], { ...FAR, start: 2 })).toBeLessThan(1e-4);
  });
});

describe("the skeleton", () => {
  test("with no skin is the animated nodes, and an empty end is a tip", async () => {
    const rig = dance();
    delete rig.json.skins;
    delete rig.json.nodes[BODY].skin;
    const take = await firstTake(rig);
    expect(take).toMatchObject({ bones: [2, 3], tips: [4] });
    expect([...(await take.skin()).nodes].filter((_, i) => i % 4 === 0)).toEqual([2, 2, 2, 2]);
  });

  test("of several skins takes in the nodes between them", async () => {
    const rig = new Rig().animate("", [[HIPS, "rotation", [0, 1]]]);
    rig.json.skins = [{ joints: [FOOT] }, { joints: [HIPS] }];
    expect((await firstTake(rig)).bones).toEqual([2, 3, 4]);
  });

  const humanBones = {
    hips: { node: HIPS },
    leftThumbMetacarpal: { node: SHIN },
    leftThumbProximal: { node: FOOT },
  };
  const oldBones = Object.entries({
    hips: HIPS,
    leftThumbProximal: SHIN,
    leftThumbIntermediate: FOOT,
    jaw: -1,
  });
  test.for([
    ["VRMC_vrm", humanBones],
    ["VRMC_vrm_animation", humanBones],
    ["VRM", oldBones.map(([bone, node]) => ({ bone, node }))],
  ])("has the humanoid map of %s", async ([extension, humanBones]) => {
    const rig = dance();
    rig.json.extensions = { [extension]: { humanoid: { humanBones } } };
    const { takes, warnings } = await rig.read();
    expect(takes[0].stated.humanoid).toEqual({
      hips: 2,
      leftThumbMetacarpal: 3,
      leftThumbProximal: 4,
    });
    expect(warnings).toEqual([]);
  });
});

describe("meshes", () => {
  test("skinned or rigid, lie where three.js has them at rest", async () => {
    const skin = await (await firstTake(dance())).skin();
    const expected = (await play(dance().gltf())).restVertices();
    expect(gap(verticesOf(skin), [...expected.slice(4), ...expected.slice(0, 4)])).toBeLessThan(
      1e-5,
    );
    expect([...skin.nodes.subarray(8, 10), ...skin.weights.subarray(8, 10)]).toEqual([
      3, 2, 0.75, 0.25,
    ]);
    expect([skin.nodes[16], skin.weights[16]]).toEqual([2, 1]);
  });

  test.for(["draco", "meshopt"])(
    "compressed with %s are the same, as a skin and as a shape",
    async (method) => {
      const rig = dance();
      delete rig.json.meshes[1].primitives[0].targets;
      rig.json.animations[0].channels.pop();
      const [plain, bytes] = [await firstTake(rig), await rig.compressed(method)];
      expect(partsOf(bytes).json.extensionsRequired.join()).toContain(method);
      const [take] = (await readAnimation(bytes)).takes;
      expect(take.clip.nodes[3].tracks).toEqual(plain.clip.nodes[3].tracks);
      const volume = expect.closeTo(measureMesh(await plain.skin()).volume, 3);
      expect(measureMesh(await take.skin()).volume).toEqual(volume);
      expect(measureMesh(await load({ "rig.glb": bytes })).volume).toEqual(volume);
    },
  );

  test("are not read until they are asked for", async () => {
    const rig = dance();
    rig.json.bufferViews[0].byteLength = 1e6;
    const take = await firstTake(rig);
    await expect(take.skin()).rejects.toThrow("rig.gltf  bufferViews[0]: buffers[0] is cut short");
  });
});

test("a .gltf with a byte-order mark and CRLF finds its buffer beside it", async () => {
  const rig = dance();
  const text = `\ufeff${Buffer.from(rig.gltf("the%20data.bin")).toString().replaceAll("\n", "\r\n")}`;
  const read = readerOf({ "art/the data.bin": rig.data });
  const { takes } = await readAnimation(Buffer.from(text), { file: "art/rig.gltf", read });
  expect(takes[0].clip).toEqual((await firstTake(rig)).clip);
});

describe("bad input", () => {
  const samplerOf = ({ json }) => json.animations[0].samplers[0];

  test.for([
    [
      "nodes[0]: it is among its own descendants",
      ({ json }) => (json.nodes[FOOT].children = json.nodes[STAGE].children.splice(0)),
    ],
    ["nodes[3] is already a child of nodes[1]", ({ json }) => json.nodes[SHIN].children.push(HAT)],
    ["nodes[1].children[1]: there is no nodes[9]", ({ json }) => json.nodes[SHIN].children.push(9)],
    ["skins[0].joints[0]: there is no nodes[7]", ({ json }) => (json.skins[0].joints[0] = 7)],
    ["nodes[0].translation[1]: ", ({ json }) => (json.nodes[0].translation[1] = NaN)],
    ["it has no animation", ({ json }) => delete json.animations],
    [
      "it has no skeleton",
      ({ json }) => Object.assign(json, { skins: [], nodes: range(6).map(() => ({})) }),
    ],
    ["asset.version: only glTF 2.0", ({ json }) => (json.asset.version = "1.0")],
    [
      "channels[0].sampler: there is no samplers[8]",
      ({ json }) => (json.animations[0].channels[0].sampler = 8),
    ],
    ["samplers[0].output: there is no accessors[99]", (rig) => (samplerOf(rig).output = 99)],
    [
      "its 30 values do not fit 31 LINEAR keys",
      (rig) => rig.json.accessors[samplerOf(rig).output].count--,
    ],
    [
      "its 32 elements run past the end",
      (rig) => rig.json.accessors[samplerOf(rig).output].count++,
    ],
    [
      "but key 2 is at -1",
      (rig) => rig.data.writeFloatLE(-1, rig.offsetOf(samplerOf(rig).input) + 8),
    ],
    [
      "frames are too many",
      (rig) => rig.data.writeFloatLE(1e9, rig.offsetOf(samplerOf(rig).input) + 120),
    ],
  ])("is refused with: %s", async ([message, damage]) => {
    const rig = dance();
    damage(rig);
    const error = await rig.read().catch((error) => error);
    expect(error).toMatchObject({
      name: "InputError",
      place: "rig.gltf",
      message: expect.stringContaining(message),
    });
  });

  test.for([
    ["lost.bin", '"lost.bin": cannot read it: no such file'],
    ["http://localhost/a.bin", "is an address. Put that file beside this one"],
    ["data:application/octet-stream;base64,@@", "cannot be decoded"],
  ])("a buffer at %s is refused", async ([uri, message]) => {
    await expect(readAnimation(dance().gltf(uri), { read: readerOf({}) })).rejects.toThrow(message);
  });

  test("NaN in the text gives its line and column", async () => {
    const text = '{ "asset": { "version": "2.0" },\n "nodes": [{ "scale": [NaN] }] }';
    await expect(readAnimation(Buffer.from(text), { file: "a.gltf" })).rejects.toThrow(
      "a.gltf:2:24  ",
    );
  });

  test("a key that is NaN, and an animation that is damaged, are left out with a warning", async () => {
    const rig = dance().animate("broken", [[77, "rotation", [0, 1]]]);
    rig.data.writeFloatLE(NaN, rig.offsetOf(samplerOf(rig).output) + 5 * 12);
    const { takes, warnings } = await rig.read();
    expect(takes).toHaveLength(1);
    expect(takes[0].clip.nodes[2].tracks.position.values[15]).toBeCloseTo(5 / 30);
    expect(warnings).toEqual([
      expect.stringContaining("animations[0].samplers[0].output: key 5 is NaN"),
      expect.stringContaining('The animation "broken" is left out'),
    ]);
  });

  test("a file that is cut anywhere says so, and a stray byte raises no other kind of error", async () => {
    const file = await dance("CUBICSPLINE", [0, 9, 30]).read();
    const glb = await file.write(file.takes[0], { format: "glb" });
    const property = async (at, byte) => {
      const said = await readAnimation(glb.subarray(0, at)).then(
        ({ warnings }) => warnings[0],
        String,
      );
      expect(said).toContain("cut short");
      const use = async ({ takes: [take], write }) => [await take.skin?.(), await write(take)];
      await readAnimation(glb.with(at, byte), { file: "a.glb" })
        .then(use)
        .catch((error) => expect(error.name, error.stack).toBe("InputError"));
    };
    const places = fc.integer({ min: 4, max: glb.length - 1 });
    await fc.assert(fc.asyncProperty(places, fc.integer({ min: 48, max: 57 }), property), {
      seed: 6,
      numRuns: 60,
    });
  });
});
