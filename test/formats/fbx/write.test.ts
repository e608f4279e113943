import { AnimationMixer, Vector3 } from "three";
import { FBXLoader } from "three/examples/jsm/loaders/FBXLoader.js";
import { expect, test } from "vitest";
import { jump } from "../../../build/character/index.ts";
import { samplePose } from "../../../src/clip/index.ts";
import { numbersOf } from "../../../src/formats/fbx/records/arrays.ts";
import { encodeBinary } from "../../../src/formats/fbx/records/encode-binary.ts";
import { parseFbx } from "../../../src/formats/fbx/records/parse.ts";
import { childOf, childrenOf, textAt } from "../../../src/formats/fbx/records/record.ts";
import { quat, vec3 } from "../../../src/math/index.ts";
import { bake, playScene } from "../../../src/scene/index.ts";
import { framesOf } from "../../bake/example-scenes.ts";
import { hasBlender, importIntoBlender } from "../characters/blender.ts";
import { readWithAssimp } from "./assimp.ts";
import { AUTO, distance, fbxText, mayaRig, open, placeOf, takeOf } from "./text-file.ts";

const upTo = (length) => Array.from({ length }, (_, i) => i);
const objectsOf = (bytes, type) => childrenOf(childOf(parseFbx(bytes, "").root, "Objects"), type);
const valuesOf = (bytes) =>
  objectsOf(bytes, "AnimationCurve").map((curve) => [
    ...numbersOf(childOf(curve, "KeyValueFloat")),
  ]);

/** Shows `sourceFrames`, with the nodes in `moved` lifted and turned by `turn` on frames 8 to 12. */
function edit(source, { sourceFrames = upTo(source.frameCount), moved = [], turn = () => 0.3 }) {
  const { fps } = source.clip;
  const flags = Uint8Array.from(sourceFrames, (_, frame) => frame >= 8 && frame <= 12);
  const times = Float64Array.from(sourceFrames, (_, frame) => frame / fps);
  const nodes = source.clip.nodes.map((node, index) => {
    const poses = sourceFrames.map((from, frame) => {
      const pose = samplePose(node, from / fps);
      if (!flags[frame] || !moved.includes(index)) return pose;
      const rotation = quat.multiply(pose.rotation, quat.fromAxisAngle(vec3.X, turn(frame)));
      return { ...pose, position: vec3.add(pose.position, [0, 9, 0]), rotation };
    });
    const track = (part) => ({
      times,
      values: Float64Array.from(poses.flatMap((pose) => pose[part])),
    });
    return {
      ...node,
      tracks: { position: track("position"), rotation: track("rotation"), scale: track("scale") },
    };
  });
  return {
    ...source,
    clip: { fps, duration: times.at(-1), nodes },
    frameCount: times.length,
    source,
    sourceFrames: Float64Array.from(sourceFrames),
    changes: new Map(moved.map((node) => [node, { position: flags, rotation: flags }])),
  };
}

/** How far another reader's bones are from a take's, at worst. */
function worstError(take, frames, placeInOther) {
  const names = take.bones.map((bone) => take.clip.nodes[bone].name);
  return Math.max(
    ...frames.flatMap((frame, i) =>
      names.map((name) => distance(placeOf(take, name, frame), placeInOther(name, frame, i))),
    ),
  );
}

async function roundTrip(rig, options) {
  const file = await open(fbxText(rig));
  const edited = edit(file.takes[0], options);
  const bytes = await file.write(edited);
  const back = await takeOf(bytes);
  expect(back.frameCount).toBe(edited.frameCount);
  expect(back.clip.nodes.map(({ rest }) => rest)).toEqual(
    edited.clip.nodes.map(({ rest }) => rest),
  );
  expect(
    worstError(edited, upTo(edited.frameCount), (...at) => placeOf(back, at[0], at[1])),
  ).toBeLessThan(1e-3);
  return { edited, bytes, original: await file.write(file.takes[0]) };
}

const SLOWED = [...upTo(5), 4.5, 5, 5.5, 6, 6.5, ...upTo(14).map((i) => i + 7)];
const HASTENED = [...upTo(5), 5.5, ...upTo(14).map((i) => i + 7)];

function keyedRig() {
  const keys = (size) =>
    [0, 3, 6, 14, 17, 20].map((frame) => [frame, size * Math.sin(frame), AUTO]);
  const curves = {
    "Hips.T": [keys(5), keys(9), keys(2)],
    "Hips.R": [keys(20), keys(30)],
    "Hips.S": [
      [
        [0, 1],
        [20, 2],
      ],
    ],
  };
  const nodes = {
    Hips: {},
    Knee: { parent: "Hips", InheritType: 2, "Lcl Translation": [3, -40, 0] },
    Foot: { parent: "Knee", "Lcl Translation": [0, -40, 9] },
  };
  return { nodes, stacks: { Keyed: { layers: [{ curves }] }, Other: { layers: [{ curves }] } } };
}

