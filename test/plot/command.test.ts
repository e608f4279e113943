import { expect, test } from "vitest";
import { ball, sceneText, workspace } from "../cli/command.ts";
import { readSvg } from "./read-svg.ts";

const names = ["=1+1", "<b>", "a,b", "other"];
const scene = sceneText({
  bodies: names.map((name, x) => ({ ...ball, name, position: [x, 9, 0] })),
});

test("the command draws what its flags choose", async () => {
  const { aplomb, read } = workspace({ "drop.json": scene });
  const flags = "--objects =1+1,<b> --objects a\\,b --channels y,speed --against frames --fps 24";
  const result = await aplomb("plot", "drop.json", "-o", "chart.SVG", ...flags.split(" "));
  expect(result).toMatchObject({ status: 0, stdout: "Wrote chart.SVG.\n" });
  const { texts, lines } = readSvg(read("chart.SVG").toString());
  const expected = ["drop.json", "=1+1", "<b>", "a,b", "Speed (m/s)", "Frame (24 fps)"];
  expect(texts).toEqual(expect.arrayContaining(expected));
  expect(lines).toHaveLength(6);
});

test("a wrong name gives status 2, and leaves the old file", async () => {
  const { aplomb, read, list } = workspace({ "drop.json": scene, "chart.png": "old" });
  const result = await aplomb("plot", "drop.json", "-o", "chart.png", "--objects", "othre");
  expect(result.status).toBe(2);
  expect(result.stderr).toMatch(/^drop.json {2}--objects: .*Did you mean "other"\?\n$/);
  expect([list(), read("chart.png").toString()]).toEqual([["chart.png", "drop.json"], "old"]);
});

test("a wrong name is found before the run, and a latecomer's is not wrong", async () => {
  const { aplomb } = workspace({
    "late.json": sceneText({
      rules: [
        { type: "formula", name: "fuse", position: [0, "1 / (t - 0.5)", 0] },
        { type: "topple", name: "post", length: 1 },
      ],
      timeline: [{ time: 0.2, type: "add", body: { ...ball, name: "late" } }],
    }),
  });
  const faultOf = async (flags) =>
    (await aplomb("plot", "late.json", "-o", "a.svg", ...flags.split(" "))).stderr;
  expect(await faultOf("--objects lat")).toContain('Did you mean "late"?');
  expect(await faultOf("--channels angel")).toContain('Did you mean "angle"?');
  expect(await faultOf("--objects late,post --channels angle,position")).toContain("at t = 0.5 s");
});
