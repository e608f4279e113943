import { writeFile } from "node:fs/promises";
import fc from "fast-check";
import { AnimationMixer, LoopOnce, Vector3 } from "three";
import { FBXLoader } from "three/addons/loaders/FBXLoader.js";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test, vi } from "vitest";
import { AnimatedSurface } from "../../src/noise/index.ts";
import { bake, bakeClip, playScene } from "../../src/scene/index.ts";
import { hasBlender, meshesInBlender } from "../bake/blender-meshes.ts";
import { openGlb } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";
import { workspace } from "../cli/command.ts";
import { furthest, morphed, pointOf, ripple, showing } from "./helpers.ts";

const FLAG = {
  name: "flag",
  preset: "flag",
  resolution: 10,
  size: [2, 1],
  position: [1, 2, 3],
  noise: { frequency: 2 },
};
const flagScene = () =>
  playScene({ duration: 1, rules: [{ type: "surface", ...FLAG, rotation: { y: "90deg" } }] });
const inWorld = (positions) =>
  Array.from({ length: positions.length / 3 }, (_, i) => pointOf(positions, i)).flatMap(
    ([x, y, z]) => [z + 1, y + 2, 3 - x],
  );

test("a travelling sine takes two targets and their offset, and its normals follow", async () => {
  const sine = new AnimatedSurface({
    resolution: [24, 1],
    height: (u, v, t) => 0.02 * (Math.sin(5 * u - 3 * t) - Math.sin(5 * u)),
  });
  const [{ mesh }] = (await bakeClip(sine, { duration: 3, tolerance: 1e-6 })).nodes;
  expect(mesh.morph.targets).toHaveLength(3);
  // The slope is at most 0.2, and a normal is linear in it to within half its square.
  for (const key of [20, 75, 180])
    expect(furthest(morphed(mesh, key, "normals"), sine.at(key / 60).normals)).toBeLessThan(0.02);
});

test("the stated error is the true one, and a warning comes exactly when it is too large", async () => {
  const cases = fc.record({
    preset: fc.constantFrom("wave", "scroll", "evolve", "flag", "wobble"),
    seed: fc.nat(99),
    maxTargets: fc.integer({ min: 2, max: 12 }),
    tolerance: fc.constantFrom(1e-2, 1e-3, 1e-5),
  });
  const check = async ({ preset, seed, ...options }) => {
    const surface = new AnimatedSurface({ preset, resolution: 5, noise: { seed, frequency: 2 } });
    const onWarning = vi.fn();
    const [{ mesh }] = (await bakeClip(surface, { duration: 2, fps: 10, onWarning, ...options }))
      .nodes;
    const errors = Array.from(mesh.morph.weights.times, (time, key) =>
      furthest(morphed(mesh, key), surface.at(time).positions),
    );
    const error = Math.max(...errors);
    expect(
      mesh.morph.weights.values.filter((weight) => !(weight >= 0 && weight <= 1)),
    ).toHaveLength(0);
    expect(mesh.morph.error).toBeCloseTo(error, 6);
    expect(mesh.morph.targets.length).toBeLessThanOrEqual(options.maxTargets);
    expect(onWarning).toHaveBeenCalledTimes(error > options.tolerance ? 1 : 0);
    for (const [message] of onWarning.mock.calls) {
      expect(Number(/up to (\S+) m.*--max-targets/.exec(message)[1]) / error).toBeCloseTo(1, 1);
    }
  };
  await fc.assert(fc.asyncProperty(cases, check), { seed: 3, numRuns: 25 });
});

