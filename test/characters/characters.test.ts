import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { run as running, toBvh, withMannequin } from "../../build/character/index.ts";
import { create as createFbx } from "../../src/formats/fbx/codec.ts";
import { create as createGltf } from "../../src/formats/gltf-takes/codec.ts";
import { readAnimation } from "../../src/formats/index.ts";
import { World } from "../../src/index.ts";
import { addCharacter, bake, parseScene, playScene } from "../../src/scene/index.ts";
import { addLimbs } from "../../src/three/index.ts";
import { distance } from "../bake/geometry.ts";
import { expectValid } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";
import { furthest } from "../surfaces/helpers.ts";
import { CLIPS, gapsOf, inThree, pointsOf, run, RUNNER, sceneOf } from "./kit.ts";

/** In m/s, as the runner was generated. */
const SPEED = 3;

const runnerTake = async () => (await readAnimation(readFileSync(RUNNER))).takes[0];

test("bones and skin are where three.js has them, placed and turned", async () => {
  const player = playScene(await sceneOf({ position: [1, 2, 3], rotation: { y: "90deg" } }));
  const three = await inThree();
  const [x, , z] = three.placeOf("Hips");
  three.scene.position.set(1 - z, 2, 3 + x);
  three.scene.rotation.y = Math.PI / 2;
  run(player, 40, () => {
    three.mixer.update(1 / 60);
    for (const bone of ["Hips", "Spine2", "LeftHand", "RightToeBase"]) {
      expect(
        distance(player.world.body(`hero.${bone}`).position, three.placeOf(bone)),
      ).toBeLessThan(1e-3);
    }
  });
  const { objects, meshes } = player.frame(1);
  const skin = pointsOf(meshes[0].positions);
  expect(objects).toEqual([]);
  expect(Math.max(...three.vertices().map((point, i) => distance(point, skin[i])))).toBeLessThan(
    1e-3,
  );
  const [byRole, byName] = ["chest", "Spine2"].map((bone) => player.world.body(`hero.${bone}`));
  expect(distance(byRole.position, byName.position)).toBeLessThan(1e-6);
});

test.each([
  [RUNNER, {}],
  [RUNNER, { unit: 3 }],
  ...(CLIPS
    ? ["CesiumMan", "Fox", "RobotExpressive"].map((name) => [`${CLIPS}/${name}.glb`, {}])
    : []),
])(
  "the limbs of %s hold its skin as it moves, and leave the space between its legs",
  async (file, keys) => {
    const player = playScene(await sceneOf({ file, ...keys }));
    run(player, 20);
    const points = pointsOf(player.frame(1).meshes[0].positions);
    const size = Math.max(...points.map((point) => distance(point, points[0])));
    const gaps = gapsOf(
      player.world,
      points.filter((_, i) => i % 7 === 0),
    );
    expect(gaps[Math.floor(0.9 * gaps.length)]).toBeLessThan(0.005 * size);
    expect(gaps.at(-1)).toBeLessThan(0.04 * size);
    if (file !== RUNNER) return;
    const feet = ["left", "right"].map((side) => player.world.body(`hero.${side}Foot`).position);
    const between = feet[0].map((value, i) => (value + feet[1][i]) / 2);
    expect(gapsOf(player.world, [between])[0]).toBeGreaterThan(0.01 * size);
  },
);

test.each(["bvh", "fbx"])(
  "a .%s in centimetres runs on at its speed, loop after loop",
  async (format) => {
    const { take } = running({ strides: 1, unit: 0.01 });
    const target = { format, metersPerUnit: 0.01, up: "y" };
    const bytes = await (format === "bvh" ? toBvh(take) : createFbx(withMannequin(take), target));
    const file = `run.${format}`;
    const player = playScene(await sceneOf({ file }, {}, { [file]: bytes }));
    const steps = Math.round(3 * take.clip.duration * 60);
    run(player, steps);
    expect(player.world.body("hero.hips").position[2]).toBeCloseTo((SPEED * steps) / 60, 2);
    const { objects, meshes = [] } = player.frame(1);
    expect(objects.length + meshes.length).toBe(meshes.length > 0 ? 1 : 16);
    // A chest is over 15 cm deep, however thin its bones.
    const [x, y, z] = player.world.body("hero.chest").position;
    const hit = player.world.raycast({ origin: [x, y, z - 1], direction: [0, 0, 1] });
    expect(1 - hit.distance).toBeGreaterThan(0.075);
  },
);

