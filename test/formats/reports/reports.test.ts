import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { checkFile, encodeSummary } from "../../../src/formats/index.ts";
import { chooseTakes } from "../../../src/formats/choose-takes.ts";
import { jsonText } from "../../../src/formats/reports/encode.ts";
import { readWorkbook } from "../xlsx-file.ts";
import { jump, named, standing, textOf } from "./clips.ts";

const checked = await checkFile(jump, { file: "jump.bvh" });
const [flight] = checked.report.flights;
const CONTROL = /[^\P{Cc}\n]|\u202e/u;

test("the report is plain JSON, with flights and findings at the top", async () => {
  const report = JSON.parse(await textOf(checked.encode("json")));
  expect(report.findings).toEqual(checked.report.findings);
  expect(structuredClone(checked.report)).toEqual(checked.report);
  expect(report.flights).toMatchObject([{ gravity: expect.any(Number), animationIndex: 0 }]);
  expect(report.findings).toMatchObject([{ kind: "flight", startFrame: flight.startFrame }]);
});

test("the text gives each assumption's flag, the flight and the advice", async () => {
  const text = await textOf(checked.encode("txt"));
  for (const flag of ["unit", "up", "fps", "bone-map", "floor", "floor-speed"]) {
    expect(text).toMatch(new RegExp(`^  [\\w ]+  --${flag}  +\\S`, "m"));
  }
  expect(text).toMatch(new RegExp(`^  ${flight.startFrame}-${flight.endFrame} .* floaty$`, "m"));
  expect(text).toMatch(/--unit +0\.01 m: .*\n.*--up +Y: .*\n.*--fps +30 fps: /);
  expect(text).toContain(checked.report.findings[0].message);
  expect(text).toMatch(/confidence \d+%[^]*\n1 finding: 1 floaty\.\n$/);
});

test("the CSV's true arc falls at 9.81 m/s² and meets the path at both ends", async () => {
  const rows = parse(await textOf(checked.encode("csv")), { columns: true, cast: true });
  const { frameCount, fps } = checked.report.animations[0];
  expect(rows.map(({ frame }) => frame)).toEqual([...Array(frameCount).keys()]);
  const air = rows.filter((row) => row.flight === 1);
  expect([air[0].frame, air.at(-1).frame]).toEqual([flight.startFrame, flight.endFrame]);
  for (const end of [air[0], air.at(-1)]) expect(end.arc_y).toBeCloseTo(end.y, 5);
  for (let i = 1; i < air.length - 1; i++) {
    const bend = air[i - 1].arc_y - 2 * air[i].arc_y + air[i + 1].arc_y;
    expect(bend * fps ** 2).toBeCloseTo(-9.81, 1);
  }
  expect(air[air.length >> 1]).toMatchObject({ contacts: "", findings: "flight" });
  expect(air[air.length >> 1].ay).toBeCloseTo(-flight.gravity, 0);
  expect(rows[0]).toMatchObject({ contacts: "left foot + right foot", arc_y: "", findings: "" });
});

test("the workbook has the CSV's numbers, and charts of them", async () => {
  const { sheets, charts } = readWorkbook(await checked.encode("xlsx"));
  const rows = parse(await textOf(checked.encode("csv")), { columns: true, cast: true });
  expect(Object.keys(sheets)).toEqual(["Trajectory", "Findings", "Flights"]);
  expect(charts[0].series[0]).toEqual({
    name: "y",
    x: rows.map(({ time }) => time),
    y: rows.map(({ y }) => y),
  });
  expect(sheets.Findings.rows[1]).toContain(checked.report.findings[0].message);
});

test("each entry names its animation, and no name is markup, a formula or a command", async () => {
  const names = ['=1+1"</script><img src=x>', "\u001b[2J\u009b\u202e'[a]:*\n"];
  const both = await checkFile(await named(...names), { file: "<b>.gltf" });
  const entries = names.map((animation, animationIndex) => ({ animation, animationIndex }));
  expect(both.report).toMatchObject({ flights: entries, findings: entries });
  const [txt, json, html, csv] = await Promise.all(
    ["txt", "json", "html", "csv"].map((format) => textOf(both.encode(format))),
  );
  for (const output of [txt, json, html]) expect(output).not.toMatch(CONTROL);
  expect(txt.match(/--unit/g)).toHaveLength(1);
  expect(html).not.toMatch(/<img|<b>\./);
  expect(html.match(/<\/script>/g)).toHaveLength(1);
  expect(parse(csv)[1][0]).toBe(`'${names[0]}`);
  const { sheets } = readWorkbook(await both.encode("xlsx"));
  expect(Object.keys(sheets).slice(0, 2)).toEqual(["0 1 1 script img src x", "1 2J a"]);
  expect([sheets.Findings.rows[1][0], sheets.Findings.formulas]).toEqual([names[0], {}]);
});

test("any text survives JSON, and reaches a terminal with no control character", () => {
  const property = fc.property(fc.string({ unit: "binary" }), (text) => {
    const json = jsonText({ text: `${text}\u009b` });
    expect(json).not.toMatch(CONTROL);
    expect(JSON.parse(json).text).toBe(`${text}\u009b`);
  });
  fc.assert(property, { seed: 6 });
});

test("an animation is chosen by name, in any case or without its prefix, or by number", () => {
  const takes = ["Rig|Idle", "Jump", "1", "Run", "Run"].map((name) => ({ name }));
  const pick = (animation) => takes.indexOf(chooseTakes(takes, animation)[0]);
  expect(["idle", "JUMP", "1", 1, "4"].map(pick)).toEqual([0, 1, 2, 1, 4]);
  expect(() => pick("Jmup")).toThrow('no animation "Jmup". Did you mean "Jump"? The file has 0');
  expect(() => pick("Run")).toThrow('Give a number: 3 "Run", 4 "Run".');
  expect(() => pick(5)).toThrow('no animation "5"');
});

test("a summary has a row for each file, in every format", async () => {
  const still = await checkFile(standing, { file: "=still.bvh" });
  const results = [
    checked.report,
    { ...still.report, warnings: ["it is short."] },
    { file: "<i>", error: "<i>:3  it is cut short." },
  ];
  expect(await textOf(encodeSummary(results, "txt"))).toMatch(
    /^File .*\njump.bvh +findings .* 1 floaty\n=still.bvh +clean .* 1 warning\n<i> +failed +line 3: it is cut short.\n\n3 files: 1 clean, 1 with findings, 1 failed.\n$/,
  );
  const rows = parse(await textOf(encodeSummary(results, "csv")));
  expect(rows.map(([file]) => file)).toEqual(["file", "jump.bvh", "'=still.bvh", "<i>"]);
  const { Summary } = readWorkbook(await encodeSummary(results, "xlsx")).sheets;
  expect(Summary.rows.map((row) => row[1])).toEqual(["result", "findings", "clean", "failed"]);
  const html = await textOf(encodeSummary(results, "html"));
  expect([html.match(/<tr>/g).length, html.includes("<i>")]).toEqual([4, false]);
});

test("bad options and formats are named", async () => {
  await expect(checkFile(jump, { stirct: true })).rejects.toThrow('Did you mean "strict"?');
  await expect(checkFile(jump, { animation: [] })).rejects.toThrow("animation: must be a name");
  await expect(checked.encode("pdf")).rejects.toThrow('format: must be "html"');
  await expect(encodeSummary([checked], "txt")).rejects.toThrow("results[0]");
});
