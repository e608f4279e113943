import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { samplePose } from "../../src/clip/index.ts";
import { bake, bakeClip } from "../../src/scene/bake.ts";
import { InputError } from "../../src/schema/index.ts";
import { bytesOf, scripted } from "./scripted.ts";

const clock = { name: "clock", at: (t) => ({ position: [t, 0, 0] }) };
const crowd = (count, at) => Array.from({ length: count }, (_, i) => ({ name: `n${i}`, at }));

test.each([
  { rate: 60, fps: undefined, duration: 2, frames: 121, steps: 120 },
  { rate: 60, fps: 24, duration: 2, frames: 49, steps: 120 },
  { rate: 60, fps: 144, duration: 1, frames: 145, steps: 60 },
  { rate: 60, fps: 29.97, duration: 1, frames: 30, steps: 59 },
  { rate: 100, fps: 100, duration: 0.29, frames: 30, steps: 29 },
  { rate: 23.976, fps: undefined, duration: 10, frames: 240, steps: 239 },
  { rate: 60, fps: 24, duration: 0, frames: 1, steps: 0 },
])("frames show their own time: %j", async ({ rate, fps, duration, frames, steps }) => {
  const simulation = scripted([clock], { rate, duration });
  const rows = parse(Buffer.from(await bytesOf(bake(simulation, { format: "csv", fps }))), {
    columns: true,
    cast: true,
  });
  expect([rows.length, simulation.stepCount]).toEqual([frames, steps]);
  rows.forEach(({ time, x }, frame) => {
    expect(time).toBe(frame / (fps ?? rate));
    expect(x).toBeCloseTo(time, 9);
  });
});

test("a bake starts from the simulation's present state, at time 0", async () => {
  const simulation = scripted([clock]);
  await bakeClip(simulation);
  expect(samplePose((await bakeClip(simulation)).nodes[0], 0.5).position).toEqual([1.5, 0, 0]);
});

test("progress is reported for every frame", async () => {
  const reports = [];
  await bakeClip(scripted([clock]), {
    fps: 2,
    onProgress: ({ done, total }) => reports.push([done, total]),
  });
  expect(reports.join(" ")).toBe("1,3 2,3 3,3");
});

test("a signal stops a bake, even one raised by a timer", async () => {
  const simulation = scripted(crowd(100, clock.at), { duration: 10_000 });
  const baking = bakeClip(simulation, { signal: AbortSignal.timeout(10) });
  await expect(baking).rejects.toMatchObject({ name: "TimeoutError" });
});

test.each([
  [{ fps: 0 }, /^fps: must be positive/],
  [{ fps: NaN }, /^fps: must be a finite number/],
  [{ fps: "24" }, /^fps: must be a number/],
  [{ duration: -1 }, /^duration: must be from 0/],
  [{ tolerance: 0 }, /^tolerance: must be positive/],
  [{ tolerence: 1 }, /Did you mean "tolerance"\?/],
  [{ format: "obj" }, /^format: must be "glb", "gltf", "fbx", "csv" or "xlsx"/],
  [{ onProgress: true }, /^onProgress: must be a function/],
  [{ duration: 86_400 }, /^duration: 86400 s at 60 frames a second is 5,184,001 frames/],
  [{ duration: 100, fps: 100_000 }, /10,000,001 frames/],
  [{ duration: 3600 }, /216,001,000 poses for 1,000 moving objects/],
  [{ duration: 1000, format: "csv" }, /the limit is 40,000,000/],
])("%j is refused before a step is taken", (options, message) => {
  const simulation = scripted(crowd(1000, clock.at));
  const attempt = () => bake(simulation, { format: "glb", ...options });
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
  expect(simulation.stepCount).toBe(0);
});

test("objects that come later are refused as they come, if they make too many", async () => {
  const late = crowd(1000, (t) => t > 0.99 && {});
  const simulation = scripted(late, { duration: 3600 });
  await expect(bakeClip(simulation)).rejects.toThrow(/1,000 moving objects/);
  expect(simulation.stepCount).toBe(60);
});

test("a scene that is not playing, or a simulation of no set length, is explained", async () => {
  await expect(bakeClip({ bodies: [] })).rejects.toThrow(/playScene/);
  const endless = { ...scripted([clock]), duration: undefined };
  await expect(bakeClip(endless)).rejects.toThrow(/^duration: is missing/);
});

test("a pose that stops being finite is reported, not written", async () => {
  const lost = { name: "lost", at: (t) => ({ position: [0, t < 0.49 ? 0 : NaN, 0] }) };
  await expect(bakeClip(scripted([clock, lost]))).rejects.toThrow(/"lost" .* at 0\.500 s/);
});
