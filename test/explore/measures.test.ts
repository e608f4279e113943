import { expect, test } from "vitest";
import { checkMeasures } from "../../src/explore/measures/check.ts";
import { Recorder } from "../../src/explore/measures/recorder.ts";
import { measures as format } from "../../src/scene/format/measure.ts";
import { playScene } from "../../src/scene/index.ts";
import { Scene } from "../../src/scene/scene.ts";
import { parse } from "../../src/schema/index.ts";

const G = 9.81;
const STEP = 1 / 60;

const floor = { name: "floor", type: "static", shape: { type: "plane" } };
const crate = { name: "crate", shape: { type: "box", size: [1, 1, 1] }, position: [0, 0.5, 0] };
const ball = (keys) => ({ name: "ball", shape: { type: "sphere", radius: 0.1 }, ...keys });

function measure(definition, given) {
  const [scene, measures] = [new Scene(definition), parse(format, given)];
  checkMeasures(scene, measures);
  const values = new Recorder(playScene(scene), measures).finish();
  return Object.fromEntries(Object.keys(given).map((name, i) => [name, values[i]]));
}

/** Each case is a measure, its true value, and how far off it may be. */
function expectMeasures(definition, cases) {
  const rows = Object.entries(cases);
  const found = measure(definition, Object.fromEntries(rows.map(([name, [one]]) => [name, one])));
  for (const [name, [, truth, slack]] of rows) {
    if (slack === undefined) expect(found[name], name).toBe(truth);
    else
      expect(Math.abs((found[name] ?? NaN) - truth), `${name}: ${found[name]}`).toBeLessThan(slack);
  }
}

test("a throw follows its parabola", () => {
  const [u, v] = [3, G / 2];
  const arc = (u * u * Math.asinh(v / u) + v * Math.hypot(u, v)) / G;
  expectMeasures(
    { duration: 1, bodies: [ball({ velocity: [u, v, 0] })] },
    {
      range: [{ type: "x" }, u, 1e-4],
      peak: [{ type: "y", take: "max" }, (v * v) / (2 * G), 0.015],
      meanHeight: [{ type: "y", take: "mean" }, (v * v) / (3 * G), 0.03],
      early: [{ type: "vy", time: 0.25 }, v - G / 4, 1e-4],
      slowest: [{ type: "speed", take: "min" }, u, 1e-4],
      lateLow: [{ type: "x", take: "min", during: [0.5, 1] }, u / 2, 1e-4],
      back: [{ type: "travel", along: [-2, 0, 0] }, -u, 1e-4],
      arc: [{ type: "path" }, arc, 0.01],
      energy: ["slowest^2 / 2 + 9.81 * peak", (u * u + v * v) / 2, 0.15],
      rests: [{ type: "restTime" }, null],
    },
  );
});

test("a bullet's nearest pass is found between two steps, and a region times it", () => {
  const region = { min: [10, -1, -1], max: [40, 1, 1] };
  expectMeasures(
    { duration: 1, gravity: [0, 0, 0], bodies: [ball({ velocity: [61, 0, 0] })] },
    {
      miss: [{ type: "distance", to: [20, 0.05, 0], take: "min" }, 0.05, 1e-4],
      enters: [{ type: "inside", region, take: "first" }, 10 / 61, STEP],
      leaves: [{ type: "inside", region, take: "last" }, 40 / 61, STEP],
      stays: [{ type: "inside", region, take: "seconds" }, 30 / 61, STEP],
    },
  );
});

test("a sliding crate stops after v/μg seconds and v²/2μg metres", () => {
  const pen = { ...crate, name: "pen", type: "static", sensor: true, position: [2.5, 0.5, 0] };
  expectMeasures(
    { duration: 2, bodies: [floor, pen, { ...crate, velocity: [5, 0, 0] }] },
    {
      slid: [{ type: "travel" }, 25 / G, 0.02],
      stops: [{ type: "restTime" }, 10 / G, 2 * STEP],
      penned: [{ type: "inside", of: "crate", region: "pen" }, 1],
      grounded: [{ type: "touching", of: "crate", with: "floor" }, 1],
      moved: [{ type: "moved" }, 1],
      fallen: [{ type: "fallen" }, 0],
    },
  );
});

test("a dropped ball lands at √(2h/g) with √(2gh), and rebounds to e²h", () => {
  expectMeasures(
    { duration: 1, bodies: [floor, ball({ position: [0, 1.1, 0], restitution: 0.8 })] },
    {
      lands: [{ type: "touching", of: "ball", take: "first" }, Math.sqrt(2 / G), 1.5 * STEP],
      impact: [{ type: "impact", of: "ball", with: "floor" }, Math.sqrt(2 * G), G * STEP],
      hits: [{ type: "hits", of: "ball" }, 1],
      rebound: [{ type: "y", take: "max", during: [0.5, 1] }, 0.1 + 0.64, 0.02],
      fallen: [{ type: "fallen" }, 1],
    },
  );
});

