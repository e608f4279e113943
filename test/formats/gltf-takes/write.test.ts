import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jump, toBvh, withMannequin } from "../../../build/character/index.ts";
import { sampleWorldPoint } from "../../../src/clip/sample.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { expectValid } from "../../bake/gltf-file.ts";
import { PNG, readerOf } from "../../models/parts.ts";
import { hasBlender, importIntoBlender } from "../characters/blender.ts";
import { gap, gapFrom, play } from "./player.ts";
import { dance, edit, FOOT, HAT, partsOf, range, Rig } from "./rig.ts";

const KINDS = ["LINEAR", "STEP", "CUBICSPLINE"];
const FAR = { point: [0.3, 0.2, 0.1] };
const GLB = { format: "glb" };
const [STAGE_NODE, HIPS_NODE, SHIN_NODE, FOOT_NODE] = [1, 2, 3, 4];
const MIDDLE = [12, 13, 14, 15, 16];
/** Frames 10 to 20 in six frames. */
const FASTER = [...range(10), ...range(6).map((i) => 10 + (10 * i) / 6), ...range(31).slice(20)];

function bytesOf({ json, data }, index) {
  const { bufferView, byteOffset = 0, count, type, componentType } = json.accessors[index];
  const size =
    { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 }[type] *
    ({ 5121: 1, 5123: 2 }[componentType] ?? 4);
  const start = (json.bufferViews[bufferView].byteOffset ?? 0) + byteOffset;
  return data.subarray(start, start + count * size);
}

const floatsOf = (parts, index) => [
  ...new Float32Array(new Uint8Array(bytesOf(parts, index)).buffer),
];

describe.for(KINDS)("an edit of %s keys", (kind) => {
  const rig = () => dance(kind, [0, 1, 7, 22, 26, 30]);

  test("shows on its frames, and leaves the keys and the curve elsewhere", async () => {
    const file = await rig().read();
    const edited = edit(file.takes[0], { nodes: [HIPS_NODE, SHIN_NODE], frames: MIDDLE });
    const bytes = await file.write(edited, GLB);
    await expectValid(bytes);
    const [before, after] = [await play(rig().gltf()), await play(bytes)];
    expect(gapFrom(after, edited, FAR)).toBeLessThan(1e-4);
    for (const frame of [0.5, 3.3, 7.5, 10.5, 17.4, 21.5, 28.2]) {
      expect(
        gap(before.pointsAt(frame / 30, FAR.point), after.pointsAt(frame / 30, FAR.point)),
      ).toBeLessThan(1e-4);
    }
    const [old, parts] = [partsOf(await file.write(file.takes[0], GLB)), partsOf(bytes)];
    const stride = kind === "CUBICSPLINE" ? 9 : 3;
    const [was, is] = [old, parts].map((glb) =>
      floatsOf(glb, glb.json.animations[0].samplers[0].output),
    );
    expect([...is.slice(0, 3 * stride), ...is.slice(-3 * stride)]).toEqual(was);
    expect(parts.json.animations[0].samplers.slice(2, 4)).toEqual(
      old.json.animations[0].samplers.slice(2),
    );
  });

  test("that retimes moves every channel, morph weights too", async () => {
    const file = await rig().read();
    const edited = edit(file.takes[0], { sourceFrames: FASTER });
    const bytes = await file.write(edited);
    await expectValid(bytes);
    const [before, after] = [await play(rig().gltf()), await play(bytes)];
    expect(after.duration).toBeCloseTo(26 / 30, 6);
    expect(gapFrom(after, edited, FAR)).toBeLessThan(1e-4);
    FASTER.forEach((from, frame) => {
      before.pointsAt(from / 30 + 1e-6);
      after.pointsAt(frame / 30 + 1e-6);
      const [was, is] = [before, after].map(({ objects }) => objects[HAT].morphTargetInfluences[0]);
      expect(is).toBeCloseTo(was, 4);
    });
  });
});

