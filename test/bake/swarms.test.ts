import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { PLYLoader } from "three/addons/loaders/PLYLoader.js";
import { expect, test } from "vitest";
import { bake, bakeCost, bakePoints, playScene } from "../../src/scene/index.ts";
import { SPHERES } from "../../src/schema/swarm-drawing.ts";
import { workspace } from "../cli/command.ts";
import { openGlb } from "./gltf-file.ts";
import { bytesOf, CUBE } from "./scripted.ts";
import { fountain } from "./scripted-swarm.ts";

const CUBES = { ...SPHERES, shape: CUBE };
const gap = (a, b) => Math.hypot(...a.map((value, k) => value - b[k]));

async function itemNodes(options) {
  const file = await openGlb(await bytesOf(bake(fountain(options), { format: "glb" })));
  const nodes = file.node("spray").listChildren();
  const seenAt = (time) =>
    nodes
      .map((node) => ({ node, ...file.pose(node.getName(), time) }))
      .filter(({ scale }) => scale[0] > 1.1e-6);
  return { nodes, seenAt };
}

test("on every frame a glTF shows each living item, and nothing else", async () => {
  const { nodes, seenAt } = await itemNodes({ drawing: CUBES });
  // 60 lives, of which 20 overlap, and a node of each colour waiting between two.
  expect(nodes.length).toBeLessThanOrEqual(24);
  for (let frame = 0; frame <= 180; frame++) {
    const [seen, alive] = [seenAt(frame / 60), fountain().aliveAt(frame / 60)];
    expect(seen.length).toBe(alive.length);
    for (const { position, size, spin, id } of alive) {
      const { node, scale, rotation } = seen.find((each) => gap(each.position, position) < 5e-4);
      const agreement = rotation[1] * Math.sin(spin / 2) + rotation[3] * Math.cos(spin / 2);
      const angle = 2 * Math.acos(Math.min(1, Math.abs(agreement) / Math.hypot(...rotation)));
      expect(0.867 * (Math.abs(scale[0] - size) + angle * size)).toBeLessThan(5e-4);
      const material = node.getMesh().listPrimitives()[0].getMaterial();
      const light = id % 2 ? [1, 0, 0, 1] : [0, 0.2159, 1, 1];
      expect(gap(material.getBaseColorFactor(), light)).toBeLessThan(1e-3);
    }
  }
});

test("between frames, no node is seen on its way to its next life", async () => {
  const { seenAt } = await itemNodes();
  for (let frame = 60; frame < 180; frame++) {
    const before = new Map(seenAt(frame / 60).map(({ node, position }) => [node, position]));
    for (const { node, position } of seenAt((frame + 0.9) / 60)) {
      expect(gap(position, before.get(node))).toBeLessThan(5.1 / 60);
    }
  }
});

test("a CSV has a row for each living item, named by its id", async () => {
  const bytes = await bytesOf(bake(fountain(), { format: "csv", fps: 2 }));
  const rows = new TextDecoder()
    .decode(bytes)
    .split("\n")
    .map((row) => row.split(","));
  const found = rows.filter(([time]) => time === "1.5");
  const alive = fountain().aliveAt(1.5);
  expect(found.map((row) => row[1])).toEqual(alive.map(({ id }) => `spray#${id}`));
  expect(gap(found[3].slice(2, 5), alive[3].position)).toBeLessThan(1e-6);
  expect(Number(found[3][9])).toBeCloseTo(alive[3].size, 6);
});

