import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readAnimation } from "../../src/formats/index.ts";
import { check } from "../../src/motion/index.ts";
import { Desk } from "../../studio/character/desk.ts";
import { correctionsOf, editOf, spansOn } from "../../studio/character/edits.ts";
import { Workbench } from "../../studio/character/work/workbench.ts";

const example = (name) => new File([readFileSync(`examples/characters/${name}`)], name);
const BVH = example("floaty-jump.bvh");
const span = (startFrame, endFrame) => ({ startFrame, endFrame });

/** A desk whose workbenches are in this thread, and the fixes that they were asked for. */
function localDesk() {
  const fixes = [];
  const desk = new Desk(() => {
    const workbench = new Workbench();
    const fix = workbench.fix.bind(workbench);
    return Object.assign(workbench, { close() {}, fix: (job) => (fixes.push(job.fix), fix(job)) });
  });
  async function open(files, keep = false) {
    await desk.open({ files, keep });
    return desk.character.value;
  }
  return { desk, fixes, open };
}

/** The example's GLB as a .gltf's JSON, and its buffer. */
async function splitGlb() {
  const bytes = Buffer.from(await example("floaty-jump.glb").arrayBuffer());
  const end = 20 + bytes.readUInt32LE(12);
  return { json: JSON.parse(bytes.toString("utf8", 20, end)), buffer: bytes.subarray(end + 8) };
}

describe("a character in the studio", () => {
  test("has a true arc that falls at g, and support only on the ground", async () => {
    const { before } = (await localDesk().open([BVH])).results.value;
    const height = (frame) => before.arcs[3 * frame + 1];
    expect((height(45) - 2 * height(50) + height(55)) * (30 / 5) ** 2).toBeCloseTo(-9.81, 1);
    expect(height(10)).toBeNaN();
    const count = ({ starts }, frame) => (starts[frame + 1] - starts[frame]) / 3;
    expect([count(before.touches, 10), count(before.touches, 50)]).toEqual([2, 0]);
    expect(count(before.support, 10)).toBeGreaterThan(3);
    expect(count(before.support, 50)).toBe(0);
  });

  test("skips the requests that a newer one overtakes", async () => {
    const { open, fixes } = localDesk();
    const character = await open([BVH]);
    await Promise.all(
      [0.1, 0.2, 0.3, 0.5].map((strength) => character.revise({ fix: { strength } })),
    );
    expect(fixes).toEqual([{ strength: 0.5 }]);
    const { gravity } = character.results.value.after.report.flights[0];
    expect(gravity).toBeCloseTo((4.5 + 9.81) / 2, 0);
    expect(character.activity.value).toBeUndefined();
  });

  test("is checked again after an override or an edit, and outlives a bad one", async () => {
    const character = await localDesk().open([BVH]);
    const findings = () => character.results.value.before.report.findings.length;
    await character.override({ gravity: 4.5 });
    expect(findings()).toBe(0);
    await character.override({ gravity: undefined, boneMap: '{ "bones": { "head": "Nut" } }' });
    expect(character.error.value).toMatch(/^bone map:1:\d+.*"Nut"/);
    expect(findings()).toBe(0);
    await character.override({ boneMap: undefined });
    expect([findings(), character.error.value]).toEqual([1, undefined]);
    await character.edit(editOf("exempt", undefined, span(30, 70)));
    expect(findings()).toBe(0);
  });

  test("is the newest file, and keeps its settings only for a reload", async () => {
    const { open } = localDesk();
    const [, newest] = await Promise.all([open([example("floaty-jump.glb")]), open([BVH])]);
    expect(newest.file.name).toBe(BVH.name);
    await newest.revise({ fix: { keep: "height" } });
    expect((await open([BVH], true)).results.value.after.isRetimed).toBe(true);
    expect((await open([BVH])).results.value.after).toBeUndefined();
  });

  test("reads only the files that came with it", async () => {
    const { desk, open } = localDesk();
    const { json, buffer } = await splitGlb();
    const gltf = (uri) =>
      new File([JSON.stringify({ ...json, buffers: [{ ...json.buffers[0], uri }] })], "a.gltf");
    await open([gltf("data/a.bin")]);
    expect(desk.error.value).toContain("open it together with a.gltf");
    const character = await open([new File([buffer], "a.bin"), gltf("data/a.bin")]);
    expect(character.file.skin.indices.length).toBeGreaterThan(0);
    expect(desk.error.value).toBeUndefined();
  });

  test("writes every animation that was fixed, or in a new format the chosen one", async () => {
    const { json, buffer } = await splitGlb();
    json.buffers[0].uri = "a.bin";
    json.animations = ["a", "b", "c"].map((name) => ({ ...json.animations[0], name }));
    const files = [new File([JSON.stringify(json)], "a.gltf"), new File([buffer], "a.bin")];
    const character = await localDesk().open(files);
    await character.revise({ fix: {} });
    await character.choose(2);
    await character.revise({ fix: { keep: "height" } });
    async function findingsIn(format) {
      const { takes } = await readAnimation(await character.write(format));
      return Promise.all(takes.map(async (take) => (await check(take)).findings.length));
    }
    expect(await findingsIn("fbx")).toEqual([0]);
    await character.choose(1);
    expect(await findingsIn("glb")).toEqual([0, 1, 0]);
  });
});

test("edits of a lane, and the options that they become, mark the frames that were drawn", () => {
  const frame = fc.nat(29);
  const anySpan = fc.tuple(frame, frame).map(([a, b]) => span(Math.min(a, b), Math.max(a, b)));
  const maybe = fc.option(anySpan, { nil: undefined });
  const lane = { part: "left foot" };
  const paint = (flags, { startFrame, endFrame }, value) =>
    flags.fill(value, startFrame, endFrame + 1);
  const flagsOf = (spans) => spans.reduce((flags, one) => paint(flags, one, 1), Array(30).fill(0));
  const parsed = (text) => span(...text.split(":")[1].split("-").map(Number));
  const steps = fc.array(fc.tuple(fc.option(fc.nat()), maybe), { maxLength: 8 });
  fc.assert(
    fc.property(anySpan, steps, (found, list) => {
      const [edits, drawn] = [[], flagsOf([found])];
      for (const [pick, to] of list) {
        const spans = spansOn(lane, edits, [found]);
        const from = pick === null ? undefined : spans[pick % spans.length];
        if (from) paint(drawn, from, 0);
        if (to) paint(drawn, to, 1);
        edits.push(editOf(lane, from, to));
      }
      expect(flagsOf(spansOn(lane, edits, [found]))).toEqual(drawn);
      const { contact, noContact } = correctionsOf(edits);
      const checked = flagsOf([found]);
      for (const text of noContact) paint(checked, parsed(text), 0);
      for (const text of contact) paint(checked, parsed(text), 1);
      expect(checked).toEqual(drawn);
    }),
    { seed: 7 },
  );
});
