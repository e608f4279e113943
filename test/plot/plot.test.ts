import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { chartSvg } from "../../src/formats/index.ts";
import { parseScene, playScene, plot } from "../../src/scene/index.ts";
import { readSvg } from "./read-svg.ts";

const shape = { type: "sphere", radius: 0.1 };
const ball = { name: "ball", shape, position: [0, 9, 0] };
const plotOf = (scene, options) => plot(playScene({ duration: 1, ...scene }), options);
const example = (name) =>
  playScene(
    parseScene(readFileSync(new URL(`../../examples/${name}.json`, import.meta.url), "utf8")),
  );

const labels = ({ panels }) => panels.map(({ x, y }) => (x ? `${x.label}, ${y.label}` : y.label));
const names = ({ panels }) => panels[0].series.map(({ name }) => name);
const values = ({ panels }) => panels.map(({ series }) => [...series[0].y]);
const near = (list, digits) => list.map((value) => expect.closeTo(value, digits));

test("an exact fall has y = h − gt²/2 and vy = −gt, between steps too", async () => {
  const rules = [{ type: "fall", gravity: 10, from: [0, 20, 0], to: [0, 0, 0] }];
  const chart = await plotOf({ rules, rate: 7 }, { channels: ["y", "vy", "speed"], fps: 4 });
  const times = [0, 0.25, 0.5, 0.75, 1];
  const [y, vy, speed] = values(chart);
  expect([...chart.panels[0].series[0].x]).toEqual(times);
  expect(y).toEqual(
    near(
      times.map((t) => 20 - 5 * t * t),
      9,
    ),
  );
  expect(vy).toEqual(
    near(
      times.map((t) => -10 * t),
      1,
    ),
  );
  expect(speed).toEqual(
    near(
      times.map((t) => 10 * t),
      1,
    ),
  );
});

test("a spin of more than a turn a frame is counted in full", async () => {
  const bodies = [{ ...ball, type: "kinematic", angularVelocity: [0, 4 * Math.PI, 0] }];
  const options = { channels: ["rotation", "spin"], fps: 1, duration: 2, against: "frames" };
  const chart = await plotOf({ bodies }, options);
  const [rx, ry, rz, spin] = values(chart);
  expect([...rx, ...rz]).toEqual(near(Array(6).fill(0), 3));
  expect(ry).toEqual(near([0, 720, 1440], 0));
  for (const rate of spin) expect(rate / 720).toBeCloseTo(1, 2);
  expect(chart.x).toMatchObject({ label: "Frame", unit: "1 fps" });
  expect(labels(await plotOf({ bodies }))).toEqual(["Turn about y"]);
});

test("a squash look changes the scale, and not the turn", async () => {
  const floor = { type: "static", shape: { type: "plane" }, rotation: { z: "20deg" } };
  const turnAndScale = async (look) => {
    const bodies = [floor, { ...ball, position: [0, 1, 0], look }];
    return values(await plotOf({ bodies }, { channels: ["rz", "sy"] }));
  };
  const [[plainTurn], [turn, scale]] = [
    await turnAndScale({}),
    await turnAndScale({ squash: "soft" }),
  ];
  expect(Math.min(...scale)).toBeLessThan(0.9);
  expect(turn).toEqual(near(plainTurn, 3));
});

test("a topple's own angle is drawn in degrees, from 5 to 90", async () => {
  const chart = await plot(example("topple"), { objects: ["tall"], channels: ["angle"], fps: 2 });
  const [angle] = values(chart);
  expect([angle[0], angle.at(-1)]).toEqual(near([5, 90], 9));
  expect(chart.panels[0].y.unit).toBe("°");
});

test("a path has a dot for each frame", async () => {
  const bodies = [{ ...ball, velocity: [0, 0, 3] }];
  const chart = await plotOf({ bodies }, { path: "zy", fps: 24 });
  const svg = readSvg(chartSvg(chart));
  expect(labels(chart)).toEqual(["Position z, Position y"]);
  const across = svg.dots.map(([x]) => svg.valueAt("x", x));
  expect(across).toEqual(
    near(
      Array.from({ length: 25 }, (_, frame) => frame / 8),
      2,
    ),
  );
});

