import { Command } from "commander";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addVaryFlags } from "../../src/cli/explore-flags.ts";
import { openSubject } from "../../src/explore/subject.ts";
import { planOf } from "../../src/explore/sweep/plan.ts";
import { valuesAt } from "../../src/explore/sweep/runs.ts";
import { withChanges } from "../../src/explore/values/changes.ts";

const shape = { type: "sphere", radius: 0.1 };
const SCENE = {
  bodies: [
    { name: "ball", shape },
    { name: "a,b", shape, position: [1, 0, 0] },
    {
      name: "bead",
      shape,
      position: [0, 5, 0],
      repeat: { type: "row", count: 2, step: [0, 0.3, 0] },
    },
  ],
};

const planned = async (vary, keys) =>
  planOf(await openSubject(SCENE), { vary, measures: {}, ...keys });

async function runsOf(vary, keys) {
  const { variables, total, seed } = await planned(vary, keys);
  return Array.from({ length: total }, (_, index) => valuesAt(variables, seed, index));
}

function flagsOf(...words) {
  const command = new Command().exitOverride().configureOutput({ writeErr() {} });
  return addVaryFlags(command).parse(words, { from: "user" }).opts();
}

test.for([
  ["gravity.y", { gravity: [0, 2, 0] }],
  ["ball.velocity[2]", { bodies: [{ velocity: [0, 0, 2] }, {}, {}] }],
  ["ball.rotation.y", { bodies: [{ rotation: { y: 2 } }, {}, {}] }],
  ["bodies.0.shape.radius", { bodies: [{ shape: { radius: 2 } }, { shape }, {}] }],
  ['bodies["a,b"].mass, ball.mass', { bodies: [{ mass: 2 }, { mass: 2 }, {}] }],
])("the address %s leads to its value", async ([address, changed]) => {
  const { variables } = await planned({ [address]: [2] });
  expect(withChanges(SCENE, variables[0].changes(2))).toMatchObject(changed);
});

test.for([
  ["ball.mass=1, 2.5,1e1,", [1, 2.5, 10]],
  ["ball.material=ice,wood", ["ice", "wood"]],
  ["sleep=true,false", [true, false]],
  [
    "ball.position=[0,1,0],[0,2,0]",
    [
      [0, 1, 0],
      [0, 2, 0],
    ],
  ],
  [
    "ball.position=[0,0,0]..[2,4,0]/3",
    [
      [0, 0, 0],
      [1, 2, 0],
      [2, 4, 0],
    ],
  ],
  ["ball.friction=0..0.3:0.1", [0, 0.1, 0.2, 0.3]],
  ["gravity.y = -1 .. -2/3", [-1, -1.5, -2]],
  ["ball.rotation.y=0..90deg:40deg", ["0deg", "40deg", "80deg"]],
  ["ball.name=v1/../a~b", ["v1/../a~b"]],
])("--vary %s", async ([text, values]) => {
  expect((await runsOf(flagsOf("--vary", text).vary)).flat()).toEqual(values);
});

test("--measure is short for a measure", () => {
  const texts = [
    "fallen",
    "arm.left.y@2",
    "peak = ball.y@max",
    "rise=peak - 1",
    'n={"type":"count"}',
  ];
  expect(flagsOf(...texts.flatMap((text) => ["--measure", text])).measures).toEqual({
    fallen: { type: "fallen" },
    "arm.left.y@2": { type: "y", of: "arm.left", time: 2 },
    peak: { type: "y", of: "ball", take: "max" },
    rise: "peak - 1",
    n: { type: "count" },
  });
  expect(() => flagsOf("--vary", "a=1", "--vary", "a=2")).toThrow(/a is given twice/);
  expect(() => flagsOf("--vary", "a=1..2")).toThrow(/Add a count/);
  for (const text of ["a=0,5;1,5", "a=1 2"])
    expect(() => flagsOf("--vary", text)).toThrow(/with commas/);
});

test("lists are run in every combination, the last changing fastest", async () => {
  const runs = await runsOf({ "ball.mass": [1, 2], rate: [30, 60, 90] });
  expect(runs.join(" ")).toBe("1,30 1,60 1,90 2,30 2,60 2,90");
});

test("random values are uniform, independent of each other, and whole where they must be", async () => {
  const unit = { min: 0, max: 1 };
  const vary = {
    "ball.friction": unit,
    "ball.restitution": unit,
    "bead.repeat.count": { min: 1, max: 3 },
  };
  const runs = await runsOf(vary, { runs: 4800 });
  const cells = new Map();
  for (const [a, b, count] of runs) {
    const cell = [Math.floor(4 * a), Math.floor(4 * b), count].join();
    cells.set(cell, (cells.get(cell) ?? 0) + 1);
  }
  expect(cells.size).toBe(48);
  const chiSquared = [...cells.values()].reduce((sum, seen) => sum + (seen - 100) ** 2 / 100, 0);
  // The 99.9th percentile for 47 degrees of freedom.
  expect(chiSquared).toBeLessThan(82.7);
});

test("a seed gives its own values, which more runs and more addresses leave alone", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(), async (seed) => {
      const mass = { "ball.mass": { min: 1, max: 2 } };
      const few = await runsOf(mass, { seed, runs: 3 });
      const more = await runsOf({ "gravity.x": { min: 1, max: 2 }, ...mass }, { seed, runs: 5 });
      expect(more.slice(0, 3).map(([, value]) => [value])).toEqual(few);
      expect(await runsOf(mass, { seed: seed + 1, runs: 3 })).not.toEqual(few);
    }),
    { seed: 1, numRuns: 10 },
  ));

const thousand = { from: 1, to: 2, count: 1000 };

test.for([
  [{}, /nothing is varied/],
  [{ "bal.mass": [1] }, /no key or entry named "bal"\. Did you mean "ball"/],
  [{ "ball.mas": [1] }, /unknown key.*Did you mean "mass"/],
  [{ "ball.velocity[3]": [1] }, /has no entry 3\. It runs from \[0\] to \[2\]/],
  [{ "bead_1.mass": [1] }, /It is made by bodies\[2\]: vary that/],
  [{ "ball..mass": [1] }, /this is no address/],
  [{ "ball.velocity": [[0, 0, 0]], "ball.velocity.x": [1] }, /"ball\.velocity" already varies/],
  [{ "ball.mass": { min: 2, max: 1 } }, /Swap the two/],
  [{ "ball.mass": { from: 1, to: 2, step: 0 } }, /a step cannot be 0/],
  [{ "ball.mass": thousand, "ball.friction": thousand }, /1,000,000 combinations, and the limit/],
])("to vary %j is refused", async ([vary, message]) => {
  await expect(planned(vary)).rejects.toThrow(message);
});
