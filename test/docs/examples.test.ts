import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bake, loadScene, playScene } from "../../src/scene/index.ts";
import { bytesOf } from "../bake/scripted.ts";
import { ROOT, run, typeCheck } from "../package/helpers.ts";
import { blocksIn, pages } from "./pages.ts";
import { fileOf, plainly, programs, projectWith } from "./programs.ts";

const forNode = programs.filter(({ inBrowser }) => !inBrowser);
const scenes = pages.flatMap((page) => blocksIn(page, "json", "jsonc"));

test("the docs have programs and scenes to check", () => {
  expect(programs.length).toBeGreaterThan(0);
  expect(scenes.length).toBeGreaterThan(0);
});

test("the TypeScript examples compile strictly", async () => {
  const options = {
    types: ["node"],
    typeRoots: [join(ROOT, "node_modules/@types")],
    skipLibCheck: true,
  };
  expect(await typeCheck(projectWith(...programs), options)).toBe("");
});

test.for(forNode)("the program at $place runs", async (program) => {
  const plain = plainly(program);
  await expect(run(projectWith(plain), process.execPath, fileOf(plain))).resolves.toBeTypeOf(
    "string",
  );
});

test.for(scenes)("the scene at $place bakes", async (scene) => {
  const loaded = await loadScene(scene.code, { file: join(ROOT, "scene.json"), read: readFile });
  const bytes = await bytesOf(bake(playScene(loaded), { format: "glb" }));
  expect(Buffer.from(bytes).toString("latin1", 0, 4)).toBe("glTF");
});