test("a scene that steps faster than any display has fewer dots, unless fps is given", async () => {
  const scene = { bodies: [{ ...ball, velocity: [3, 0, 0] }], rate: 500, duration: 0.4 };
  const dots = async (fps) => readSvg(chartSvg(await plotOf(scene, { path: "xy", fps }))).dots;
  expect(await dots(undefined)).toHaveLength(11);
  expect(await dots(500)).toHaveLength(201);
});

test("with no options, what changes is drawn", async () => {
  const floor = { type: "static", shape: { type: "plane" } };
  const dropped = await plotOf({ bodies: [floor, ball] });
  expect([labels(dropped), names(dropped)]).toEqual([["Position y"], ["ball"]]);
  const thrown = await plotOf({ bodies: [{ ...ball, velocity: [2, 0, 0] }] });
  expect(labels(thrown)).toEqual(["Position y", "Position x", "Position x, Position y"]);
  const still = readSvg(chartSvg(await plotOf({ bodies: [floor] })));
  expect(still.texts).toContain("Nothing here can move.");
});

test("a single frame is a dot", async () => {
  const svg = readSvg(chartSvg(await plotOf({ bodies: [ball] }, { duration: 0 })));
  expect(svg.dots.map(([, y]) => svg.valueAt("y", y))).toEqual(near([9], 2));
});

test("a single frame has a velocity", async () => {
  const bodies = [{ ...ball, velocity: [3, 0, 0] }];
  expect(values(await plotOf({ bodies }, { duration: 0, channels: ["vx"] }))).toEqual([
    near([3], 2),
  ]);
});

test("an object leaves a gap while it is away, and no false speed on its return", async () => {
  const body = { ...ball, velocity: [2, 0, 0] };
  const timeline = [
    { time: 0.3, type: "remove", body: "ball" },
    { time: 0.6, type: "add", body },
  ];
  const scene = { bodies: [body], timeline, gravity: [0, 0, 0] };
  const [x, speed] = values(await plotOf(scene, { channels: ["x", "speed"], fps: 5 }));
  expect(x).toEqual([...near([0, 0.4], 4), NaN, ...near([0, 0.4, 0.8], 4)]);
  expect(speed).toEqual([...near([2, 2], 2), NaN, ...near([2, 2, 2], 2)]);
});

test("of thousands of bodies a few of each kind are drawn, and the chart says so", async () => {
  const crowd = { name: "pea", shape, repeat: { type: "grid", count: [50, 1, 40] } };
  const scene = { bodies: [crowd, ball], duration: 0.1 };
  const chart = await plotOf(scene);
  expect(names(chart)).toHaveLength(8);
  expect(names(chart)).toEqual(expect.arrayContaining(["pea_0", "pea_1999", "ball"]));
  expect(chart.notes[0]).toContain("8 of 2,001 objects");
  const chosen = await plotOf(scene, { objects: ["pea_777", "pea"] });
  expect(names(chosen)[0]).toBe("pea_777");
  expect(chosen.notes[0]).toContain("8 of 2,000 objects");
});

test("an object's own name means it alone", async () => {
  const bodies = [{ ...ball, name: "ball_2", position: [1, 0, 0] }, ball];
  expect(names(await plotOf({ bodies }, { objects: ["ball"] }))).toEqual(["ball"]);
});

test.for([
  [{ objects: ["bal"] }, 'objects: no object is named "bal" in these frames. Did you mean "ball"?'],
  [{ objects: ["crate"] }, 'Use "ball".'],
  [{ channels: ["sped"] }, 'channels: these objects have no channel "sped". Did you mean "speed"?'],
  [{ channels: ["constructor"] }, 'Use "x", "y", "z"'],
  [{ channels: [] }, "channels: needs at least 1 entry."],
  [{ path: "xw" }, 'path: must be "xy", "xz" or "zy"'],
  [{ against: "frame" }, 'Did you mean "frames"?'],
  [{ fps: 0 }, "fps: must be positive"],
  [{ channel: ["y"] }, 'Did you mean "channels"?'],
  [{ objects: [..."abcdef"], fps: 1000, duration: 3000 }, "the limit is 64,000,000"],
])("%j is refused", async ([options, message]) => {
  await expect(plotOf({ bodies: [ball] }, options)).rejects.toThrow(message);
});

test("the picture in the docs is current", async () => {
  const options = { path: "xy", duration: 6, title: "bouncing-ball.json", height: 360 };
  const svg = chartSvg(await plot(example("bouncing-ball"), options));
  await expect(svg).toMatchFileSnapshot("../../docs/images/bouncing-ball.svg");
});