test("no loop, however it is cut, makes a limb jump, and on the spot it stays there", async () => {
  const take = await runnerTake();
  const cuts = fc.record({
    from: fc.double({ min: 0, max: 0.2, noNaN: true }),
    to: fc.double({ min: 0.45, max: 0.7, noNaN: true }),
    travel: fc.boolean(),
    leadIn: fc.constantFrom(0, 0.5),
  });
  const check = async (cut) => {
    const world = new World();
    const hero = await addCharacter(world, take, { name: "hero", ...cut });
    run(world, 90, () => {
      // A foot that jumped half a stride in one step would go at 50 m/s.
      expect(Math.hypot(...hero.body("leftFoot").velocity)).toBeLessThan(20);
      if (!cut.travel) expect(Math.abs(hero.body("hips").position[2])).toBeLessThan(0.1);
    });
    const expected = cut.travel ? SPEED * (1.5 - cut.leadIn) : 0;
    expect(Math.abs(hero.body("hips").position[2] - expected)).toBeLessThan(0.15);
  };
  await fc.assert(fc.asyncProperty(cuts, check), { seed: 5, numRuns: 3 });
});

test("with a lead-in it starts in its rest pose, and with no loop it ends asleep", async () => {
  const player = playScene(await sceneOf({ leadIn: 0.2, loop: false, timeScale: 4 }));
  const hand = player.world.body("hero.leftHand");
  expect(distance(hand.position, [0.74, 1.44, 0])).toBeLessThan(1e-5);
  run(player, 90);
  expect([hand.velocity, hand.asleep]).toEqual([[0, 0, 0], true]);
});

test("a limb kicks a ball, and a rewind repeats it to the bit, as does the API", async () => {
  const ball = { name: "ball", shape: { type: "sphere", radius: 0.3 }, position: [0, 0.9, 1] };
  const player = playScene(await sceneOf({}, { gravity: [0, 0, 0], bodies: [ball] }));
  const account = () => [player.hash(), player.frame(0.5).meshes[0].positions.slice()];
  run(player, 7);
  const mark = player.checkpoint();
  run(player, 60);
  const first = account();
  player.rewind(mark);
  run(player, 60);
  expect(account()).toEqual(first);
  expect(player.world.body("ball").velocity[2]).toBeGreaterThan(SPEED / 2);

  const world = new World({ gravity: [0, 0, 0] });
  const hero = await addCharacter(world, await runnerTake(), { name: "hero" });
  world.addBody(ball);
  run(world, 7);
  const before = world.checkpoint();
  hero.remove();
  world.step();
  world.rewind(before);
  run(world, 60);
  expect(world.hash()).toBe(player.world.hash());
  expect(hero.mesh.positions).toEqual(player.frame(1).meshes[0].positions);
});

/** The runner, with a head that swells, which no rigid joint can carry. */
async function swelling() {
  const take = withMannequin(running({ strides: 1, unit: 1 }).take);
  const times = Float64Array.from({ length: take.frameCount }, (_, i) => i / take.clip.fps);
  const scale = { times, values: Float64Array.from([...times].flatMap((t) => [1 + t, 1, 1])) };
  const nodes = take.clip.nodes.map((node) =>
    node.name === "Head" ? { ...node, tracks: { ...node.tracks, scale } } : node,
  );
  const target = { format: "glb", metersPerUnit: 1, up: "y" };
  return createGltf({ ...take, clip: { ...take.clip, nodes } }, target);
}

