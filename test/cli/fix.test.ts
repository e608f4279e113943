import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readAnimation } from "../../src/formats/animation-file.ts";
import { check } from "../../src/motion/index.ts";
import { workspace } from "./command.ts";

const jump = readFileSync("examples/characters/floaty-jump.bvh");
const clips = process.env.APLOMB_CLIPS;
if (!clips) console.warn("Skipping fix on a file of many animations: APLOMB_CLIPS is not set.");

test("fix says what it changed, and writes the format that the extension names", async () => {
  const { aplomb, read } = workspace({ "jump.bvh": jump });
  const { status, stdout } = await aplomb("fix", "jump.bvh", "--keep", "Height", "-o", "out.GLB");
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Fixed frames \d+-\d+: flight .* instead of \d+.*\nLength: .* s shorter\.\nNo findings are left\.\nWrote out\.GLB\.\n$/,
  );
  const { format, takes } = await readAnimation(read("out.GLB"));
  const { flights, findings } = await check(takes[0]);
  expect([format, findings]).toEqual(["glb", []]);
  expect(flights[0].gravity).toBeCloseTo(9.81, 1);
});

test("the input is replaced only when asked, and a bad flag writes nothing", async () => {
  const { aplomb, read, list } = workspace({ "jump.bvh": jump });
  const same = await aplomb("fix", "jump.bvh", "-o", "./jump.bvh");
  expect([same.status, same.stderr]).toEqual([2, expect.stringContaining("--overwrite")]);
  const bad = await aplomb("fix", "jump.bvh", "--strength", "2", "-o", "out.bvh");
  expect([bad.status, bad.stderr]).toEqual([2, expect.stringMatching(/^jump\.bvh.*--strength: /)]);
  expect([list(), read("jump.bvh").equals(jump)]).toEqual([["jump.bvh"], true]);
  expect((await aplomb("fix", "jump.bvh", "-o", "jump.bvh", "--overwrite")).status).toBe(0);
  expect(read("jump.bvh").equals(jump)).toBe(false);
});

test.skipIf(!clips)("every animation of a file is fixed, and the rest are left", async () => {
  const { aplomb, read } = workspace();
  const robot = join(clips, "RobotExpressive.glb");
  expect((await aplomb("fix", robot, "-o", "out.glb")).status).toBe(0);
  const before = (await readAnimation(readFileSync(robot))).takes;
  const after = (await readAnimation(read("out.glb"))).takes;
  for (const name of ["Jump", "WalkJump", "Running"]) {
    const { flights } = await check(after.find((take) => take.name === name));
    expect(Math.abs(flights[0].gravity / 9.81 - 1)).toBeLessThan(0.03);
  }
  const [was, is] = [before, after].map((takes) => takes.find(({ name }) => name === "Wave"));
  expect(is.clip).toEqual(was.clip);
});
