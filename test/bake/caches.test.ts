import { mkdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bake, bakeCaches, bakeClip, bakeCost, playScene } from "../../src/scene/index.ts";
import { sceneText, workspace } from "../cli/command.ts";
import { cornersOf, furthest, morphed, ripple, showing } from "../surfaces/helpers.ts";
import { openGlb } from "./gltf-file.ts";
import { readPc2 } from "./pc2-file.ts";
import { bytesOf } from "./scripted.ts";

const FAN = [0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5];

/** A fan of triangles whose listed corners each tear off on a step, and then drift away. */
function tearing(tears, name = "rag") {
  const descriptions = new Map();
  const cornerAt = (corner, step) => {
    const loose = Math.max(0, step - (tears.find(([at]) => at === corner)?.[1] ?? Infinity));
    return [FAN[corner], Math.sin(FAN[corner] + step / 3), 0.01 * (corner + 1) * loose];
  };
  function meshAt(step) {
    const done = tears.filter(([, when]) => when <= step);
    const indices = Uint32Array.from(FAN);
    done.forEach(([corner], i) => (indices[corner] = 6 + i));
    if (!descriptions.has(done.length))
      descriptions.set(done.length, { name, look: { color: "#ff0000" }, indices, moves: true });
    const positions = new Float32Array(3 * (6 + done.length));
    indices.forEach((vertex, corner) => positions.set(cornerAt(corner, step), 3 * vertex));
    const normals = positions.map((_, i) => Number(i % 3 === 2));
    return { description: descriptions.get(done.length), positions, normals };
  }
  return { meshAt, cornersAt: (step) => FAN.flatMap((_, corner) => cornerAt(corner, step)) };
}

test("a mesh that tears is one node on its final triangles, in a morph and in a cache", async () => {
  const tear = fc.tuple(fc.nat(11), fc.integer({ min: 1, max: 10 }));
  const tearLists = fc.uniqueArray(tear, { selector: ([corner]) => corner, minLength: 1 });
  const check = async (tears, fps) => {
    const { meshAt, cornersAt } = tearing(tears);
    const play = () => showing((step) => [meshAt(step)]);
    const { nodes } = await bakeClip(play(), { fps, tolerance: 1e-5 });
    expect(nodes.map(({ name, presence }) => [name, presence])).toEqual([["rag", undefined]]);
    const { indices } = nodes[0].mesh.surface;
    expect(indices).toEqual(meshAt(10).description.indices);

    const [cache, scene] = await bakeCaches(play(), { fps });
    const frames = readPc2(await bytesOf(cache.chunks));
    const [primitive] = (await openGlb(await bytesOf(scene.chunks)))
      .node("rag")
      .getMesh()
      .listPrimitives();
    expect(frames).toHaveLength(fps + 1);
    expect(frames[0]).toHaveLength(3 * new Set(indices).size);
    frames.forEach((frame, i) => {
      const truth = cornersAt((10 * i) / fps);
      expect(furthest(cornersOf(indices, morphed(nodes[0].mesh, i)), truth)).toBeLessThan(2e-5);
      const cached = cornersOf(primitive.getIndices().getArray(), frame);
      expect(furthest(cached, truth)).toBeLessThan(1e-6);
    });
  };
  await fc.assert(fc.asyncProperty(tearLists, fc.constantFrom(2, 10), check), {
    seed: 9,
    numRuns: 15,
  });
});

test("a cache holds a mesh's first shape before it comes, and its last after it goes", async () => {
  const { meshAt } = tearing([]);
  const [cache] = await bakeCaches(
    showing((step) => (step >= 3 && step < 7 ? [meshAt(step)] : [])),
  );
  expect(readPc2(await bytesOf(cache.chunks))).toEqual(
    [3, 3, 3, 3, 4, 5, 6, 6, 6, 6, 6].map((step) => meshAt(step).positions),
  );
});

test("each mesh's cache has a name of its own that stays in the folder", async () => {
  const meshes = ["a", "../b", "B", "b", "旗"].map((name) => tearing([], name));
  const files = await bakeCaches(showing((step) => meshes.map(({ meshAt }) => meshAt(step))));
  expect(files.map(({ ending }) => ending).join(" ")).toBe(
    ".pc2 ._b.pc2 .B.pc2 .b_2.pc2 .旗.pc2 .pc2.glb",
  );
});

test("the cost of caches is what they take", async () => {
  const play = () => playScene({ duration: 2, rules: [ripple(), ripple({ name: "lake" })] });
  const files = await Promise.all((await bakeCaches(play())).map(({ chunks }) => bytesOf(chunks)));
  const cost = bakeCost(play(), { format: "pc2" });
  expect(cost.files).toBe(files.length);
  expect(cost.bytes / files.reduce((sum, { length }) => sum + length, 0)).toBeCloseTo(1, 1);
});

test("a morph that misses its tolerance says so, and offers PC2", async () => {
  const warnings = [];
  const options = { format: "glb", maxTargets: 2, onWarning: (text) => warnings.push(text) };
  await bytesOf(bake(playScene({ duration: 1, rules: [ripple()] }), options));
  expect(warnings).toEqual([expect.stringMatching(/"pond" stray by up to .* Bake to \.pc2/)]);
});

test("the command writes the caches and their scene, all or none", async () => {
  const here = workspace({
    "two.json": sceneText({ rules: [ripple(), ripple({ name: "lake" })] }),
    "none.json": sceneText(),
    "shot.pc2": "older",
  });
  mkdirSync(here.path("shot.pc2.glb"));
  const [blocked, empty, done] = await Promise.all([
    here.aplomb("bake", "two.json", "-o", "shot.pc2"),
    here.aplomb("bake", "none.json", "-o", "shot.pc2"),
    here.aplomb("bake", "two.json", "-o", "good.PC2", "--fps", "24"),
  ]);
  expect([blocked.status, empty.status, done.status]).toEqual([2, 2, 0]);
  expect(blocked.stderr).toMatch(/shot\.pc2\.glb.*a folder/);
  expect(empty.stderr).toMatch(/deforming mesh, and this scene has none/);
  expect(done.stdout).toMatch(/good\.lake\.pc2: the vertices of "lake"/);
  expect(here.read("shot.pc2").toString()).toBe("older");
  expect(here.list().join(" ")).toBe(
    "good.PC2 good.lake.pc2 good.pc2.glb none.json shot.pc2 shot.pc2.glb two.json",
  );
  expect(readPc2(here.read("good.PC2"))).toHaveLength(25);
});