test.for([0, 1, 2, 3, 4, 5])(
  "an edit goes back through the chain in rotation order %i",
  async (order) => {
    const { bytes, original } = await roundTrip(mayaRig({ order }), { moved: [0, 1, 2] });
    const outside = (file) =>
      valuesOf(file)
        .slice(0, 9)
        .map((values) => values.filter((_, key) => key < 8 || key > 12));
    expect(outside(bytes)).toEqual(outside(original));
  },
);

test("sparse cubic keys stay outside an edit, and other takes stay whole", async () => {
  const { bytes, original } = await roundTrip(keyedRig(), { moved: [0, 1] });
  const [now, before] = [valuesOf(bytes), valuesOf(original)];
  expect([...now[1].slice(0, 3), ...now[1].slice(-3)]).toEqual(before[1]);
  expect(now[1]).toHaveLength(6 + 7);
  expect((await open(bytes)).takes[1].clip).toEqual((await open(original)).takes[1].clip);
});

test.for([[SLOWED], [HASTENED], [upTo(9)], [[...upTo(21), 20, 20]]])(
  "a take is retimed to %j",
  async ([sourceFrames]) => {
    await roundTrip(mayaRig(), { sourceFrames, moved: [0] });
    await roundTrip(keyedRig(), { sourceFrames, moved: [0] });
  },
);

test("angles stay continuous after an edit that adds a whole turn", async () => {
  const { bytes } = await roundTrip(mayaRig(), {
    moved: [1],
    turn: (frame) => ((frame - 7) * Math.PI) / 3,
  });
  const steps = valuesOf(bytes).flatMap((values) =>
    values.slice(1).map((value, key) => Math.abs(value - values[key])),
  );
  expect(Math.max(...steps)).toBeLessThan(120);
});

test("an edit of layers is written once", async () => {
  const rig = keyedRig();
  rig.stacks.Keyed.layers.push({
    Weight: 50,
    curves: { "Hips.R": [[[0, 40]]], "Hips.T": [[[0, 7]]] },
  });
  await roundTrip(rig, { moved: [0] });
});

async function mannequin(options) {
  const { take } = jump();
  const skin = {
    positions: Float32Array.of(0, 90, 0, 10, 90, 0, 0, 120, 0),
    indices: Uint32Array.of(0, 1, 2),
    nodes: Uint32Array.of(0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0),
    weights: Float32Array.of(1, 0, 0, 0, 0.75, 0.25, 0, 0, 1, 0, 0, 0),
  };
  const file = await open(fbxText(mayaRig()));
  const bytes = await file.write({ ...take, skin: async () => skin }, { unit: 0.01, ...options });
  return { take, skin, bytes };
}

test("a new file has the take's skeleton, skin, unit and axes, and counts its objects", async () => {
  const { take, skin, bytes } = await mannequin({ up: "z" });
  const back = await takeOf(bytes);
  expect([back.bones, back.tips, back.stated]).toEqual([
    take.bones,
    take.tips,
    { metersPerUnit: 0.01, up: "z" },
  ]);
  expect(await back.skin()).toEqual({ ...skin, positions: expect.anything() });
  expect(distance((await back.skin()).positions.slice(3), [10, 90, 0])).toBeLessThan(1e-4);
  const { root } = parseFbx(bytes, "");
  expect(root.children.map(({ name }) => name).join(" ")).toBe(
    "FBXHeaderExtension FileId CreationTime Creator GlobalSettings Documents References Definitions Objects Connections Takes",
  );
  for (const type of childrenOf(childOf(root, "Definitions"), "ObjectType").slice(1)) {
    expect(childOf(type, "Count").values).toEqual([objectsOf(bytes, textAt(type)).length]);
  }
  expect(bytes.length % 16).toBe(12);
});

test("Assimp and three.js play a new file", async () => {
  const { take, bytes } = await mannequin();
  const frames = [0, 11, 25];
  const assimp = await readWithAssimp(bytes);
  expect(assimp.scene.meshes[0].bones).toHaveLength(2);
  expect(worstError(take, frames, (name, frame) => assimp.placeOf(name, frame / 30))).toBeLessThan(
    0.01,
  );
  const scene = new FBXLoader().parse(bytes.slice().buffer, "");
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(scene.animations[0]).play();
  const inThree = (name, frame) => (
    mixer.setTime(frame / 30),
    scene.getObjectByName(name).getWorldPosition(new Vector3()).toArray()
  );
  expect(worstError(take, frames, inThree)).toBeLessThan(0.01);
});

test("Assimp plays an edited rig that has the whole transform chain", async () => {
  const { edited, bytes } = await roundTrip(mayaRig({ order: 4 }), { moved: [0] });
  const { placeOf } = await readWithAssimp(bytes);
  expect(worstError(edited, [0, 10, 19], (name, frame) => placeOf(name, frame / 30))).toBeLessThan(
    0.01,
  );
});

