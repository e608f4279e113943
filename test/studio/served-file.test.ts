import { readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serveStudio } from "../../src/cli/studio/server.ts";
import { ball, sceneText, workspace } from "../cli/command.ts";
import { ROOT } from "../package/helpers.ts";
import { PATIENTLY, useStudio } from "./harness.ts";

const open = useStudio();

/** Opens the first of `files` as `aplomb studio` does. */
async function openServed(files) {
  const { path } = workspace(files);
  const file = path(Object.keys(files)[0]);
  const server = await serveStudio({ studio: join(ROOT, "dist/studio"), file, port: 0 });
  onTestFinished(server.close);
  const page = await open(server.url, { reducedMotion: "reduce", draws: false });
  function save(name, text) {
    writeFileSync(path("draft"), text);
    renameSync(path("draft"), path(name));
  }
  const shows = (name) => page.getByRole("option", { name, exact: true }).waitFor();
  const says = (text) => page.getByRole("alert").filter({ hasText: text }).first().waitFor();
  return { page, path, save, shows, says };
}

const TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const sail = { name: "sail", type: "static", shape: { type: "model", file: "./sail.obj" } };

test("a scene starts with its error, and then reloads in place", async () => {
  const { page, path, save, shows, says } = await openServed({ "scene.json": '{ "bodys": [] }' });
  await says("scene.json:1:3");
  save("scene.json", sceneText());
  await shows("ball");
  await page.getByRole("slider", { name: "Frame", exact: true }).fill("30");

  save("scene.json", sceneText({ bodies: [ball, sail] }));
  await says("sail.obj");
  save("sail.obj", TRIANGLE);
  await shows("sail");
  expect(await page.getByTestId("frame").textContent()).toBe("30");
  await expect.poll(() => page.getByRole("alert").count(), PATIENTLY).toBe(0);

  rmSync(path("scene.json"));
  await says("no such file");
  await shows("sail");
});

test("a module scene reloads when a file that it imports changes", async () => {
  const { save, shows } = await openServed({
    "scene.mjs": `import { vec3 } from "aplomb/math"; import { name } from "./name.js";
      export const bodies = [{ ...${JSON.stringify(ball)}, name, velocity: vec3.Y }, ${JSON.stringify(sail)}];`,
    "name.js": 'export const name = "first";',
    "sail.obj": TRIANGLE,
  });
  await shows("first");
  save("name.js", 'export const name = "second";');
  await shows("second");
});

test("a clip opens on the character page", async () => {
  const bvh = readFileSync(join(ROOT, "examples/characters/floaty-jump.bvh"));
  const { page, save, says } = await openServed({ "leap.bvh": bvh });
  await page.getByRole("heading", { name: "leap.bvh" }).waitFor();
  save("leap.bvh", "HIERARCHY\nROOT");
  await says("leap.bvh");
});
