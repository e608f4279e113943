import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { judgeThrow, judgeWalk } from "../../bench/own/evolve/verdicts.ts";
import { compareVerdicts } from "../../src/explore/evolve/goals.ts";
import { evolve } from "../../src/explore/index.ts";
import { parseScene, playScene } from "../../src/scene/index.ts";
import { ball, sceneText, workspace } from "../cli/command.ts";

const search = {
  vary: { "ball.velocity.x": { min: -5, max: 5 }, "ball.velocity.y": { min: -5, max: 5 } },
  goals: [{ minimize: { type: "distance", of: "ball", to: [1, 9, 0], time: 0.5 }, enough: 0.02 }],
  population: 10,
};
const scene = { duration: 0.5, bodies: [ball] };
const workers = 1;

test("it finds the throw that mechanics gives, whatever the workers, and resumes if it is stopped", async () => {
  const { path, list } = workspace();
  const whole = await evolve(scene, { ...search, workers: 2 });
  // x = vt, and y is as it was when v = gt/2.
  expect(whole.best.enough).toBe(true);
  expect(whole.best.values["ball.velocity.x"]).toBeCloseTo(2, 1);
  expect(whole.best.values["ball.velocity.y"]).toBeCloseTo(9.81 / 4, 1);

  const stop = new AbortController();
  const options = { ...search, workers, output: path("best.json") };
  const onGeneration = ({ number }) => number === 3 && stop.abort();
  await expect(evolve(scene, { ...options, onGeneration, signal: stop.signal })).rejects.toThrow();
  let progress;
  const resumed = await evolve(scene, { ...options, onProgress: (latest) => (progress = latest) });
  expect(progress.resumed).toBe(whole.generations[2].runs);
  expect(resumed.generations).toEqual(whole.generations);
  expect(list()).toEqual(["best-progress.svg", "best.json"]);
});

test("a goal may be a closure, and is weighed with the declared ones", async () => {
  const wanted = 1;
  const { best } = await evolve(scene, {
    vary: { "ball.velocity.x": { from: 0, to: 6, step: 1 } },
    track: ["ball"],
    goals: [
      // -(v/4 - 1)² + 0.25 × v/2 is greatest at v = 5.
      { minimize: (run) => (run.body("ball", 0.25).position[0] - wanted) ** 2 },
      { maximize: { type: "x", of: "ball" }, weight: 0.25 },
      { maximize: async (run) => run.path("ball").length + run.body("ball").time, weight: 0 },
    ],
    workers,
  });
  expect(best.values).toEqual({ "ball.velocity.x": 5 });
  expect(best.goals).toEqual([expect.closeTo(1 / 16), expect.closeTo(2.5), 31.5]);
});

test("a run that the scene refuses fails alone, and the scene's own values are tried first", async () => {
  const { best, generations, firstFailure } = await evolve(scene, {
    vary: { "ball.shape.radius": { min: -1, max: 1 } },
    goals: [{ minimize: ({ values }) => Math.abs(values["ball.shape.radius"] - 0.25) }],
    generations: 1,
    workers,
  });
  expect(best.goals[0]).toBeCloseTo(0, 4);
  expect(generations[0].failed).toBeGreaterThan(8);
  expect(firstFailure.path).toEqual(["bodies", 0, "shape", "radius"]);
});

test("a run with enough comes first, then those with more goals measured, and a failed one last", () => {
  const ranked = [
    { enough: true, goals: [1, 1], score: 0 },
    { enough: false, goals: [1, 1], score: -5 },
    { enough: false, goals: [1, 1], score: -6 },
    { enough: false, goals: [1, null], score: 9 },
    undefined,
  ];
  ranked.slice(1).forEach((worse, i) => expect(compareVerdicts(ranked[i], worse)).toBeLessThan(0));
});

