import { buffer } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { bake, playScene } from "../../src/scene/index.ts";
import { readWorkbook } from "./xlsx-file.ts";

const ball = (name, index, changes = {}) => ({
  name,
  shape: { type: "sphere", radius: 0.1 },
  position: [index, 9, 0],
  ...changes,
});

const baked = (bodies, format, options = {}) =>
  buffer(bake(playScene({ duration: 0.5, bodies }), { format, fps: 10, ...options }));

test("a workbook holds the rows of the CSV, and charts each axis that is used", async () => {
  const bodies = [ball("a", 0, { velocity: [0, 0, 2], angularVelocity: [0, 20, 0] }), ball("b", 1)];
  const { sheets, charts } = readWorkbook(await baked(bodies, "xlsx"));
  const rows = parse(await baked(bodies, "csv"), { cast: true });
  expect(sheets.Bake.rows).toEqual(rows);
  expect(charts.map(({ title }) => title)).toEqual(["Position along y", "Position along z"]);
  const ofB = rows.filter((row) => row[1] === "b");
  const [x, y] = [0, 3].map((column) => ofB.map((row) => row[column]));
  expect(charts[0].series[1]).toEqual({ name: "b", x, y });
});

test("names stay text, in cells and in series", async () => {
  const names = ["=1+1", "<b>", "<r>&</r>", "Bake!A1", "@x", "007", " é "];
  const bodies = names.map((name, index) => ball(name, index));
  const { sheets, charts } = readWorkbook(await baked(bodies, "xlsx"));
  expect(sheets.Bake.rows.slice(1, 8).map((row) => row[1])).toEqual(names);
  // A chart caches no name that is written in runs: a spreadsheet reads it from the cell.
  expect(sheets["Chart data"].rows[1].slice(1)).toEqual(names);
  expect(charts[0].series.map(({ name }) => name)).toEqual(names.with(2, ""));
  for (const { formulas } of Object.values(sheets)) expect(formulas).toEqual({});
});

test("of many objects, the chart shows the eight that travel furthest", async () => {
  const bodies = Array.from({ length: 30 }, (_, i) => ball(`b${i}`, i, { velocity: [0, -i, 0] }));
  const [{ title, series }] = readWorkbook(await baked(bodies, "xlsx")).charts;
  expect(title).toContain("8 of 30");
  expect(series.map(({ name }) => name)).toEqual(bodies.slice(-8).map(({ name }) => name));
});

test("a scene in which nothing moves gives the header alone", async () => {
  const { sheets, charts } = readWorkbook(await baked([], "xlsx"));
  expect([sheets.Bake.rows.length, charts]).toEqual([1, []]);
});

test("more rows than a sheet has are refused before anything is simulated", () => {
  expect(() => baked([ball("a", 0)], "xlsx", { duration: 1048.575, fps: 1000 })).toThrow(
    /1,048,576 poses.*the limit is 1,048,575/,
  );
});

test("rows are given out as they are simulated, and none is lost between chunks", async () => {
  const bodies = [ball("a\u0007_x0041_", 0, { angularVelocity: [1, 2, 3] })];
  const player = playScene({ duration: 25, bodies });
  const [chunks, steps] = [[], []];
  for await (const chunk of bake(player, { format: "xlsx" })) {
    chunks.push(chunk);
    steps.push(player.stepCount);
  }
  expect(steps[0]).toBeLessThan(750);
  const { rows } = readWorkbook(Buffer.concat(chunks)).sheets.Bake;
  expect(rows.slice(1).map(([time]) => time)).toEqual(
    Array.from({ length: 1501 }, (_, i) => i / 60),
  );
  expect(rows[1][1]).toBe("a_x0007__x005F_x0041_");
});