test("any edit of any keys is valid, and plays as edited", async () => {
  const some = (count, minLength = 0) => fc.subarray(range(count), { minLength });
  const property = async (kind, keys, frames, [from, span, newSpan, tail]) => {
    const rig = dance(kind, keys);
    rig.animate("clock", [[FOOT, "translation", range(31).map((frame) => frame / 30)]]);
    const [own, { samplers, channels }] = rig.json.animations.splice(0);
    own.channels.push({ ...channels[0], sampler: own.samplers.push(samplers[0]) - 1 });
    rig.json.animations.push(own);
    const file = await rig.read();
    const middle = range(newSpan).map((i) => from + (span * i) / newSpan);
    const sourceFrames = [
      ...range(from),
      ...middle,
      ...range(tail)
        .slice(from + span)
        .map((frame) => Math.min(frame, 30)),
    ];
    const edited = edit(file.takes[0], { nodes: [HIPS_NODE, SHIN_NODE], frames, sourceFrames });
    const bytes = await file.write(edited, GLB);
    await expectValid(bytes);
    expect(gapFrom(await play(bytes), edited, FAR)).toBeLessThan(2e-4);
    expect((await readAnimation(bytes)).takes[0].frameCount).toBe(edited.frameCount);
  };
  const span = fc.integer({ min: 1, max: 9 });
  const timing = fc.tuple(fc.nat(15), span, span, fc.constantFrom(27, 31, 31, 36));
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...KINDS), some(31, 2), some(31), timing, property),
    { seed: 6, numRuns: 30 },
  );
});

test("a node with a matrix, or with no channel, can be edited", async () => {
  const file = await dance().read();
  const edited = edit(file.takes[0], { nodes: [STAGE_NODE, FOOT_NODE], frames: MIDDLE });
  const bytes = await file.write(edited);
  await expectValid(bytes);
  expect(gapFrom(await play(bytes), edited, FAR)).toBeLessThan(1e-4);
});

test("shared samplers and accessors, extras and unknown extensions stay as they are", async () => {
  const rig = dance();
  const { json } = rig;
  json.animations[0].channels.push({
    sampler: 1,
    target: { node: FOOT, path: "rotation" },
    extras: [1],
  });
  json.animations.push({ ...structuredClone(json.animations[0]), name: "twin" });
  const secret = Uint8Array.of(1, 2, 3, 4, 5);
  json.extensionsUsed = ["VRMC_vrm", "ACME_notes"];
  json.extensions = { VRMC_vrm: { meta: { title: "Ä" } }, ACME_notes: { blob: rig.view(secret) } };
  const file = await rig.read();
  const edited = edit(file.takes[0], { nodes: [SHIN_NODE], frames: MIDDLE });
  const bytes = await file.write(edited, GLB);
  await expectValid(bytes);
  expect(gapFrom(await play(bytes), edited, FAR)).toBeLessThan(1e-4);
  expect(gapFrom(await play(bytes, 1), file.takes[1], FAR)).toBeLessThan(1e-4);
  const { animations, accessors, bufferViews, ...rest } = json;
  const parts = partsOf(bytes);
  expect(parts.json).toMatchObject(rest);
  expect(parts.json.animations[1]).toEqual(animations[1]);
  expect(parts.json.accessors.slice(0, accessors.length)).toEqual(accessors);
  const { byteOffset, byteLength } = parts.json.bufferViews[bufferViews.length - 1];
  expect([...parts.data.subarray(byteOffset, byteOffset + byteLength)]).toEqual([...secret]);
});

test("several animations can be edited at once", async () => {
  const rig = dance().animate("kick", [[FOOT, "rotation", [0, 0.7, 1], "CUBICSPLINE"]]);
  const file = await rig.read();
  const edits = [
    edit(file.takes[0], { sourceFrames: FASTER }),
    edit(file.takes[1], { nodes: [FOOT_NODE], frames: MIDDLE }),
  ];
  await expect(file.write([edits[0], edits[0]])).rejects.toThrow("two edits of one take");
  await expect(file.write(edits, { format: "bvh" })).rejects.toThrow("a new file holds one take");
  const bytes = await file.write(edits);
  await expectValid(bytes);
  for (const [index, edited] of edits.entries())
    expect(gapFrom(await play(bytes, index), edited, FAR)).toBeLessThan(1e-4);
});