test("three.js reads a point cache, whatever the swarm is called", async () => {
  const files = [];
  for await (const file of bakePoints(fountain({ name: "é\nx" }), { fps: 2 })) files.push(file);
  const loader = new PLYLoader();
  loader.setCustomPropertyNameMapping({
    velocity: ["vx", "vy", "vz"],
    ...Object.fromEntries(["id", "size", "age", "green"].map((name) => [name, [name]])),
  });
  const { attributes } = loader.parse(files[3].slice().buffer);
  const alive = fountain().aliveAt(1.5);
  expect(files.length).toBe(7);
  expect(new TextDecoder().decode(files[0])).toMatch(/swarm 0 "\\u00e9\\nx"\nelement vertex 0\n/);
  for (const name of ["position", "velocity", "id", "size", "age"]) {
    expect([...attributes[name].array]).toEqual(
      alive.flatMap((item) => item[name]).map(Math.fround),
    );
  }
  expect([...attributes.green.array]).toEqual(alive.map(({ color }) => color[1]));
});

test.each([
  ["glb", {}],
  ["glb", { fps: 24 }],
  ["glb", { tolerance: 0.03 }],
  ["glb", {}, CUBES],
  ["gltf", {}],
  ["fbx", {}],
  ["fbx", {}, CUBES],
  ["csv", {}],
  ["xlsx", {}],
  ["ply", {}],
])(
  "the cost of a .%s with %o is known within a factor of two",
  async (format, options, drawing) => {
    const spray = fountain({ births: 40, drawing });
    const { bytes } = bakeCost(spray, { ...options, format });
    expect(spray.stepCount).toBe(0);
    const chunks = format === "ply" ? bakePoints(spray) : bake(spray, { ...options, format });
    const ratio = bytes / (await bytesOf(chunks)).length;
    expect(ratio).toBeGreaterThan(0.5);
    expect(ratio).toBeLessThan(2);
  },
);

test("the cost of a particle system follows from its births and lives", async () => {
  const particles = [{ birthRate: 50, life: [0.5, 1], speed: 4, spread: 0.3, capacity: 50_000 }];
  const player = playScene({ duration: 2, particles });
  const { bytes } = bakeCost(player, { format: "glb" });
  const { length } = await bytesOf(bake(player, { format: "glb" }));
  expect(Math.abs(Math.log2(bytes / length))).toBeLessThan(1);
});

test("too many items for nodes or rows are refused at once, and offered a point cache", async () => {
  const crowd = fountain({ births: 30_000 });
  for (const format of ["glb", "fbx", "xlsx"]) {
    expect(() => bake(crowd, { format })).toThrow(/limit is .*point cache/);
  }
  expect(() => bakeCost(crowd, { format: "glb" })).toThrow("30,000 items at once");
  expect(bakeCost(crowd, { format: "ply" }).files).toBe(181);
  expect(crowd.stepCount).toBe(0);

  crowd.frame(1).swarms[0].expectedCount = () => 1;
  await expect(
    bytesOf(bake(Object.assign(crowd, { step: () => (crowd.stepCount = 60) }), { format: "glb" })),
  ).rejects.toThrow("point cache");
  expect(() => bakePoints(playScene({}))).toThrow("this scene has none");
});

test("Blender shows each item from its first frame to its last", async ({ skip }) => {
  skip(spawnSync("blender", ["--version"]).status !== 0, "needs Blender on the PATH");
  const here = workspace();
  const spray = () => fountain({ births: 7, duration: 2 });
  for (const format of ["glb", "fbx"])
    await writeFile(here.path(`a.${format}`), bake(spray(), { format }));
  const script = join(import.meta.dirname, "blender-swarm.py");
  const { status, stdout, stderr } = await here.start("blender", [
    ...["--background", "--factory-startup", "--python-exit-code", "1", "--python", script, "--"],
    ...[here.path("shown.json"), "121", here.path("a.glb"), here.path("a.fbx")],
  ]).ended;
  expect(status, stdout + stderr).toBe(0);
  const frames = JSON.parse(here.read("shown.json")).flat();
  expect(frames.length).toBe(2 * 121);
  frames.forEach((places, i) => {
    const alive = spray().aliveAt((i % 121) / 60);
    expect(places.length).toBe(alive.length);
    for (const {
      position: [x, y, z],
    } of alive) {
      expect(Math.min(...places.map((place) => gap(place, [x, -z, y])))).toBeLessThan(0.001);
    }
  });
});
