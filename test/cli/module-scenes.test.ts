import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gatherScene } from "../../src/scene/module/gather-scene.ts";
import { ModuleFiles } from "../../src/disk/module/module-files.ts";
import { ROOT } from "../package/helpers.ts";
import { workspace } from "./command.ts";

/** The built command, since a loader of TypeScript would stand between it and the module. */
const aplomb = (here, line) =>
  here.start(process.execPath, [join(ROOT, "dist/cli.js"), ...line.split(" ")]).ended;

const rowsOf = (bytes) =>
  String(bytes)
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","));

test("a module bakes and plots in a CommonJS folder with no Aplomb installed", async () => {
  const here = workspace({
    "package.json": '{ "type": "commonjs" }',
    "scene.js": `\uFEFFimport { vec3 } from "aplomb/math";\r
      export const duration = 1;\r
      export const cart = {
        state: { position: [0, 0, 0] },
        step: ({ position }, dt) => ({ position: vec3.addScaled(position, vec3.X, 3 * dt) }),
      };`,
  });
  const lines = ["bake scene.js -o out.csv --fps 1", "plot scene.js -o out.svg"];
  for (const { status, stderr } of await Promise.all(lines.map((line) => aplomb(here, line)))) {
    expect([status, stderr]).toEqual([0, ""]);
  }
  expect(rowsOf(here.read("out.csv")).map(([, name, x]) => [name, +x])).toEqual([
    ["cart", 0],
    ["cart", expect.closeTo(3, 12)],
  ]);
  expect(String(here.read("out.svg"))).toContain("<svg");
});

test("the example's fireflies keep near their lantern", async () => {
  const here = workspace();
  const args = ["bake", join(ROOT, "examples/fireflies.js"), "-o", "out.csv", "--fps", "1"];
  await here.start(process.execPath, [join(ROOT, "dist/cli.js"), ...args]).ended;
  const [lantern, ...flies] = rowsOf(here.read("out.csv")).filter(([time]) => time === "8");
  expect([lantern[1], flies.length]).toEqual(["lantern", 24]);
  for (const fly of flies) {
    expect(Math.hypot(...[2, 3, 4].map((i) => fly[i] - lantern[i]))).toBeLessThan(2);
  }
});

test.each([
  [
    'import { push } from "./push.mjs";\nexport default { state: { y: 0 }, step: (s) => push(s) };',
    /^push\.mjs:2:\d+ {2}rules\[0\]\.step: at 0 s, it threw TypeError: .*'speed'\)\n$/,
  ],
  [
    "export default {\n  state: { y: 0 },\n  step: (s, dt) => ({ y: s.speed * dt }),\n};",
    /^scene\.mjs:3:3 {2}rules\[0\]\.step: at 0\.0167 s, state\.y is NaN\.\n$/,
  ],
  ["export default {\n  state: 0\n  step() {} };", /^scene\.mjs:3:3 {2}.*SyntaxError.*\n$/],
  ['\nimport "./gone.js";', /^scene\.mjs:2:1 {2}.*Cannot find module .*gone\.js.*\n$/],
])("a fault in a module exits 2, with its line: %s", async (text, message) => {
  const push = "export function push(state) {\n  state.v.speed++;\n}";
  const here = workspace({ "scene.mjs": text, "push.mjs": push, "out.csv": "old" });
  const { status, stderr } = await aplomb(here, "bake scene.mjs -o out.csv");
  expect(stderr).toMatch(message);
  expect([status, String(here.read("out.csv"))]).toEqual([2, "old"]);
});

test("an entry is found through names, calls and renamed exports", () => {
  const text = `const ball = {
shape: { radius: -1 } };
const lift = defineRule({
step() {} });
export default { bodies: [ball, ...more,
ball] };
export { lift as up };`;
  const file = workspace().path("scene.js");
  writeFileSync(file, text);
  const placeOf = (...path) => new ModuleFiles(file, text).placeOf(path).slice(file.length);
  expect(placeOf("default", "bodies", 0, "shape", "radius")).toBe(":2:10");
  expect(placeOf("up", "step")).toBe(":4:1");
  expect(placeOf("default", "bodies", 2, "shape")).toBe(":5:18");
});

test("exports make a scene in each way that the manual lists", () => {
  const step = () => {};
  const [a, b] = [0, 1].map((y) => ({ state: { y }, step }));
  const sceneOf = (exports) => gatherScene(exports)?.definition;
  expect(sceneOf({ default: a, rate: 24, SPEED: 3 })).toEqual({ rate: 24, rules: [a] });
  expect(sceneOf({ default: [a, b] })).toEqual({ rules: [a, b] });
  expect(sceneOf({ default: { duration: 2, rules: [a] }, a, b })).toEqual({
    duration: 2,
    rules: [
      { ...a, name: "a" },
      { ...b, name: "b" },
    ],
  });
  expect(gatherScene({ default: [a], b }).originOf(["rules", 1, "step"])).toEqual(["b", "step"]);
  expect(sceneOf({ default: step, SPEED: 3 })).toBeUndefined();
});
