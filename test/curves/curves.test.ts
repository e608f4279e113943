import { buffer, text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { validateBytes } from "gltf-validator";
import { WebIO } from "@gltf-transform/core";
import { expect, test } from "vitest";
import { curveKeys, encodeCurve, ruleCurve, sampleKeys } from "../../src/curves/index.ts";
import { quat, vec3 } from "../../src/math/index.ts";
import { readWorkbook } from "../formats/xlsx-file.ts";

const file = (options, format, more = {}) => encodeCurve(ruleCurve(options), { format, ...more });
const table = async (options, more) =>
  parse(await text(file(options, "csv", more)), { columns: true, cast: true });

test("three lengths side by side fall in the reference times", async () => {
  const options = { type: "topple", length: [0.6, 1, 1.5], gravity: 9.8 };
  const printed = await text(file(options, "txt"));
  expect(printed).toMatch(
    /0\.900 s, on frame 22[^]*1\.162 s, on frame 28[^]*1\.423 s, on frame 35/,
  );
  const rows = await table(options);
  expect(rows).toHaveLength(36);
  expect(rows[21]["angle (0.6 m)"]).toBeLessThan(90);
  expect(rows[22]["angle (0.6 m)"]).toBe(90);
  expect(rows[35]["x (1.5 m)"]).toBe(1.5);
});

test("the rectangle rule stands beside the accurate curve", async () => {
  const rows = await table({ type: "topple", step: 0.1, fps: 10, startAngle: 0.1 });
  const second = 0.1 + 0.01 * 9.81 * Math.sin(0.1);
  expect(rows[2]["angle (1 m by rectangles)"]).toBeCloseTo((second * 180) / Math.PI, 10);
  expect(rows[2]["angle (1 m)"]).toBeGreaterThan(rows[2]["angle (1 m by rectangles)"]);
});

test("with either axis up, the rotation carries the upright body to its position", async () => {
  const heading = fc.integer({ min: 0, max: 23 }).map((turn) => (turn * Math.PI) / 12);
  const property = fc.asyncProperty(fc.constantFrom("y", "z"), heading, async (up, turn) => {
    const [a, b] = [Math.cos(turn), Math.sin(turn)];
    const direction = up === "y" ? [a, 0, b] : [a, b, 0];
    const row = (await table({ type: "topple", up, direction }))[20];
    const rotation = ["rx", "ry", "rz"].map((name) => ((row[name] ?? 0) * Math.PI) / 180);
    const turned = quat.rotate(
      quat.fromRotationVector(rotation),
      up === "y" ? [0, 1, 0] : [0, 0, 1],
    );
    [..."xyz"].forEach((name, axis) => expect(row[name] ?? 0).toBeCloseTo(turned[axis], 10));
    expect(vec3.dot(turned, direction)).toBeCloseTo(Math.sin((row.angle * Math.PI) / 180), 10);
  });
  await fc.assert(property, { seed: 5, numRuns: 20 });
});

test("with Z up, vectors are given with Z up, and the squash is along Z", async () => {
  const landed = (await table({ type: "jump", up: "z", to: [3, 2, 1] })).at(-1);
  expect(landed).toMatchObject({ x: 3, y: 2, z: 1 });
  const flat = (await table({ type: "squash", up: "z" }))[16];
  expect([flat.sz, flat.sx, flat.sy]).toEqual([flat.z / 0.25, 1 / Math.sqrt(flat.sz), flat.sx]);
});

test("a fall takes two keys, and a bounce one broken key at each impact", async () => {
  expect(await table({ type: "fall" }, { keys: true })).toHaveLength(2);
  const keys = await table(
    { type: "bounce", height: 5, gravity: 10, bounciness: 0.5 },
    { keys: true },
  );
  expect(keys.slice(0, 4).map(({ time }) => +time.toFixed(9))).toEqual([0, 1, 2, 2.5]);
  expect(keys[1].inSlope).toBeCloseTo(-10, 6);
  expect(keys[1].outSlope).toBeCloseTo(5, 6);
  expect(keys.length).toBeLessThan(12);
});

test.for([
  { type: "topple", length: [0.6, 3], startAngle: 0.001 },
  { type: "jump", to: [3, 1, 0], fallMultiplier: 3 },
  { type: "bounce", velocity: [1, 0, 0], speedKept: 0.8 },
  { type: "bounce", bounciness: "flubber" },
  { type: "squash", material: ["hard", "soft"] },
  { type: "squash", frequency: 200, dampingRatio: 0.3, stretch: 0.001 },
  { type: "squash", material: "soft", height: 12 },
])("keys reproduce %j between frames too", (options) => {
  const curve = ruleCurve(options);
  for (const { name, channel, keys } of curveKeys(curve, { tolerance: 0.002 })) {
    const motion = curve.motions.find((each) => each.name === name);
    const { at } = motion.channels.find((each) => each.name === channel);
    let worst = 0;
    for (let step = 0; step <= 5003; step++) {
      const time = (step / 5003) * (curve.lastFrame / curve.fps);
      worst = Math.max(worst, Math.abs(sampleKeys(keys, time) - at(time)));
    }
    expect(worst, `${name} ${channel}`).toBeLessThanOrEqual(0.002);
  }
});

test("a wanted depth gives the stiffness that sinks it so far", async () => {
  const json = await text(file({ type: "squash", depth: 0.1, dampingRatio: 0 }, "json"));
  const [{ stiffness, measuredDepth, duration }] = JSON.parse(json).motions;
  // The spring holds all the energy of a fall of 2.1 m.
  expect(stiffness).toBeCloseTo((2 * 9.81 * 2.1) / 0.01, 4);
  expect(measuredDepth).toBeCloseTo(0.1, 6);
  expect(duration).toBeNull();
});

test("a .glb turns a root node at the pivot, from 5° to flat", async () => {
  const bytes = new Uint8Array(await buffer(file({ type: "topple", fps: 30 }, "glb")));
  expect((await validateBytes(bytes)).issues.numErrors).toBe(0);
  const [channel] = (await new WebIO().readBinary(bytes))
    .getRoot()
    .listAnimations()[0]
    .listChannels();
  expect([channel.getTargetNode().getName(), channel.getTargetPath()]).toEqual(["1 m", "rotation"]);
  const rotations = channel.getSampler().getOutput();
  expect(rotations.getElement(0, [])[2]).toBeCloseTo(-Math.sin(Math.PI / 72), 6);
  expect(rotations.getElement(35, [])[2]).toBeCloseTo(-Math.SQRT1_2, 6);
});

test("charts name each motion, and a jump's workbook charts its frames", async () => {
  expect(await text(file({ type: "squash", material: ["hard", "soft"] }, "svg"))).toMatch(
    />hard<[^]*>soft</,
  );
  const { sheets, charts } = readWorkbook(
    await buffer(file({ type: "jump" }, "xlsx", { keys: true })),
  );
  expect(Object.keys(sheets)).toEqual(["Frames", "Summary", "Keys"]);
  expect(charts[0].series[0].y[6]).toBeCloseTo(Math.sqrt(2 * 9.81) / 4 - 9.81 / 32, 12);
});

test.for([
  [{ type: "topple", length: [1, -1] }, /^length: must be positive/],
  [{ type: "topple", length: [] }, /^length: takes 1 to 8/],
  [{ type: "topple", lenght: 1 }, /Did you mean "length"/],
  [{ type: "topple", up: "z", direction: [0, 0, 1] }, /^direction: must be level, with a z of 0/],
  [{ type: "fall", fps: 0 }, /^fps: must be positive/],
  [{ type: "bounce", fps: 10_000, duration: 80_000 }, /^duration: .*800,000,001 rows/],
  [{ type: "flal" }, /^type: .*"fall"/],
])("%j is refused", ([options, message]) => {
  expect(() => ruleCurve(options)).toThrow(message);
});
