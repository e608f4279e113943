import { spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { meshOf } from "../../src/clip/meshes/mesh-of.ts";
import { bake, playScene } from "../../src/scene/index.ts";
import { workspace } from "../cli/command.ts";
import { framesOf, playExample } from "./example-scenes.ts";
import { distance, dot, place } from "./geometry.ts";

const SCRIPT = fileURLToPath(new URL("blender-poses.py", import.meta.url));
const hasBlender = spawnSync("blender", ["--version"]).status === 0;

const zUp = ([x, y, z]) => [x, -z, y];
const apply = (matrix, point) => matrix.slice(0, 3).map((row) => dot(row, [...point, 1]));

const comingsAndGoings = {
  duration: 2,
  bodies: [
    { name: "ground", type: "static", shape: { type: "plane" } },
    {
      name: "beam",
      shape: { type: "box", size: [4, 0.2, 0.4] },
      position: [0, 4, 0],
      angularVelocity: [1, 2, 7],
    },
    { name: "leaver", shape: { type: "capsule", radius: 0.2, height: 1 }, position: [5, 1, 0] },
  ],
  timeline: [
    {
      time: 0.3,
      type: "add",
      body: { name: "comer", shape: { type: "sphere", radius: 0.3 }, position: [-5, 2, 1] },
    },
    { time: 1.1, type: "remove", body: "leaver" },
  ],
};

test.for([
  ["the dominoes", "glb", 15, () => playExample("dominoes.json")],
  ["squashed bodies", "glb", 3, () => playExample("squashy.json")],
  ["bodies that spin, come and go", "gltf", 1, () => playScene(comingsAndGoings)],
])("Blender plays %s from a .%s within 2 mm", async ([, format, stride, play], { skip }) => {
  skip(!hasBlender, "needs Blender on the PATH");
  const here = workspace();
  await writeFile(here.path(`bake.${format}`), bake(await play(), { format }));
  const player = await play();
  const frames = [...framesOf(player, stride)];
  const steps = JSON.stringify(frames.map(({ step }) => step));
  const { status, stdout, stderr } = await here.start("blender", [
    ...["--background", "--factory-startup", "--python-exit-code", "1", "--python", SCRIPT, "--"],
    ...[here.path(`bake.${format}`), here.path("poses.json"), String(player.rate), steps],
  ]).ended;
  expect(status, stdout + stderr).toBe(0);

  const imported = JSON.parse(here.read("poses.json"));
  frames.forEach(({ poses }, index) => {
    const matrices = imported[index];
    const isShown = (name) => Math.hypot(...matrices[name][0].slice(0, 3)) > 1e-5;
    const drawnBy = (name) => (poses.get(name).inner ? `${name} (1)` : name);
    const names = new Set([...poses.keys()].flatMap((name) => [name, drawnBy(name)]));
    expect(Object.keys(matrices).filter(isShown).sort()).toEqual([...names].sort());
    const errors = [...poses].flatMap(([name, pose]) =>
      [[0, 0, 0], meshOf(pose.shape).positions.slice(0, 3)].map((point) =>
        distance(
          apply(matrices[drawnBy(name)], zUp(point)),
          zUp(place(pose, place({ rotation: pose.inner }, point))),
        ),
      ),
    );
    expect(Math.max(...errors)).toBeLessThan(0.002);
  });
});
