import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { bake } from "../../src/scene/bake.ts";
import { turn } from "../bake/geometry.ts";
import { bytesOf, scripted } from "../bake/scripted.ts";

const textOf = async (actors, options) =>
  new TextDecoder().decode(await bytesOf(bake(scripted(actors), { format: "csv", ...options })));
const rowsOf = async (actors, options) => parse(await textOf(actors, options), { columns: true });
const named = (name) => ({ name, at: () => ({}) });

test("there is a row for each moving object that is present, on every frame from 0", async () => {
  const actors = [
    { name: "floor", moves: false, at: () => ({}) },
    { name: "resting", at: () => ({ position: [1 / 3, -2, 1e-9], scale: [1, 2, 3] }) },
    { name: "late", at: (t) => t > 0.7 && { position: [t, 0, 0] } },
  ];
  expect((await textOf(actors, { fps: 2 })).split("\n")).toEqual([
    "time,name,x,y,z,qx,qy,qz,qw,sx,sy,sz",
    "0,resting,0.3333333333333333,-2,1e-9,0,0,0,1,1,2,3",
    "0.5,resting,0.3333333333333333,-2,1e-9,0,0,0,1,1,2,3",
    "1,resting,0.3333333333333333,-2,1e-9,0,0,0,1,1,2,3",
    "1,late,1,0,0,0,0,0,1,1,1,1",
    "",
  ]);
});

test("neighbouring quaternions never flip sign", async () => {
  const spin = (t) => turn([0, 1, 0], 10 * t);
  const withPositiveW = (q) => q.map((part) => part * Math.sign(q[3]));
  const rows = await rowsOf([{ name: "a", at: (t) => ({ rotation: withPositiveW(spin(t)) }) }]);
  expect(rows).toHaveLength(61);
  for (const { time, qw } of rows) expect(Number(qw)).toBeCloseTo(Math.cos(5 * time), 12);
});

test("names come back whole, whatever they hold", async () => {
  const names = [
    "a,b",
    'say "hi"',
    "two\nlines",
    "cr\rhere",
    " padded ",
    "<b>",
    "ドミノ",
    "a;=1+1",
  ];
  const rows = await rowsOf(names.map(named), { duration: 0 });
  expect(rows.map(({ name }) => name)).toEqual(names);
  expect(await textOf([named("a;=1+1")])).toContain(',"a;=1+1",');
});

test("a name that a spreadsheet would run as a formula is marked as text", async () => {
  const names = ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"];
  const rows = await rowsOf(names.map(named), { duration: 0 });
  expect(rows.map(({ name }) => name)).toEqual(names.map((name) => `'${name}`));
});

test("rows are handed on while the simulation is still running", async () => {
  const simulation = scripted([named("a")], { duration: 3600 });
  await bake(simulation, { format: "csv" })[Symbol.asyncIterator]().next();
  expect(simulation.stepCount).toBeLessThan(60 * 60);
});
