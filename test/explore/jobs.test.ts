import { appendFileSync, existsSync, readFileSync, truncateSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { describeProgress } from "../../src/cli/run-progress.ts";
import { inOrder } from "../../src/explore/jobs/in-order.ts";
import { Journal, keyOf } from "../../src/explore/jobs/journal.ts";
import { nameOutputs } from "../../src/explore/jobs/outputs.ts";
import { countProgress } from "../../src/explore/jobs/progress.ts";
import { gatherFiles, runJob } from "../../src/explore/jobs/run-job.ts";
import { readAnimation } from "../../src/formats/index.ts";
import { sceneText, workspace } from "../cli/command.ts";
import { standing } from "../formats/reports/clips.ts";

test("results keep their order, and no more is taken than there is room for", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.nat(5)), fc.integer({ min: 1, max: 4 }), async (turns, room) => {
      let [busy, most] = [0, 0];
      function* items() {
        for (const item of turns.entries()) {
          most = Math.max(most, ++busy);
          yield item;
        }
      }
      async function work([index, wait]) {
        for (let i = 0; i < wait; i++) await setImmediate();
        busy--;
        return index;
      }
      const order = [];
      for await (const index of inOrder(items(), work, { capacity: () => room })) order.push(index);
      expect(order).toEqual([...turns.keys()]);
      expect(most).toBeLessThanOrEqual(room);
    }),
    { seed: 1, numRuns: 50 },
  ));

test("a journal cut at any byte gives back just the entries that are whole", async () => {
  const file = workspace().path("journal");
  const entry = (value) => ({ value, sources: [], written: [] });
  const first = await Journal.open(file);
  first.record("a", entry([NaN, -0, undefined]));
  first.record("b", entry("second"));
  first.close({ finished: false });
  const whole = readFileSync(file);
  for (let length = 0; length <= whole.length; length += 5) {
    truncateSync(file);
    appendFileSync(file, whole.subarray(0, length));
    const cut = await Journal.open(file);
    cut.record("c", entry("third"));
    cut.close({ finished: false });
    const again = await Journal.open(file);
    const isWhole = (stop) => length > stop;
    expect(["a", "b", "c"].map((key) => again.find(key)?.value)).toEqual([
      isWhole(whole.indexOf(".")) ? [NaN, -0, undefined] : undefined,
      isWhole(whole.lastIndexOf(".")) ? "second" : undefined,
      "third",
    ]);
    again.close({ finished: false });
  }
  (await Journal.open(file)).close({ finished: true });
  expect(existsSync(file)).toBe(false);
});

test("jobs that differ in any way have different keys", () => {
  const job = (fps, byte = 0) => ({ kind: "bake", input: { fps }, files: { a: Buffer.of(byte) } });
  const jobs = [null, NaN, Infinity, -Infinity, 0, -0, "0"].map((fps) => job(fps));
  const keys = [...jobs, job(0, 1)].map((one) => keyOf(one, "x")).concat(keyOf(job(0), "y"));
  expect(new Set(keys).size).toBe(keys.length);
  expect(keyOf(job(0), "x")).toBe(keyOf(job(0), "x"));
});

test("time left follows the pace of the jobs that ran, and not of those resumed", () => {
  let [now, latest] = [0, undefined];
  const count = countProgress(
    100,
    (progress) => (latest = progress),
    () => now,
  );
  for (let i = 0; i < 50; i++) count("resumed");
  expect(latest.secondsLeft).toBeUndefined();
  now = 20_000;
  for (const ending of [...Array(9).fill("ran"), "failed"]) count(ending);
  expect(describeProgress("run", latest)).toBe("run 60 of 100, 50 resumed, 1 failed, 80 s left");
});

test("a job from elsewhere reads only what it carries, and runs no module", async () => {
  const here = workspace({ "a.json": sceneText() });
  const reasonOf = async (job) => (await runJob(job)).failure.reason;
  const bake = (file, files) => ({ kind: "bake", input: { file }, files });
  expect(await reasonOf(bake(here.path("a.json")))).toMatch(/the job does not carry it/);
  expect(await reasonOf(bake("a.js", { "a.js": Buffer.from("") }))).toMatch(/a module is code/);
  expect(await reasonOf({ kind: "toString" })).toMatch(/no kind of job/);
  for (const ending of ["/../a.glb", ".glb/..", "..", "_\\a.glb"]) {
    expect(() => nameOutputs("out/a", [{ ending }])).toThrow(/cannot end in/);
  }
});

test("a job that carries its files gives what it gives from the disk", async () => {
  const clip = await readAnimation(standing, { file: "a.bvh" });
  const written = await clip.write(clip.takes[0], { format: "gltf", unit: "cm" });
  const json = JSON.parse(String(Buffer.from(written)));
  const buffer = Buffer.from(json.buffers[0].uri.split(",")[1], "base64");
  Object.assign(json, { images: [{ uri: "skin.png" }] }).buffers[0].uri = "a%20b.bin";
  const here = workspace({
    "a.gltf": JSON.stringify(json),
    "a b.bin": buffer,
    "skin.png": Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
  });
  const job = { kind: "fix", input: { file: here.path("a.gltf"), format: "glb" } };
  const files = await gatherFiles(job);
  expect(Object.keys(files)).toEqual(["a.gltf", "a b.bin", "skin.png"].map(here.path));
  const [local, there] = [await runJob(job, { trusted: true }), await runJob({ ...job, files })];
  expect(there).toEqual({ ...local, sources: [] });
  expect(Buffer.from(there.outputs[0].bytes).includes("PNG")).toBe(true);
});