test.each([
  [RUNNER, "skin"],
  ["swelling.glb", "morph"],
  ...(CLIPS
    ? ["CesiumMan", "Fox", "RobotExpressive"].map((name) => [`${CLIPS}/${name}.glb`, "skin"])
    : []),
])("%s is baked as a %s that three.js plays within the tolerance", async (file, kind) => {
  const files = kind === "morph" ? { [file]: await swelling() } : {};
  const scene = await sceneOf({ file, rotation: { y: 1 } }, { duration: 0.8 }, files);
  const bytes = await bytesOf(bake(playScene(scene), { format: "glb", fps: 15 }));
  await expectValid(bytes);
  const [baked, player] = [await inThree(bytes), playScene(scene)];
  const mesh = baked.scene.getObjectByName("hero");
  expect(mesh.isSkinnedMesh ? "skin" : "morph").toBe(kind);
  for (const time of [1 / 3, 2 / 3]) {
    run(player, 20);
    baked.mixer.setTime(time);
    const { positions } = player.frame(1).meshes[0];
    expect(furthest(baked.vertices(mesh).flat(), positions)).toBeLessThan(0.001);
  }
});

test("a timeline removes a character with its skin", async () => {
  const timeline = [{ time: 0.05, type: "remove", body: "hero" }];
  const player = playScene(await sceneOf({}, { timeline }));
  run(player, 4);
  expect([player.world.bodies, player.frame(1).meshes ?? []]).toEqual([[], []]);
});

test.each([
  [{ file: "hero.obj" }, /characters\[0\]\.file: .*\.bvh/],
  [{ file: "gone.glb" }, /characters\[0\]\.file: .*gone\.glb/],
  [{ animation: "fly" }, /characters\[0\]\.animation: .*"fly"/],
  [{ to: 9 }, /characters\[0\]\.to: is past the end/],
  [{ unit: 1e-9 }, /characters\[0\]\.unit: /],
  [
    { boneMap: { bones: { chest: "Spinne2" } } },
    /characters\[0\]\.boneMap\.bones\.chest: .*"Spine2"/,
  ],
])("%j is refused with its place", async (keys, message) => {
  const loading = sceneOf(keys);
  await expect(loading).rejects.toThrow(message);
  await expect(loading).rejects.toThrow(/^shot\.json:\d+:\d+/);
});

test("a scene that was not loaded says how to load it", () => {
  const text = JSON.stringify({ characters: [{ name: "hero", file: RUNNER }] });
  expect(() => parseScene(text)).toThrow(/loadScene/);
});

test.each([
  [24, [1, 1, 1]],
  [144, [2, 2, -2]],
])("at %d frames a second, limbs are drawn on a three.js character's bones", async (fps, size) => {
  const world = new World();
  const { scene, mixer, placeOf, vertices } = await inThree();
  scene.scale.set(...size);
  const limbs = await addLimbs(world, scene, { name: "hero" });
  expect(gapsOf(world, vertices()).at(-1)).toBeLessThan(0.008 * size[0]);
  const { index } = limbs.body("chest");
  for (let frame = 0; frame < 0.6 * fps; frame++) {
    mixer.update(1 / fps);
    limbs.update(1 / fps);
    world.advance(1 / fps);
    const drawn = [...world.transforms.subarray(7 * index, 7 * index + 3)];
    // A step late, it would be 5 cm behind.
    if (world.stepCount > 1)
      expect(distance(drawn, placeOf("Spine2"))).toBeLessThan(0.012 * size[0]);
  }
  limbs.remove();
  expect(world.bodies).toEqual([]);
});

test("with a mixer that is set for each step, limbs are on the bones and rewind to the bit", async () => {
  const world = new World();
  const { scene, mixer, placeOf } = await inThree();
  world.on("beforeStep", () => mixer.setTime((world.stepCount + 1) / world.rate));
  const limbs = await addLimbs(world, scene, { name: "hero" });
  const mark = world.checkpoint();
  run(world, 30);
  expect(distance(limbs.body("leftHand").position, placeOf("LeftHand"))).toBeLessThan(1e-4);
  const hash = world.hash();
  world.rewind(mark);
  run(world, 30);
  expect(world.hash()).toBe(hash);
});
