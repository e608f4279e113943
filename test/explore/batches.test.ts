import { cpSync, existsSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { outputNamesOf } from "../../src/explore/batches/output-names.ts";
import { bakeFiles, checkFiles, fixFiles } from "../../src/explore/index.ts";
import { bake, parseScene, playScene } from "../../src/scene/index.ts";
import { bytesOf } from "../bake/scripted.ts";
import { APLOMB, ball, sceneText, workspace } from "../cli/command.ts";
import { blocksIn, pages } from "../docs/pages.ts";
import { jump, standing } from "../formats/reports/clips.ts";
import { ROOT } from "../package/helpers.ts";

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name)).isFile())
    .sort();

const lasting = (duration) => sceneText({ duration });

test("a folder is baked into a like one, in order, and a bad scene fails alone", async () => {
  const here = workspace({
    "in/shot10.JSON": lasting(0.5),
    "in/shot2.json": lasting(1),
    "in/shot2.jsonc": lasting(0.2),
    "in/act/bad.json": sceneText({ duration: -1 }),
    "in/act/long.json": lasting(80_000 * 6),
    "in/act/ok.json": lasting(0.1),
    "in/tool.js": "process.exit()",
    "in/out/old.json": "not a scene",
  });
  const line = "bake in -o in/out --format .CSV --fps 10 --workers 2".split(" ");
  const { status, stdout, stderr } = await here.aplomb(...line);
  expect(stdout.split("\n")).toEqual([
    "Wrote in/out/act/ok.csv: 2 frames.",
    "Wrote in/out/shot2.json.csv: 11 frames.",
    "Wrote in/out/shot2.jsonc.csv: 3 frames.",
    "Wrote in/out/shot10.csv: 6 frames.",
    "6 files: 4 baked, 2 failed.",
    "",
  ]);
  expect(stderr).toMatch(/in\/act\/bad\.json:2:\d+ {2}duration: .*\nin\/act\/long\.json:2:.*\n$/);
  expect([status, filesIn(here.path("in/out")).length]).toEqual([2, 5]);
  const alone = bake(playScene(parseScene(lasting(1))), { format: "csv", fps: 10 });
  expect(here.read("in/out/shot2.json.csv")).toEqual(Buffer.from(await bytesOf(alone)));
});

