import { spawnSync } from "node:child_process";
import { chmodSync, lstatSync, statSync, symlinkSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { expect, test, vi } from "vitest";
import { bake, parseScene, playScene } from "../../src/scene/index.ts";
import { expectValid } from "../bake/gltf-file.ts";
import { bytesOf } from "../bake/scripted.ts";
import { APLOMB, ball, sceneText, workspace } from "./command.ts";

const hasPosixFiles = process.platform !== "win32";

test("a dropped ball's table follows ½gt² at the scene's rate", async () => {
  const here = workspace({ "drop.json": sceneText({ rate: 50 }) });
  expect(await here.aplomb("bake", "drop.json", "-o", "drop.csv")).toMatchObject({
    status: 0,
    stdout: "Wrote drop.csv: 51 frames.\n",
    stderr: "",
  });
  const rows = parse(here.read("drop.csv"), { columns: true, cast: true });
  expect(rows).toHaveLength(51);
  for (const { time, y } of rows) expect(y).toBeCloseTo(9 - (9.81 * time * time) / 2, 3);
  expect(here.list()).toEqual(["drop.csv", "drop.json"]);
});

test.each([
  ["OUT.GLB", "glb"],
  ["out.glTF", "gltf"],
])("%s, with every flag, is what a program gets", async (output, format) => {
  const here = workspace({ "drop.json": sceneText() });
  const flags = ["--fps", "24", "--duration", "2", "--tolerance", "0.05"];
  expect((await here.aplomb("bake", "drop.json", "-o", output, ...flags)).status).toBe(0);
  const options = { format, fps: 24, duration: 2, tolerance: 0.05 };
  const expected = await bytesOf(bake(playScene(parseScene(sceneText())), options));
  expect(here.read(output).equals(expected)).toBe(true);
  await expectValid(expected);
});

test.each(["utf8", "utf16le"])("a scene in %s with a byte-order mark is read", async (encoding) => {
  const text = sceneText({ bodies: [{ ...ball, name: "bälle" }] }).replaceAll("\n", "\r\n");
  const here = workspace({ "drop.json": Buffer.from(`\ufeff${text}`, encoding) });
  await here.aplomb("bake", "drop.json", "-o", "drop.csv");
  expect(here.read("drop.csv").toString()).toContain("\n0,bälle,0,9,0,");
});

test.runIf(hasPosixFiles)("an output keeps its link and its permissions", async () => {
  const here = workspace({ "drop.json": sceneText(), "real.csv": "old" });
  chmodSync(here.path("real.csv"), 0o640);
  symlinkSync("real.csv", here.path("link.csv"));
  await here.aplomb("bake", "drop.json", "-o", "link.csv");
  expect(lstatSync(here.path("link.csv")).isSymbolicLink()).toBe(true);
  expect(statSync(here.path("real.csv")).mode & 0o777).toBe(0o640);
  expect(here.read("real.csv").toString()).toMatch(/^time,name/);
});

test.runIf(hasPosixFiles).each([
  ["SIGINT", "out.csv"],
  ["SIGINT", "out.glb"],
  ["SIGTERM", "out.glb"],
])("%s leaves the old %s, and nothing else", async (signal, output) => {
  const long = sceneText({ duration: 50_000, rate: 10_000 });
  const here = workspace({ "long.json": long, [output]: "old" });
  const args = ["bake", "long.json", "-o", output, "--fps", "60"];
  const { child, ended } = here.start(process.execPath, [...APLOMB, ...args]);
  await vi.waitUntil(() => here.list().length === 3, { timeout: 60_000 });
  child.kill(signal);
  const onlyTheCost = expect.stringMatching(/^out\.\w+ will take .*\.\n$/);
  expect(await ended).toMatchObject({ signal, stderr: onlyTheCost });
  expect(here.list()).toEqual(["long.json", output]);
  expect(here.read(output).toString()).toBe("old");
});

test.runIf(hasPosixFiles)(
  "Ctrl-C stops a step that never returns, and leaves nothing",
  async () => {
    const endless = `import { writeFileSync } from "node:fs";
    export default { state: { y: 0 }, step() { writeFileSync("stuck", ""); for (;;); } };`;
    const here = workspace({ "endless.mjs": endless, "out.csv": "old" });
    const args = ["bake", "endless.mjs", "-o", "out.csv"];
    const { child, ended } = here.start(process.execPath, [...APLOMB, ...args]);
    await vi.waitUntil(() => here.list().includes("stuck"), { timeout: 60_000 });
    child.kill("SIGINT");
    expect(await ended).toMatchObject({ signal: "SIGINT" });
    expect(here.list()).toEqual(["endless.mjs", "out.csv", "stuck"]);
    expect(here.read("out.csv").toString()).toBe("old");
  },
);

test("a frame rate may be a fraction", async () => {
  const here = workspace({ "drop.json": sceneText() });
  await here.aplomb("bake", "drop.json", "-o", "out.csv", "--fps", "24000/1001");
  expect(parseFloat(here.read("out.csv").toString().split("\n")[2])).toBeCloseTo(1001 / 24000, 12);
});

test.runIf(hasPosixFiles)("a write that fails half-way leaves the old file", async () => {
  const here = workspace({ "drop.json": sceneText({ duration: 1000 }), "out.csv": "old" });
  const limited = ["-c", 'ulimit -f 2000; exec "$@"', "sh", process.execPath, ...APLOMB];
  const { ended } = here.start("sh", [...limited, "bake", "drop.json", "-o", "out.csv"]);
  expect(await ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/file too large/) });
  expect(here.list()).toEqual(["drop.json", "out.csv"]);
  expect(here.read("out.csv").toString()).toBe("old");
});

test("a terminal gets a progress bar", async ({ skip }) => {
  const { stdout: version } = spawnSync("script", ["--version"], { encoding: "utf8" });
  skip(!version?.includes("util-linux"), "needs script, from util-linux, for a terminal");
  const here = workspace({ "drop.json": sceneText() });
  const words = [process.execPath, ...APLOMB].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const line = `stty cols 80; ${words.join(" ")} bake drop.json -o drop.glb`;
  const { stdout } = await here.start("script", ["-qec", line, "typescript"]).ended;
  expect(stdout).toMatch(/░+ \d+% {2}frame 1 of 61.*Wrote drop\.glb/s);
});

test.each(["--help", "bake --help", "--version"])("aplomb %s succeeds", async (line) => {
  const { status, stdout } = await workspace().aplomb(...line.split(" "));
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^(Usage: aplomb|\d+\.\d+\.\d+)/)]);
});
