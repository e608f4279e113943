import { readFile } from "node:fs/promises";
import { join } from "node:path";
import fc from "fast-check";
import { AnimationMixer, Vector3 } from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { expect, test } from "vitest";
import { jump, toBvh } from "../../../build/character/index.ts";
import { samplePose, sampleWorldPoint } from "../../../src/clip/sample.ts";
import { readAnimation } from "../../../src/formats/index.ts";
import { quat, vec3 } from "../../../src/math/index.ts";
import { hasBlender, importIntoBlender } from "./blender.ts";
import { ARM, chain, pointOf, read, rowsOf, takeOf } from "./bvh-text.ts";

const range = (count) => [...Array(count).keys()];
const text = (bytes) => new TextDecoder().decode(bytes);
const turn = (axis, degrees) => quat.fromAxisAngle(axis, (degrees * Math.PI) / 180);
const turns = (order) => [...order].map((axis) => `${axis}rotation`).join(" ");

/** `change(node, frame, pose)` gives the parts of a pose that are new, if any. */
function edit(source, change, frames = range(source.frameCount)) {
  const { fps } = source.clip;
  const times = Float64Array.from(frames, (_, frame) => frame / fps);
  const changes = new Map();
  const nodes = source.clip.nodes.map((node, index) => {
    const poses = frames.map((frame) => samplePose(node, frame / fps));
    const news = poses.map((pose, frame) => change(index, frame, pose) || {});
    const tracks = {};
    for (const part of ["position", "rotation"]) {
      const values = Float64Array.from(poses.flatMap((pose, at) => news[at][part] ?? pose[part]));
      tracks[part] = { times, values };
      const flags = Uint8Array.from(news, (parts) => (part in parts ? 1 : 0));
      if (flags.includes(1)) changes.set(index, { ...changes.get(index), [part]: flags });
    }
    return { ...node, tracks };
  });
  const clip = { fps, duration: times.at(-1), nodes };
  const sourceFrames = Float64Array.from(frames);
  return { ...source, clip, frameCount: frames.length, source, sourceFrames, changes };
}

function worstMiss(take, other, place = (point) => point) {
  const misses = take.bones.flatMap((bone) => {
    const { name } = take.clip.nodes[bone];
    return range(take.frameCount).map((frame) =>
      vec3.distance(place(pointOf(take, name, frame)), pointOf(other, name, frame)),
    );
  });
  return Math.max(...misses);
}

const largestStep = (rows) =>
  Math.max(...rows.slice(1).flatMap((row, at) => row.map((to, i) => Math.abs(to - rows[at][i]))));

test("an edit changes its own numbers and nothing else", async () => {
  const source = ARM.replace("0.125", "0.12345678901234").replace("2.25", "0.00000001234");
  const file = await read(source);
  const raise = (node, frame, { position }) =>
    node === 0 && frame === 2 && { position: vec3.add(position, [0, 2, 0]) };
  const written = text(await file.write(edit(file.takes[0], raise)));
  expect(written.replaceAll("\t", "  ")).toBe(source.replace("0.1 7", "2.1 7"));
});

test("any rotation is written in any order of channels, gimbal lock included", async () => {
  const order = fc.constantFrom("XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", "ZXZ", "XYX");
  const angle = fc.oneof(fc.integer({ min: -180, max: 180 }), fc.constantFrom(0, 90, -90, 180));
  const property = fc.asyncProperty(order, fc.tuple(angle, angle, angle), async (axes, angles) => {
    const rotation = angles.map((by, i) => turn(vec3[axes[i]], by)).reduce(quat.multiply);
    const file = await read(chain([turns(axes)], [[10, 20, 30]]));
    const take = await takeOf(
      await file.write(edit(file.takes[0], (i) => i === 0 && { rotation })),
    );
    const written = samplePose(take.clip.nodes[0], 0).rotation;
    expect(quat.angleBetween(written, rotation)).toBeLessThan(1e-6);
  });
  await fc.assert(property, { seed: 6, numRuns: 300 });
});