test.each([
  [{ goals: [] }, "goals: a search needs a goal"],
  [{ vary: {} }, "vary: a search needs a value to vary"],
  [{ goals: [() => 1] }, 'goals[0]: a goal must be { "maximize": ... }'],
  [{ goals: [{ maximize: "1", minimize: "1" }] }, "goals[0]: a goal must be either"],
  [
    { goals: [{ maximize: { type: "x", of: "bal" } }] },
    'goals[0].maximize.of: no object is named "bal".',
  ],
  [{ goals: [{ maximize: { type: "travel", alng: 1 } }] }, 'Did you mean "along"?'],
  [{ goals: [{ minimize: "far" }] }, 'goals[0].minimize: in "far", column 1: unknown name'],
  [{ goals: [{ minimize: () => 1 }], queue: "never opened" }, "data, never code"],
  [{ track: ["bal"] }, 'track[0]: no object is named "bal".'],
  [{ generation: 3 }, 'Did you mean "generations"?'],
  [{ output: "best.glb" }, "must be one of .json, .jsonc"],
])("%j is refused before any run", async (options, message) => {
  await expect(evolve(scene, { ...search, ...options })).rejects.toThrow(message);
});

test("a goal function's fault stops the search, and names the goal", async () => {
  const goals = [{ maximize: (run) => run.path("ball").length }];
  await expect(evolve(scene, { ...search, goals, workers })).rejects.toThrow(
    'goals[0].maximize: only the end of "ball" was kept. For its path, give track: ["ball"].',
  );
});

const choice = {
  vary: { "ball.velocity.x": [1, 3, 2] },
  goals: [{ maximize: { type: "x", of: "ball" }, enough: 9 }],
};

test("the command keeps comments, and models within reach of a best scene in another folder", async () => {
  const mug = { type: "static", shape: { type: "model", file: "mug.obj" } };
  const text = sceneText({ bodies: [ball, mug], evolve: choice }).replace(
    '"ball",',
    '"ball", // mine',
  );
  const { aplomb, read } = workspace({
    "in/a.json": text,
    "in/mug.obj": "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n",
  });
  const { status, stdout, stderr } = await aplomb(
    "evolve",
    "in/a.json",
    "-o",
    "out/b.json",
    "--workers",
    "1",
  );
  expect(stdout).toContain("After 3 runs");
  expect([status, stderr]).toEqual([1, expect.stringContaining("No run met every goal")]);
  const best = `${read("out/b.json")}`;
  expect(best.replace(',\n      "velocity": [3,0,0]', "")).toBe(
    text.replace("mug.obj", "../in/mug.obj"),
  );
  expect(`${read("out/b-progress.svg")}`).toContain("best run so far");
});

test("flags give a whole search, and the best of a module plays with its rules and new values", async () => {
  const { aplomb, read } = workspace({
    "a.mjs": `export const drifter = { state: { position: [0, 0, 0] }, step(state, dt) { state.position[2] += dt; } };
      export default ${JSON.stringify(scene)};`,
  });
  const flags =
    "--vary ball.velocity.x=3 --measure far=ball.x --goal maximize=far --goal minimize=ball.vx@0";
  const { stdout } = await aplomb("evolve", "a.mjs", "-o", "out/b.mjs", ...flags.split(" "));
  expect(stdout).toContain("maximize far: 1.5\n  minimize vx of ball: 3\n");
  expect((await aplomb("bake", "out/b.mjs", "-o", "b.csv")).status).toBe(0);
  const csv = `${read("b.csv")}`;
  expect(csv).toContain("drifter");
  expect(csv).toMatch(/,1\.(5|49999)/);
});

// The searches for these values are a benchmark: they take too long for here.
const THROW = [7.39525, 4.48286, -5.0167];
const GAIT = {
  pace: 1.376545,
  swing: 0.365226,
  lift: 0.587406,
  lean: 0.043057,
  right: 0.50658,
  hind: 0.51609,
  knee: 0.052533,
};

test.each([
  ["bank-shot", judgeThrow, /(?<="velocity": )\[.*?\]/, THROW],
  ["walker", judgeWalk, /(?<="parameters": ){.*?}/s, GAIT],
])("%s fails as it is written, and succeeds with evolved values", (name, judge, place, values) => {
  const text = readFileSync(`examples/${name}.json`, "utf8");
  const evolved = text.replace(place, JSON.stringify(values));
  expect(judge(playScene(parseScene(text)))).toMatchObject({ holds: false });
  expect(judge(playScene(parseScene(evolved)))).toMatchObject({ holds: true });
});
