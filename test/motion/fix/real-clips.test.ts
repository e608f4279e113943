import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { toBvh } from "../../../build/character/index.ts";
import { readAnimation } from "../../../src/formats/animation-file.ts";
import { check, fix } from "../../../src/motion/index.ts";
import { moved, range, replay } from "./measures.ts";

const folder = process.env.APLOMB_CLIPS;
if (!folder) console.warn("Skipping fix on real clips: APLOMB_CLIPS is not set.");

const open = (name) => readAnimation(readFileSync(join(folder, name)));
const kinds = ({ findings }) => findings.map(({ kind }) => kind);

describe.skipIf(!folder)("real clips", () => {
  test.each([
    ["cmu_01_01_forward_jumps.bvh", 0.7, 30, true],
    ["cmu_01_01_forward_jumps.bvh", 0.5, 60, true],
    ["cmu_06_15_jump_shot.bvh", 0.7, 60, false],
    ["cmu_06_15_jump_shot.bvh", 0.5, 30, true],
    ["cmu_49_05_run_leap.bvh", 0.7, 120, true],
    ["cmu_49_05_run_leap.bvh", 1.5, 120, false],
  ])("%s at %f times its speed and %i fps is mended", async (name, speed, fps, unitGiven) => {
    const { flights, metresPerUnit } = JSON.parse(
      readFileSync(join(folder, "reference.json"), "utf8"),
    ).clips[name];
    const options = unitGiven ? { unit: metresPerUnit } : {};
    const slowed = replay((await open(name)).takes[0], { speed, fps, from: 1 });
    const file = await readAnimation(await toBvh(slowed));
    const { take, before } = await fix(file.takes[0], options);
    const [written] = (await readAnimation(await file.write(take))).takes;
    const after = await check(written, options);
    expect(
      kinds(after).filter((kind) => kind === "flight" || !kinds(before).includes(kind)),
    ).toEqual([]);
    for (const { start, end } of flights) {
      const middle = (((start + end) / 2 - 1) * fps) / 120 / speed;
      const { gravity } = after.flights.find((f) => f.startFrame < middle && middle < f.endFrame);
      expect(Math.abs(gravity / 9.81 - 1)).toBeLessThan(0.03);
    }
    for (const { part, startFrame, endFrame } of before.contacts.filter((c) => c.kind === "foot")) {
      const foot = new RegExp(`^${part[0]}(eft|ight)?(Foot|ToeBase)`, "i");
      const joints = slowed.clip.nodes.map((node) => node.name).filter((joint) => foot.test(joint));
      const frames = range(startFrame, endFrame).filter(
        (f) => Math.min(f - startFrame, endFrame - f) < fps / 5,
      );
      expect(metresPerUnit * moved(file.takes[0], written, joints, frames)).toBeLessThan(0.005);
    }
  });
});