test("edit after edit, between .glb and .gltf, piles up no dead data", async () => {
  let bytes = dance().gltf();
  for (let round = 0; round < 7; round++) {
    const file = await readAnimation(bytes);
    const edited = edit(file.takes[0], {
      nodes: round % 3 ? [HIPS_NODE] : [HIPS_NODE, SHIN_NODE],
      frames: MIDDLE,
    });
    bytes = await file.write(edited, { format: round % 2 ? "gltf" : "glb" });
  }
  await expectValid(bytes);
  const parts = partsOf(bytes);
  const { animations, accessors } = parts.json;
  const keys = new Set(animations[0].samplers.flatMap(({ input, output }) => [input, output]));
  expect(accessors).toHaveLength(new Rig().json.accessors.length + keys.size);
  expect(parts.data).toHaveLength(
    accessors.reduce((sum, _, index) => sum + bytesOf(parts, index).length, 0),
  );
});

test.for(["draco", "meshopt"])(
  "meshes compressed with %s are kept byte for byte",
  async (method) => {
    const source = await dance().compressed(method);
    const file = await readAnimation(source);
    const edited = edit(file.takes[0], {
      nodes: [HIPS_NODE],
      frames: MIDDLE,
      sourceFrames: FASTER,
    });
    const text = await readAnimation(await file.write(edited, { format: "gltf" }));
    const bytes = await text.write(text.takes[0], GLB);
    await expectValid(bytes);
    const meshData = ({ json, data }) => {
      const { extensions, indices, attributes } = json.meshes[0].primitives[0];
      const users = extensions
        ? Object.values(extensions)
        : [indices, ...Object.values(attributes)].map((index) => json.accessors[index]);
      return users.map(({ bufferView }) => {
        const view = json.bufferViews[bufferView];
        const { byteOffset, byteLength } = view.extensions?.EXT_meshopt_compression ?? view;
        return data.subarray(byteOffset, byteOffset + byteLength);
      });
    };
    expect(meshData(partsOf(bytes))).toEqual(meshData(partsOf(source)));
    if (method === "meshopt") expect(gapFrom(await play(bytes), edited, FAR)).toBeLessThan(1e-4);
    expect(await (await readAnimation(bytes)).takes[0].skin()).toEqual(await file.takes[0].skin());
  },
);

test("images beside the file, KTX2 too, go inside it", async () => {
  const rig = dance();
  const ktx = Buffer.from("\xabKTX 20\xbb\r\n\x1a\n", "latin1");
  rig.json.images = [{ uri: "a.png" }, { uri: "b.ktx2" }, { uri: "lost.png" }];
  const file = await rig.read({ read: readerOf({ "a.png": PNG, "b.ktx2": ktx }) });
  const { json, data } = partsOf(await file.write(file.takes[0], GLB));
  expect(json.images.map(({ mimeType, uri }) => mimeType ?? uri)).toEqual([
    "image/png",
    "image/ktx2",
    "lost.png",
  ]);
  expect(data.includes(PNG) && data.includes(ktx)).toBe(true);
});

const JUMP = jump({ fps: 30 }).take;
const bvhFile = await readAnimation(await toBvh(JUMP));

