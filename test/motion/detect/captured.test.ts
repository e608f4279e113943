import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { vec3 } from "../../../src/math/index.ts";
import { check } from "../../../src/motion/index.ts";
import { cut, frameList, mirrored, moved, noisy, retimed, turned } from "./copies.ts";

const folder = process.env.APLOMB_CLIPS;
if (!folder) console.warn("APLOMB_CLIPS is not set, so the checks of captured clips are skipped.");

const references = folder
  ? Object.entries(JSON.parse(readFileSync(join(folder, "reference.json"), "utf8")).clips)
  : [];
const open = async (file) =>
  (await readAnimation(readFileSync(join(folder, file)), { file })).takes;
const overlaps = ({ startFrame, endFrame }, { start, end }) =>
  startFrame <= end && endFrame >= start;

/** Holds a report to the reference. A copy's frame `f` is the clip's `first + f * step`. */
function expectReference(report, reference, { first = 0, step = 1, gravity = 0.05 } = {}) {
  const inClip = (span) => ({
    ...span,
    startFrame: first + span.startFrame * step,
    endFrame: first + span.endFrame * step,
  });
  const flights = report.flights.map(inClip);
  const last = first + (report.frameCount - 1) * step;
  for (const wanted of reference.flights) {
    if (wanted.quality !== "clean" || wanted.end > last) continue;
    const found = flights.filter((flight) => overlaps(flight, wanted));
    expect(found, `flight at ${wanted.start}`).toHaveLength(1);
    // A coarser copy has no frame nearer than its own step.
    expect(Math.abs(found[0].startFrame - wanted.start)).toBeLessThanOrEqual(2 + step);
    expect(Math.abs(found[0].endFrame - wanted.end)).toBeLessThanOrEqual(2 + step);
    expect(Math.abs(found[0].gravity / wanted.gravity - 1)).toBeLessThan(gravity);
  }
  const possible = [...reference.flights, ...reference.uncertain];
  expect(flights.filter((flight) => !possible.some((span) => overlaps(flight, span)))).toEqual([]);
  const corrupt = reference.flights.filter(({ quality }) => quality === "corrupt");
  const faults = report.findings.map(inClip).filter(({ kind }) => kind === "flight");
  expect(faults.filter((fault) => !corrupt.some((span) => overlaps(fault, span)))).toEqual([]);
}

describe.skipIf(!folder)("captured clips", () => {
  describe.each(references)("%s", async (file, reference) => {
    const [take] = await open(file);
    const unit = reference.metresPerUnit;
    // Copies are of the first eight seconds, which hold every kind of motion in each clip.
    const last = Math.min(take.frameCount - 1, 960);

    test("has the reference's flights, with its unit and without", async () => {
      const report = await check(take, { unit });
      expectReference(report, reference);
      const isSound = reference.flights.every(({ quality }) => quality !== "corrupt");
      if (isSound) expect(report.findings).toEqual([]);
      expectReference(await check(take), reference, { gravity: 0.15 });
    });

    test.each([24, 30, 60])("has them at %d frames a second", async (fps) => {
      const step = 120 / fps;
      const report = await check(retimed(take, frameList(1, last, step), fps), { unit });
      expectReference(report, reference, { first: 1, step });
    });

    test("has them mirrored, turned, raised, shaken and cut short", async () => {
      const short = cut(take, 1, Math.round(0.9 * last));
      const placed = moved(turned(mirrored(short), 2), () => [0, 0.9 / unit, 0]);
      const report = await check(noisy(placed, 0.0005 / unit), { unit });
      expectReference(report, reference, { first: 1 });
    });

    const clean = reference.flights.filter(({ quality }) => quality === "clean");
    if (clean.length === 0) return;
    test.each([
      ["0.7 by its frame time", 1, 84],
      ["0.7 by resampling", 0.7, 120],
      ["0.7 at 30 frames a second", 2.8, 30],
      ["0.5", 2, 30],
    ])("floats when slowed to %s", async (_, step, fps) => {
      const { findings } = await check(retimed(take, frameList(1, last, step), fps));
      const floats = findings.filter(({ fault }) => fault === "floaty");
      for (const { start, end } of clean.filter((flight) => flight.end < last)) {
        const span = { start: start / step, end: end / step };
        expect(
          floats.filter((each) => overlaps(each, span)),
          `at ${start}`,
        ).toHaveLength(1);
      }
    });
  });

  test("a swing from a bar is no flight, even with no ground in the take", async () => {
    const [take] = await open("cmu_01_14_jump_down_hang.bvh");
    for (const [from, to] of [
      [500, 800],
      [1400, 1600],
    ]) {
      expect((await check(cut(take, from, to))).flights).toEqual([]);
    }
  });

  test("a take that is all one slowed flight floats", async () => {
    const [take] = await open("cmu_01_01_forward_jumps.bvh");
    const { findings } = await check(retimed(take, frameList(227, 272), 70));
    expect(findings).toMatchObject([{ fault: "floaty" }]);
  });

  test("the fox stands on four paws, and the robot is at fault only where it leaves its feet", async () => {
    const survey = (await open("Fox.glb")).find(({ name }) => name === "Survey");
    const { contacts, findings } = await check(survey);
    expect([contacts.length, findings]).toEqual([4, []]);
    const faulty = [];
    for (const take of await open("RobotExpressive.glb")) {
      if ((await check(take)).findings.length > 0) faulty.push(take.name);
    }
    expect(faulty.filter((name) => name !== "Death")).toEqual(["Jump", "Running", "WalkJump"]);
  });

  test("a run-up on feet that slip is no part of the leap that follows", async () => {
    const [take] = await open("cmu_49_05_run_leap.bvh");
    expect((await check(retimed(take, frameList(2, 164, 4), 30))).findings).toEqual([]);
  });

  test.each([
    ["a hand that swings back", "cmu_02_01_walk.bvh", 1, 2, 30],
    ["a hand that holds a ball", "cmu_06_15_jump_shot.bvh", 1, 4, 30],
    ["a foot that skims as it lands", "cmu_06_15_jump_shot.bvh", 1, 2, 30],
    ["noise in the spin", "cmu_05_16_ballet_leaps.bvh", 2, 4, 30],
    ["a glitch at the start", "cmu_49_05_run_leap.bvh", 1, 2, 42],
  ])("%s is no contact and no fault", async (_, file, first, step, fps) => {
    const [take] = await open(file);
    const frames = frameList(first, Math.min(take.frameCount - 1, 420), step);
    const { contacts, findings, floor } = await check(retimed(take, frames, fps));
    expect(contacts.filter(({ kind }) => kind !== "foot")).toEqual([]);
    expect(findings.filter(({ fault }) => fault !== "floaty")).toEqual([]);
    expect(Math.abs(floor)).toBeLessThan(0.05);
  });

  test("CesiumMan walks on the spot, and does not slide", async () => {
    const report = await check((await open("CesiumMan.glb"))[0]);
    expect(report).toMatchObject({ loop: true, flights: [], findings: [] });
    expect(vec3.length(report.floorVelocity)).toBeGreaterThan(0.3);
  });
});