test("three.js plays a valid .glb within the tolerance", async () => {
  const bytes = await bytesOf(bake(flagScene(), { format: "glb" }));
  const glb = await openGlb(bytes);
  expect(glb.track("flag", "weights").times).toHaveLength(61);
  const [primitive] = glb.node("flag").getMesh().listPrimitives();
  expect(primitive.getMaterial().getDoubleSided()).toBe(true);
  expect(primitive.listSemantics()).toEqual(["POSITION", "NORMAL", "TEXCOORD_0"]);

  const { scene, animations } = await new GLTFLoader().parseAsync(bytes.buffer, "");
  const [mixer, mesh] = [new AnimationMixer(scene), scene.getObjectByName("flag")];
  mixer.clipAction(animations[0]).setLoop(LoopOnce).play();
  const truth = new AnimatedSurface(FLAG);
  for (const time of [0, 0.25, 0.9]) {
    mixer.setTime(time);
    const vertices = Array.from({ length: 121 }, (_, i) =>
      mesh.localToWorld(mesh.getVertexPosition(i, new Vector3())).toArray(),
    );
    expect(furthest(vertices.flat(), inWorld(truth.at(time).positions))).toBeLessThan(0.001);
  }
});

test("Blender plays it within the tolerance", async ({ skip }) => {
  skip(!hasBlender(), "needs Blender on the PATH");
  const here = workspace();
  await writeFile(here.path("flag.gltf"), bake(flagScene(), { format: "gltf" }));
  const frames = [0, 13, 37, 60];
  const [shapes] = await meshesInBlender(here, [{ file: "flag.gltf", fps: 60, frames }]);
  const truth = new AnimatedSurface(FLAG);
  shapes.forEach(({ flag }, i) => {
    expect(furthest(flag, inWorld(truth.at(frames[i] / 60).positions))).toBeLessThan(0.001);
  });
});

test("a mesh that is replaced by another is a node for each form, and a still one has no targets", async () => {
  const [whole, torn] = [2, 3].map(
    (resolution) => new AnimatedSurface({ preset: "evolve", resolution }),
  );
  const still = new AnimatedSurface({
    name: "hill",
    preset: "scroll",
    speed: 0,
    bands: ["red"],
  }).at(0);
  const simulation = showing((step) => [(step < 5 ? whole : torn).at(step / 10), still]);
  const glb = await openGlb(await bytesOf(bake(simulation, { format: "glb" })));
  const isShown = (time) =>
    ["surface", "surface (1)"].map((name) => glb.pose(name, time).scale[0] === 1);
  expect([isShown(0.4), isShown(0.5)]).toEqual([
    [true, false],
    [false, true],
  ]);
  expect(glb.track("surface (1)", "weights").times[0]).toBe(0.5);
  expect(glb.node("hill").getMesh().listPrimitives()[0].listTargets()).toEqual([]);
});

test.each([
  ["fbx", /only the first shape of "pond"/],
  ["csv", /leaves out "pond"/],
  ["xlsx", /leaves out "pond"/],
])("a .%s says what it leaves out", async (format, message) => {
  const onWarning = vi.fn();
  const bytes = await bytesOf(
    bake(playScene({ duration: 0.1, rules: [ripple()] }), { format, onWarning }),
  );
  expect(onWarning.mock.calls).toEqual([[expect.stringMatching(message)]]);
  if (format !== "fbx") return;
  const { geometry } = new FBXLoader().parse(bytes.buffer, "").getObjectByName("pond");
  expect(geometry.attributes.position.count).toBe(8 * 8 * 6);
});

test("too many vertices are refused before a step, and one that is not finite is named", async () => {
  const player = playScene({ duration: 86_400, rules: [ripple()] });
  expect(() => bake(player, { format: "glb", fps: 30 })).toThrow(
    /81 moving vertices.*40,000,000.*resolution/,
  );
  expect(player.stepCount).toBe(0);
  const mesh = new AnimatedSurface({ preset: "wave", resolution: 1 }).at(0);
  const failing = showing((step) => [
    { ...mesh, positions: mesh.positions.with(7, step < 3 ? 0 : NaN) },
  ]);
  await expect(bakeClip(failing)).rejects.toThrow(
    'vertex 2 of "surface" is no longer finite at 0.300 s',
  );
});