const box = { type: "box", size: [2, 0.2, 0.4] };
const ball = { type: "sphere", radius: 0.3 };
const TUMBLERS = {
  duration: 2,
  bodies: [
    { name: "ground", type: "static", shape: { type: "plane" } },
    { name: "beam", shape: box, position: [0, 9, 0], angularVelocity: [11, 23, 37] },
    { name: "locked", shape: box, position: [4, 30, 0], angularVelocity: [0.05, 6, 0] },
    {
      name: "wound",
      type: "kinematic",
      shape: box,
      position: [8, 3, 0],
      angularVelocity: [0, 0, 150],
    },
    {
      name: "jelly",
      shape: ball,
      position: [-4, 1, 0],
      velocity: [1, 0, 0],
      look: { squash: "soft" },
    },
    { name: "leaver", shape: ball, position: [-9, 1, 0] },
  ],
  timeline: [{ time: 1, type: "remove", body: "leaver" }],
};

async function baked() {
  for await (const bytes of bake(playScene(TUMBLERS), { format: "fbx" })) return bytes;
}

const CORNER = [1, 0.1, 0.2];
const cornerOf = ({ position, rotation }) => vec3.add(position, quat.rotate(rotation, CORNER));

test("a bake holds its tolerance on frames, however its bodies tumble", async () => {
  const bytes = await baked();
  const assimp = await readWithAssimp(bytes);
  expect(objectsOf(bytes, "Geometry")).toHaveLength(3);
  // As a skeleton, which is what the reader looks for. It blends angles as Maya does.
  const { root, version } = parseFbx(bytes, "");
  for (const model of childrenOf(childOf(root, "Objects"), "Model")) model.values[2] = "LimbNode";
  const take = await takeOf(encodeBinary({ root, version }));
  for (const { step, poses } of framesOf(playScene(TUMBLERS), 1)) {
    for (const name of ["beam", "locked", "wound"]) {
      expect(distance(placeOf(take, name, step, CORNER), cornerOf(poses.get(name)))).toBeLessThan(
        0.001,
      );
    }
    expect(distance(assimp.placeOf("beam", step / 60), poses.get("beam").position)).toBeLessThan(
      0.001,
    );
    const leaver = take.clip.nodes.find(({ name }) => name === "leaver");
    expect(samplePose(leaver, step / 60).scale[0]).toBeCloseTo(poses.has("leaver") ? 1 : 1e-6, 7);
  }
  expect(take.clip.nodes.find(({ name }) => name === "jelly (1)").parent).toBeDefined();
  expect(Math.max(...valuesOf(bytes).flat().map(Math.abs))).toBeLessThan(8400);
});

test("Blender plays new, edited and baked files within 1 mm", async ({ skip }) => {
  skip(!hasBlender, "needs Blender on the PATH");
  const frames = [0, 6, 10, 19];
  const fresh = await mannequin();
  const file = await open(fresh.bytes);
  const slowed = edit(file.takes[0], { sourceFrames: SLOWED, moved: [0] });
  const sliding = edit(fresh.take, { moved: [2] });
  // Blender 3.4 turns post-rotations backwards, and pre-rotations in the joint's own order,
  // and drops a joint's scale at rest.
  const rig = mayaRig({ version: 7500 });
  for (const node of Object.values(rig.nodes)) {
    delete node.PostRotation;
    delete node["Lcl Scaling"];
  }
  const maya = await roundTrip(rig, { moved: [0, 1] });
  const scaled = await takeOf(fbxText(mayaRig()));
  const characters = [
    [scaled, await file.write(scaled)],
    [fresh.take, fresh.bytes],
    [slowed, await file.write(slowed)],
    [maya.edited, maya.bytes],
    [sliding, await file.write(sliding, { unit: 0.01 })],
  ];
  const steps = [...framesOf(playScene(TUMBLERS), 7)];
  const imported = await importIntoBlender([
    ...characters.map(([, bytes]) => ({ format: "fbx", bytes, fps: 30, frames })),
    { format: "fbx", bytes: await baked(), fps: 60, frames: steps.map(({ step }) => step) },
  ]);
  characters.forEach(([take], index) => {
    const { parents, positions } = imported[index];
    const { nodes } = take.clip;
    expect(parents).toEqual(
      Object.fromEntries(
        take.bones.map((bone) => [nodes[bone].name, nodes[nodes[bone].parent]?.name ?? null]),
      ),
    );
    expect(
      worstError(take, frames, (name, _, i) => vec3.scale(positions[i][name], 100)),
    ).toBeLessThan(0.1);
  });
  const { meshes, positions } = imported.at(-1);
  expect(meshes.beam).toBe(8);
  steps.forEach(({ poses }, i) => {
    for (const [name, { position }] of poses)
      expect(distance(positions[i][name], position)).toBeLessThan(0.001);
  });
});