test("no two outputs share a name on any disk, and none takes another input's", () => {
  const name = fc
    .tuple(
      fc.constantFrom("a", "A", "a_2", "a.bvh", "\u00e9", "e\u0301", "a.glb/a"),
      fc.constantFrom(".bvh", ".BVH", ".fbx", ".glb"),
    )
    .map((parts) => `/none/in/${parts.join("")}`);
  const fold = (path) => path.normalize().toLowerCase();
  const output = fc.constantFrom("/none/out", "/none/in");
  const property = fc.property(fc.uniqueArray(name, { minLength: 1 }), output, (files, output) => {
    const found = files.map((file) => ({ file, real: file }));
    const names = outputNamesOf(found, { paths: ["/none/in/a"], output, endingOf: () => ".glb" });
    const fresh = names
      .filter(({ isInPlace }) => !isInPlace)
      .map(({ stem }) => fold(`${stem}.glb`));
    expect(new Set(fresh).size).toBe(fresh.length);
    expect(files.filter((file) => fresh.includes(fold(file)))).toEqual([]);
    expect(fresh.filter((path) => fresh.some((other) => other.startsWith(`${path}/`)))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a module that exits, throws or never returns fails alone", async () => {
  const here = workspace({
    "exit.js": "process.exit(3)",
    "late.js": "setTimeout(() => { throw new Error('late') }); await new Promise(() => {})",
    "loop.js": "for (;;);",
    "ok.js": `export default ${lasting(0.1)}`,
  });
  const options = { output: here.path("out"), workers: 2 };
  const results = await bakeFiles(["exit.js", "late.js", "ok.js"].map(here.path), options);
  expect(results).toMatchObject([
    { error: expect.stringMatching(/exit\.js {2}it stopped its thread .*3/) },
    { error: expect.stringMatching(/late\.js {2}.*late/) },
    { written: [here.path("out/ok.glb")] },
  ]);
  const [{ error }] = await bakeFiles(here.path("loop.js"), { ...options, timeout: 0.2 });
  expect(error).toMatch(/loop\.js {2}it was stopped after 0\.2 s/);
});

test("a killed batch resumes, and redoes only what was changed or unfinished", async () => {
  const shape = { type: "model", file: "rock.obj" };
  const rock = (size) =>
    `v 0 0 0\nv ${size} 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4`;
  const here = workspace({
    ...Object.fromEntries(["kept", "edited", "spoilt"].map((name) => [`${name}.json`, lasting(1)])),
    "model.json": sceneText({ bodies: [{ ...ball, shape }] }),
    "rock.obj": rock(1),
    "last.js": "for (;;);",
  });
  const scenes = ["kept.json", "edited.json", "model.json", "spoilt.json", "last.js"];
  const line = ["bake", ...scenes, "-o", "out", "--workers", "1"];
  const outputs = ["kept", "edited", "model", "spoilt"].map((name) => here.path(`out/${name}.glb`));
  const { child, ended } = here.start(process.execPath, [...APLOMB, ...line]);
  await vi.waitUntil(() => outputs.every(existsSync), { timeout: 100_000 });
  child.kill("SIGKILL");
  await ended;
  const before = outputs.map((file) => statSync(file).ino);
  writeFileSync(here.path("edited.json"), lasting(2));
  writeFileSync(here.path("rock.obj"), rock(2));
  writeFileSync(here.path("out/spoilt.glb"), "spoilt");
  writeFileSync(here.path("last.js"), `export default ${lasting(1)}`);
  const { status, stdout, stderr } = await here.aplomb(...line);
  expect([status, stdout]).toEqual([0, expect.stringMatching(/^(Wrote .*\n){5}5 files: 5 baked/)]);
  expect(stderr).toMatch(/an earlier run had finished 1 of 5/);
  expect(statSync(outputs[0]).ino).toBe(before[0]);
  expect(here.read("out/spoilt.glb")).toEqual(here.read("out/kept.glb"));
  expect(filesIn(here.path("out"))).toHaveLength(5);
});

test("a bake beside its scenes replaces nothing there unless it may", async () => {
  const here = workspace({ "a.json": lasting(0.1), "a.glb": "another scene's model" });
  const [{ error }] = await bakeFiles(here.path(""), { output: here.path("") });
  expect(error).toMatch(/a\.json {2}.*a\.glb {2}it is there already/);
  expect(String(here.read("a.glb"))).toBe("another scene's model");
});

test("a fix in place must be asked for, and when resumed fixes no clip twice", async () => {
  const here = workspace({ "in/a.BVH": jump, "in/b.bvh": jump, "in/c.bvh": "" });
  const options = { output: here.path("in"), strength: 0.5, workers: 1 };
  await expect(fixFiles(here.path("in"), options)).rejects.toThrow(/this holds the input/);
  const stop = new AbortController();
  const stopping = { overwrite: true, signal: stop.signal, onResult: () => stop.abort("enough") };
  await expect(fixFiles(here.path("in"), { ...options, ...stopping })).rejects.toBe("enough");
  const half = here.read("in/a.BVH");
  expect(half.equals(jump)).toBe(false);
  const line = ["fix", here.path("in"), "-o", here.path("in"), "--strength", "0.5", "--overwrite"];
  const { status, stdout, stderr } = await here.aplomb(...line, "--workers", "1");
  expect(stdout).toMatch(/a\.BVH:\n {2}Fixed frames .*\n3 files: 2 written, 1 failed\.\n$/s);
  expect([status, stderr]).toEqual([2, expect.stringMatching(/c\.bvh {2}the file is empty\.\n$/)]);
  expect(["in/a.BVH", "in/b.bvh"].map((name) => here.read(name).equals(half))).toEqual([
    true,
    true,
  ]);
  expect(filesIn(here.path("in"))).toEqual(["a.BVH", "b.bvh", "c.bvh"]);
});

test("a check of many writes its table, and refuses bad options before it starts", async () => {
  const here = workspace({ "a.bvh": standing });
  const paths = ["a.bvh", "none.bvh"].map(here.path);
  await expect(checkFiles(paths, { strikt: true })).rejects.toThrow(/Did you mean "strict"/);
  await expect(checkFiles([])).rejects.toThrow(/^paths: /);
  const results = await checkFiles(paths, { output: here.path("all.csv"), workers: 1 });
  expect(results).toMatchObject([{ findings: [] }, { error: expect.stringMatching(/no such/) }]);
  expect(String(here.read("all.csv"))).toMatch(/a\.bvh,clean,.*\s+.*none\.bvh,failed/);
  expect(here.list()).toEqual(["a.bvh", "all.csv"]);
});

test("a batch goes on when the reader of its lines has left", async () => {
  const here = workspace({ "a.json": lasting(0), "b.json": lasting(0), "c.json": lasting(0) });
  const line = `"${process.execPath}" "${APLOMB[0]}" bake . -o out --format csv --workers 1 | true`;
  expect((await here.start("sh", ["-c", line]).ended).stderr).not.toMatch(/EPIPE/);
  expect(filesIn(here.path("out"))).toEqual(["a.csv", "b.csv", "c.csv"]);
});

test("the manual's commands run as they stand", async () => {
  const here = workspace();
  cpSync(`${ROOT}/examples`, here.path("examples"), { recursive: true });
  const [{ code }] = blocksIn(
    pages.find(({ file }) => file === "docs/batches.md"),
    "sh",
  );
  const aplomb = `npx() { shift; "${process.execPath}" "${APLOMB[0]}" "$@"; echo "exit $?"; }`;
  const { stdout } = await here.start("sh", ["-c", `${aplomb}\n${code}`]).ended;
  expect(stdout.match(/^exit \d/gm)).toEqual(["exit 1", "exit 0", "exit 0"]);
  expect(filesIn(here.path("bakes"))).toEqual(["bounce.glb", "topple.glb"]);
});
