import { expect, test } from "vitest";
import { APLOMB, workspace } from "./command.ts";

test("curve writes a file, with flags named as the rule's options", async () => {
  const here = workspace();
  const flags = "--length 0.6,1 --start-angle 5deg --gravity 9.8 --step 1/24 --up Z -o t.CSV";
  const { status, stdout } = await here.aplomb("curve", "topple", ...flags.split(" "));
  expect(status).toBe(0);
  expect(stdout).toMatch(/0\.900 s[^]*1\.162 s[^]*Wrote t\.CSV/);
  expect(String(here.read("t.CSV"))).toMatch(
    /^frame,time,angle \(0\.6 m\),x \(0\.6 m\),z .*rectangles/,
  );
});

test("bad input names the flag and the cause, and writes nothing", async () => {
  const here = workspace();
  const { status, stderr } = await here.aplomb(
    "curve",
    "topple",
    "--start-angle",
    "0",
    "-o",
    "t.csv",
  );
  expect([status, here.list()]).toEqual([2, []]);
  expect(stderr).toMatch(/^--start-angle: exactly upright[^\n]*\n$/);
});

test("a reader that stops early is no fault", async () => {
  const command = [process.execPath, ...APLOMB, "curve", "bounce", "--fps", "10000"];
  const script = '("$@"; echo "status $?" >&2) | head -n 1';
  const { stdout, stderr } = await workspace().start("sh", ["-c", script, "sh", ...command]).ended;
  expect([stdout, stderr]).toEqual(["A bouncing ball, with gravity 9.81 m/s².\n", "status 0\n"]);
});
