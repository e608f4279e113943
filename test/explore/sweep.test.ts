import { cpSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { sweep } from "../../src/explore/index.ts";
import { encodeTable } from "../../src/explore/sweep/table.ts";
import { bake, parseScene, playScene } from "../../src/scene/index.ts";
import { bytesOf } from "../bake/scripted.ts";
import { ball, sceneText, workspace } from "../cli/command.ts";
import { blocksIn, pages } from "../docs/pages.ts";
import { ROOT } from "../package/helpers.ts";

const manual = pages.find(({ file }) => file === "docs/sweeps.md");
const height = { height: { type: "y" } };

/** A folder that also takes the journals of sweeps that write no table. */
function homeWith(files) {
  const here = workspace(files);
  onTestFinished(vi.unstubAllEnvs);
  vi.stubEnv("XDG_CACHE_HOME", here.path("cache"));
  return here;
}

test("the manual's crate slides v²/2μg in every row of the printed table", async () => {
  const here = homeWith({ "crate.json": blocksIn(manual, "json")[0].code });
  const { status, stdout } = await here.aplomb("sweep", "crate.json", "--workers", "1");
  const [header, ...rows] = stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split(/ {2,}/));
  expect(header).toEqual(["run", "crate.velocity.x", "crate.friction", "slid", "stops"]);
  expect([status, rows.length]).toEqual([0, 8]);
  for (const [, speed, friction, slid] of rows) {
    const truth = (speed * speed) / (2 * Math.sqrt(friction * 0.5) * 9.81);
    expect(Math.abs(slid / truth - 1)).toBeLessThan(0.02);
  }
});

test("the manual's wall falls in another way in each run", async () => {
  const here = workspace();
  cpSync(`${ROOT}/examples/wall.json`, here.path("examples/wall.json"));
  const [, , ...words] = blocksIn(manual, "sh")[0].code.split("\n")[0].split(" ");
  const { stdout } = await here.aplomb(...words, "--runs", "2", "--workers", "1");
  expect(stdout).toBe("Wrote wall.csv: 2 runs, and 2 bakes.\n");
  expect(here.read("walls/wall_1.glb").equals(here.read("walls/wall_2.glb"))).toBe(false);
});

test("a run that fails fails alone, and the others' bakes are those of their scenes", async () => {
  const here = workspace({ "a.json": sceneText() });
  const line = "sweep a.json --vary ball.shape.radius=1,-1,2 --measure ball.vy@0.5 --workers 1";
  const files = "-o a.csv --bake out/a.glb --fps 24";
  const { status, stderr } = await here.aplomb(...`${line} ${files}`.split(" "));
  expect(String(here.read("a.csv")).split("\n")).toEqual([
    "run,ball.shape.radius,ball.vy@0.5,bake,error",
    expect.stringMatching(/^1,1,-4\.90[45]\d*,out\/a_1\.glb,$/),
    expect.stringMatching(/^2,-1,,,"a\.json:\d+:\d+ {2}bodies\[0\]\.shape\.radius: must be/),
    expect.stringMatching(/^3,2,-4\.90[45]\d*,out\/a_3\.glb,$/),
    "",
  ]);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/Run 2: .*\n1 of 3 runs failed/)]);
  const third = sceneText({ bodies: [{ ...ball, shape: { type: "sphere", radius: 2 } }] });
  const alone = bake(playScene(parseScene(third)), { format: "glb", fps: 24 });
  expect(here.read("out/a_3.glb").equals(await bytesOf(alone))).toBe(true);
});