test.for([
  ["y", ([x, y, z]) => [x, y, z]],
  ["z", ([x, y, z]) => [x, z, -y]],
  ["x", ([x, y, z]) => [-y, x, z]],
  ["-x", ([x, y, z]) => [y, -x, z]],
  ["-y", ([x, y, z]) => [x, -y, -z]],
  ["-z", ([x, y, z]) => [x, -z, y]],
])("a take with %s up becomes a new file in metres with Y up", async ([up, turn]) => {
  const [take] = (await dance().read()).takes;
  const bytes = await bvhFile.write(take, { format: "glb", up, unit: 0.5 });
  await expectValid(bytes);
  const convert = (point) => turn(point).map((length) => length / 2);
  const player = await play(bytes);
  const { positions } = await take.skin();
  const vertices = range(8).map((i) => convert([...positions.subarray(3 * i, 3 * i + 3)]));
  expect(gap(player.restVertices(), vertices)).toBeLessThan(1e-5);
  const points = take.clip.nodes.map((node) => convert(sampleWorldPoint(take.clip, node, 0.5)));
  expect(gap(player.pointsAt(0.5, [0, 0, 0]).slice(1, -1), points)).toBeLessThan(1e-5);
});

const CLIPS = process.env.APLOMB_CLIPS;
const REAL = [
  ["CesiumMan.glb", 1, 19],
  ["Fox.glb", 3, 24],
  ["RobotExpressive.glb", 14, 43],
];

test.for(REAL)(
  "%s is read and edited as three.js plays it",
  async ([name, takes, bones], { skip }) => {
    skip(!CLIPS, "needs the folder of clips in APLOMB_CLIPS");
    const source = readFileSync(join(CLIPS, name));
    const file = await readAnimation(source);
    const index = Math.min(3, takes - 1);
    const take = file.takes[index];
    expect([file.takes.length, take.bones.length, take.clip.fps, file.warnings]).toEqual([
      takes,
      bones,
      24,
      [],
    ]);
    expect(gapFrom(await play(source, index), take)).toBeLessThan(1e-4);
    const sourceFrames = [...range(5), 4.5, ...range(take.frameCount).slice(5)];
    const edited = edit(take, {
      nodes: take.bones.slice(0, 2),
      frames: [8, 9],
      sourceFrames,
      size: 0.001,
    });
    const bytes = await file.write(edited);
    expect(gapFrom(await play(bytes, index), edited)).toBeLessThan(1e-4);
    const [before, after] = [partsOf(source), partsOf(bytes)];
    for (const list of ["nodes", "meshes", "skins", "materials", "images"])
      expect(after.json[list]).toEqual(before.json[list]);
    const again = (await readAnimation(bytes)).takes;
    expect(again.toSpliced(index, 1).map(({ clip }) => clip)).toEqual(
      file.takes.toSpliced(index, 1).map(({ clip }) => clip),
    );
    expect(await again[0].skin()).toEqual(await take.skin());
  },
);

test("Blender makes the same armature of new and edited files, within 1 mm", async ({ skip }) => {
  skip(!hasBlender, "needs Blender");
  const dressed = await readAnimation(await bvhFile.write(withMannequin(JUMP), GLB));
  const edited = edit(dressed.takes[0], {
    nodes: dressed.takes[0].bones.slice(0, 2),
    frames: MIDDLE,
  });
  const cases = [
    [bvhFile.takes[0], await bvhFile.write(bvhFile.takes[0], { ...GLB, unit: 1 }), 0],
    [edited, await dressed.write(edited), 1],
  ];
  const frames = [0, 11, 14, 40];
  const results = await importIntoBlender(
    cases.map(([, bytes]) => ({ format: "glb", bytes, fps: 30, frames })),
  );
  for (const [i, [{ clip, bones }, bytes, meshCount]] of cases.entries()) {
    await expectValid(bytes);
    const { parents, meshes, positions } = results[i];
    const nodes = bones.map((bone) => clip.nodes[bone]);
    const parentOf = ({ parent }) => (bones.includes(parent) ? clip.nodes[parent].name : null);
    expect(parents).toEqual(Object.fromEntries(nodes.map((node) => [node.name, parentOf(node)])));
    expect(Object.keys(meshes)).toHaveLength(meshCount);
    frames.forEach((frame, f) => {
      const expected = nodes.map((node) => sampleWorldPoint(clip, node, frame / 30));
      expect(
        gap(
          nodes.map(({ name }) => positions[f][name]),
          expected,
        ),
      ).toBeLessThan(1e-3);
    });
  }
}, 60_000);