test.for([
  ["past 360°", (frame) => [700 + 10 * frame, 20, -400], [5, 30]],
  ["through gimbal lock", (frame) => [30, 50 + 4 * frame, 15], [5, 30]],
  ["from the first frame", (frame) => [30, 100 + 10 * frame, 15], [0, 30]],
  ["to the last frame", (frame) => [30, 10 * frame, 15], [5, 40]],
])("changed angles stay continuous %s", async ([, anglesAt, [start, end]]) => {
  const file = await read(chain([turns("ZXY")], range(40).map(anglesAt)));
  const nudge = (node, frame, { rotation }) =>
    node === 0 &&
    frame >= start &&
    frame < end && { rotation: quat.multiply(turn(vec3.Z, 2), rotation) };
  expect(largestStep(rowsOf(await file.write(edit(file.takes[0], nudge))))).toBeLessThan(12.01);
});

test("where the source's angle wraps, the edit's wraps on the same frame", async () => {
  const rows = range(10).map((frame) => [((325 + 10 * frame) % 360) - 180, 0, 0]);
  const file = await read(chain([turns("ZXY")], rows));
  const nudge = (node, frame, { rotation }) =>
    node === 0 && frame > 0 && frame < 8 && { rotation: quat.multiply(turn(vec3.Z, 1), rotation) };
  const written = rowsOf(await file.write(edit(file.takes[0], nudge)));
  expect(written.map(([z], frame) => z - rows[frame][0])).toEqual([0, 1, 1, 1, 1, 1, 1, 1, 0, 0]);
});

test("a retimed take keeps whole frames and blends between them", async () => {
  const file = await read(
    chain(
      ["Xposition Zrotation"],
      [
        [0, 350],
        [4, 370],
        [8, 390],
      ],
    ),
  );
  const retimed = edit(file.takes[0], () => {}, [0, 0.25, 1, 1.5, 2]);
  expect(rowsOf(await file.write(retimed)).join(" ")).toBe("0,350 1,355 4,370 6,380 8,390");
});

test("a joint gains the channels that it needs, and only then", async () => {
  const file = await read(
    chain(
      ["", "Xrotation", "Zrotation Xrotation", ""],
      [
        [10, 5, 6],
        [20, 7, 8],
      ],
    ),
  );
  const bend = (node, frame) =>
    frame === 1 && [false, { rotation: turn(vec3.X, 170) }, { rotation: turn(vec3.X, 120) }][node];
  expect(rowsOf(await file.write(edit(file.takes[0], bend))).join(" ")).toBe("10,5,6 170,0,120");

  const pose = { position: [1, 2, 3], rotation: quat.fromEuler(0.3, 0.4, 0.5) };
  const moved = edit(file.takes[0], (node, frame) => node < 3 && frame === 1 && pose);
  const written = await file.write(moved);
  expect(text(written)).toContain("6 Xposition Yposition Zposition Xrotation Zrotation Yrotation");
  expect(worstMiss(moved, await takeOf(written))).toBeLessThan(1e-6);
});

test("a wrong take or option is refused", async () => {
  const file = await read(ARM);
  const [take] = file.takes;
  await expect(file.write(take, { format: "bhv" })).rejects.toThrow("format: must be");
  await expect(file.write(take, { up: "w" })).rejects.toThrow("up: must be");
  await expect(file.write(take, { unit: 0 })).rejects.toThrow("a positive number");
  await expect(file.write()).rejects.toThrow("take: is missing");
  const broken = edit(take, (node) => node === 0 && { position: [NaN, 0, 0] });
  await expect(file.write(broken)).rejects.toThrow("holds NaN");
});

const flip = jump({ somersaults: -1, rise: 0.8, fps: 24 }).take;

/** The flip with Z up, under a scaled parent, with a rest rotation and a scale on every bone. */
function foreignFlip() {
  const rest = { position: [5, 0, 0], rotation: turn(vec3.X, 90), scale: [0.01, 0.012, 0.01] };
  const nodes = flip.clip.nodes.map((node, index) => ({
    ...node,
    parent: (node.parent ?? -1) + 1,
    rest: {
      ...node.rest,
      rotation: quat.fromEuler(index, 1, 2),
      scale: [1.02, 1, index === 3 ? -1 : 1],
    },
  }));
  const clip = { ...flip.clip, nodes: [{ name: "Armature", rest, tracks: {} }, ...nodes] };
  const [bones, tips] = [flip.bones, flip.tips].map((list) => list.map((node) => node + 1));
  return { ...flip, clip, bones, tips, stated: { up: "z" } };
}

test("a take from elsewhere keeps its world positions, turned to Y up", async () => {
  const take = foreignFlip();
  const written = await takeOf(await (await read(ARM)).write(take));
  expect(written.clip.nodes[0].name).toBe("Hips");
  expect(worstMiss(take, written, ([x, y, z]) => [x, z, -y])).toBeLessThan(1e-5);
});