test("an interrupted sweep resumes with the same table, and starts afresh if the scene changed", async () => {
  const here = homeWith({ "a.json": sceneText({ duration: 0.1 }) });
  const vary = { "ball.velocity.y": { min: 0, max: 5 } };
  let latest;
  async function run({ stopAt = Infinity } = {}) {
    const stop = new AbortController();
    const onProgress = (progress) => (latest = progress).done >= stopAt && stop.abort("enough");
    const options = { vary, measures: height, runs: 12, workers: 1, bake: here.path("out/a.csv") };
    return sweep(here.path("a.json"), { ...options, onProgress, signal: stop.signal });
  }
  await expect(run({ stopAt: 6 })).rejects.toBe("enough");
  const baked = readdirSync(here.path("out")).map((name) => here.path(`out/${name}`));
  const before = baked.map((file) => statSync(file).ino);
  const resumed = await run();
  expect(latest).toMatchObject({ done: 12, resumed: baked.length, failed: 0 });
  expect(baked.length).toBeGreaterThanOrEqual(6);
  expect(baked.map((file) => statSync(file).ino)).toEqual(before);
  expect(readdirSync(here.path("cache/aplomb"))).toEqual([]);
  for (const [index, { run, values, measures }] of resumed.entries()) {
    expect(run).toBe(index + 1);
    expect(measures.height).toBeCloseTo(9 + values["ball.velocity.y"] * 0.1 - 9.81 / 200, 2);
  }
  await expect(run({ stopAt: 2 })).rejects.toBe("enough");
  writeFileSync(here.path("a.json"), sceneText({ duration: 0.2 }));
  await run();
  expect(latest.resumed).toBe(0);
});

test("a module keeps no state from run to run, and a queue refuses it", async () => {
  const here = homeWith({
    "a.js": `let steps = 0;
      export const duration = 1;
      export const ball = { state: { x: 0 }, step: () => ({ x: ++steps }), pose: ({ x }) => ({ position: [x, 0, 0] }) };`,
  });
  const options = { vary: { rate: [10, 20] }, measures: { x: { type: "x", of: "ball" } } };
  const rows = await sweep(here.path("a.js"), { ...options, workers: 1 });
  expect(rows.map(({ measures, error }) => error ?? measures.x)).toEqual([10, 20]);
  await expect(sweep(here.path("a.js"), { ...options, queue: "redis://" })).rejects.toThrow(
    /a\.js {2}a queue carries data, never code/,
  );
});

test("users' text stays text in every kind of table", async () => {
  const name = "=1+1\u001b[2J";
  const rows = [
    { run: 1, values: { [name]: "@x,y" }, measures: { n: -1 }, written: [], warnings: [] },
  ];
  const textOf = async (format) => strFromU8(await encodeTable(rows, format));
  expect(await textOf("csv")).toBe(`run,'${name},n,error\n1,"'@x,y",-1,\n`);
  expect(await textOf("txt")).toBe("run  =1+1\\u001b[2J  n\n1    @x,y           -1\n");
  expect(JSON.parse(await textOf("json"))).toEqual(rows);
  const parts = Object.values(unzipSync(await encodeTable(rows, "xlsx"))).map((part) =>
    strFromU8(part),
  );
  expect(parts.join()).toMatch(/<t[^>]*>=1\+1/);
  expect(parts.join()).not.toMatch(/<f>/);
});

test("a workbook, be it a table or a bake, has the same bytes whenever it is made", async () => {
  const rows = [{ run: 1, values: {}, measures: {}, written: [], warnings: [] }];
  const baked = () => bake(playScene({ duration: 0, bodies: [ball] }), { format: "xlsx" });
  const both = async () => [await encodeTable(rows, "xlsx"), await bytesOf(baked())];
  const today = await both();
  onTestFinished(vi.useRealTimers);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 1e9 });
  expect(await both()).toEqual(today);
});

test("what could not be written, or would replace the scene, is refused before any run", async () => {
  const here = workspace({ "a.json": sceneText() });
  const refusal = (options) =>
    expect(
      sweep(here.path("a.json"), {
        vary: { rate: [30] },
        onProgress: expect.unreachable,
        ...options,
      }),
    ).rejects;
  await refusal({ output: here.path("a.json") }).toThrow(/the scene needs this file/);
  await refusal({ output: here.path("none/a.csv") }).toThrow(/there is no folder/);
  await refusal({ bake: here.path("a.json/a.glb") }).toThrow(/this is a file/);
  await refusal({ fps: 24 }).toThrow(/^fps: it is for the bakes/);
  await refusal({ runs: 5 }).toThrow(/^runs: .* more runs would only repeat/);
  await refusal({ measures: { run: { type: "x" } } }).toThrow(/already has a column "run"/);
  expect(here.list()).toEqual(["a.json"]);
});