test("a body that spins steadily turns by ωt", () => {
  expectMeasures(
    { duration: 1, gravity: [0, 0, 0], bodies: [{ ...crate, angularVelocity: [0, 0, 2] }] },
    {
      spin: [{ type: "spin" }, 2, 1e-4],
      turn: [{ type: "turn" }, 2, 1e-3],
      upright: [{ type: "upright" }, Math.cos(2), 1e-3],
      side: [{ type: "upright", axis: [1, 0, 0] }, Math.sin(2), 1e-3],
      tips: [{ type: "fallen", take: "first" }, Math.PI / 8, STEP],
    },
  );
});

test("a group's centre of mass keeps its velocity through an elastic collision", () => {
  const heavy = ball({ name: "heavy", mass: 3, velocity: [2, 0, 0], restitution: 1 });
  expectMeasures(
    { duration: 1, gravity: [0, 0, 0], bodies: [heavy, ball({ mass: 1, position: [1, 0, 0] })] },
    {
      center: [{ type: "x" }, 0.25 + 1.5, 1e-3],
      drift: [{ type: "vx", of: ["heavy", "ball"] }, 1.5, 1e-3],
      fastest: [{ type: "vx", each: "max" }, 3, 0.01],
      slowest: [{ type: "vx", each: "min" }, 1, 0.01],
      mean: [{ type: "vx", each: "mean" }, 2, 0.01],
      closest: [{ type: "distance", of: "ball", to: "heavy", take: "min" }, 0.2, 0.02],
    },
  );
});

test("a joint carries its load's weight, and a weaker one breaks", () => {
  const hung = (name, x, keys) => ({
    type: "ball",
    name,
    bodies: ["hook", `${name}Load`],
    anchor: [x, 1, 0],
    ...keys,
  });
  const load = (name, x) => ball({ name: `${name}Load`, mass: 2, position: [x, 0, 0] });
  expectMeasures(
    {
      duration: 0.5,
      bodies: [
        ball({ name: "hook", type: "static", position: [0, 2, 0] }),
        load("strong", 0),
        load("weak", 3),
      ],
      joints: [hung("strong", 0), hung("weak", 3, { breakForce: G })],
    },
    {
      force: [{ type: "channel", of: "strong", name: "force" }, 2 * G, 0.05],
      broken: [{ type: "broken" }, 1],
      held: [{ type: "broken", of: "strong" }, 0],
      left: [{ type: "count", of: ["strong", "weak"] }, 1],
    },
  );
});

test("a body is measured only while it is there, and from where it appeared", () => {
  const timeline = [
    { time: 0.25, type: "add", body: ball({ position: [5, 0, 0], velocity: [2, 0, 0] }) },
    { time: 0.75, type: "remove", body: "ball" },
  ];
  expectMeasures(
    { duration: 1, gravity: [0, 0, 0], timeline },
    {
      before: [{ type: "x", of: "ball", time: 0.1 }, null],
      after: [{ type: "x", of: "ball" }, null],
      twice: ["2 * after", null],
      lives: [{ type: "count", of: "ball", take: "seconds" }, 0.5, 1.5 * STEP],
      farthest: [{ type: "travel", of: "ball", take: "max" }, 1, 2.5 * STEP],
    },
  );
});

test("a rule's object, a falling cloth and a burst of particles are measured like bodies", () => {
  expectMeasures(
    {
      duration: 0.5,
      rules: [{ type: "formula", name: "moon", position: ["2 * cos(3 * t)", 0, "2 * sin(3 * t)"] }],
      softBodies: [{ type: "cloth", name: "sheet", segments: [2, 2], drag: 0, lift: 0 }],
      particles: [{ name: "sparks", bursts: [{ time: 0, count: 30 }], life: 2 }],
    },
    {
      x: [{ type: "x", of: "moon" }, 2 * Math.cos(1.5), 1e-6],
      speed: [{ type: "speed", of: "moon" }, 6, 1e-3],
      arc: [{ type: "path", of: "moon" }, 3, 1e-3],
      drop: [{ type: "travel", of: "sheet" }, G / 8, 0.01],
      sparks: [{ type: "count", of: "sparks" }, 30],
    },
  );
});

test("a world in the memory of a retired one is, to the bit, a fresh one", () => {
  const small = { bodies: [floor, { ...crate, velocity: [3, 1, 0], angularVelocity: [1, 2, 3] }] };
  const large = { bodies: [floor, { ...crate, repeat: { type: "grid", count: [5, 2, 5] } }] };
  const [fresh, , reused] = [small, large, small].map((definition) => {
    const { world } = playScene(definition);
    for (let i = 0; i < 20; i++) world.step();
    const snapshot = Buffer.from(world.snapshot());
    if (definition === large) world.retire();
    return snapshot;
  });
  expect(reused.equals(fresh)).toBe(true);
});

test.for([
  [
    { type: "x", of: "crat" },
    /^measures\.it\.of: no object is named "crat"\. Did you mean "crate"/,
  ],
  [{ type: "hits", with: "flor" }, /^measures\.it\.with: no rigid body is named "flor"/],
  [{ type: "x", time: 9 }, /^measures\.it\.time: the scene ends at 1 s/],
  [{ type: "x", time: 1, take: "max" }, /give one "time", or else "take"/],
  [{ type: "broken", of: "crate" }, /no joint is named "crate"/],
  ["later + 1", /^measures\.it: .*later/],
])("%j is refused", ([it, message]) => {
  expect(() => measure({ duration: 1, bodies: [floor, crate] }, { it })).toThrow(message);
});