test("a new file has smooth angles, one root, and names that tell joints apart", async () => {
  const fine = jump({ somersaults: -1, rise: 0.8, fps: 96 }).take;
  expect(largestStep(rowsOf(await toBvh(fine)))).toBeLessThan(20);
  const rest = { position: [0, 1, 0], rotation: quat.IDENTITY, scale: [1, 1, 1] };
  const nodes = ["Rig", "a b", "a b", "", "Lamp"].map((name, index) => {
    return { name, parent: index === 0 ? undefined : 0, rest, tracks: {} };
  });
  const take = { ...flip, clip: { ...flip.clip, nodes }, bones: [1, 2, 3], tips: [] };
  const heads = text(await toBvh(take)).match(/(ROOT|JOINT) .*/g);
  expect(heads).toEqual(["ROOT Rig", "JOINT a_b", "JOINT a_b_2", "JOINT joint"]);
});

test("three.js plays a new file in the same place", async () => {
  const { skeleton, clip } = new BVHLoader().parse(text(await toBvh(flip)));
  const mixer = new AnimationMixer(skeleton.bones[0]);
  mixer.clipAction(clip).play();
  mixer.setTime(36 / flip.clip.fps);
  const hand = skeleton.getBoneByName("LeftHand").getWorldPosition(new Vector3()).toArray();
  expect(vec3.distance(hand, pointOf(flip, "LeftHand", 36))).toBeLessThan(0.01);
});

test("Blender finds every joint of new and edited files within 1 mm", async ({ skip }) => {
  skip(!hasBlender, "Blender is not installed");
  const change = (node, frame, { position, rotation }) =>
    frame > 20 &&
    node < 4 && {
      position: vec3.add(position, [0.1, 0.2, 0]),
      rotation: quat.multiply(turn([1, 2, 3], frame), rotation),
    };
  const cases = [];
  const addEdited = async (bytes, unit) => {
    const file = await read(bytes);
    const take = edit(
      file.takes[0],
      change,
      range(60).map((frame) => frame * 1.125),
    );
    cases.push({ take, unit, bytes: await file.write(take) });
  };
  await addEdited(await toBvh(flip), 0.01);
  const foreign = { ...foreignFlip(), stated: {} };
  cases.push({ take: foreign, unit: 1, bytes: await toBvh(foreign) });
  const folder = process.env.APLOMB_CLIPS;
  if (folder) {
    await addEdited(await readFile(join(folder, "cmu_09_04_run.bvh")), 0.056444);
    for (const [name, unit] of [
      ["CesiumMan.glb", 1],
      ["RobotExpressive.glb", 1],
      ["Fox.glb", 0.01],
    ]) {
      const file = await readAnimation(await readFile(join(folder, name)));
      const { clip } = file.takes[0];
      const nodes = clip.nodes.map((node, at) => ({ ...node, name: node.name || `node${at}` }));
      const take = { ...file.takes[0], clip: { ...clip, nodes } };
      cases.push({ take, unit, bytes: await file.write(take, { format: "bvh" }) });
    }
  }
  const jobs = cases.map(({ take, bytes }) => {
    const frames = [0, take.frameCount >> 1, take.frameCount - 1];
    return { format: "bvh", bytes, fps: take.clip.fps, frames };
  });
  (await importIntoBlender(jobs)).forEach(({ parents, positions }, index) => {
    const { clip, bones } = cases[index].take;
    for (const node of bones.map((bone) => clip.nodes[bone])) {
      if (bones.includes(node.parent))
        expect(parents[node.name]).toBe(clip.nodes[node.parent].name);
      jobs[index].frames.forEach((frame, at) => {
        const expected = sampleWorldPoint(clip, node, frame / clip.fps);
        const miss = vec3.distance(positions[at][node.name], expected) * cases[index].unit;
        expect(miss, `${node.name} in file ${index}`).toBeLessThan(0.001);
      });
    }
  });
}, 60_000);

test("a number that could not be read again is not written", async () => {
  const file = await read(ARM);
  const far = edit(file.takes[0], (node) => node === 0 && { position: [0, 2e12, 0] });
  await expect(file.write(far)).rejects.toThrow("2.00e+12, which is beyond a BVH's limit");
});
