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

test("a fault found after the run gives status 2, and leaves the old file", async () => {
  const { aplomb, read, list } = workspace({ "drop.json": scene, "chart.png": "old" });
  const result = await aplomb("plot", "drop.json", "-o", "chart.png", "--objects", "othre");
  expect(result.status).toBe(2);
  expect(result.stderr).toMatch(/^drop.json {2}--objects: .*Did you mean "other"\?\n$/);
  expect([list(), read("chart.png").toString()]).toEqual([["chart.png", "drop.json"], "old"]);
});
