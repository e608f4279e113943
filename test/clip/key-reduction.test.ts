import fc from "fast-check";
import { expect, test } from "vitest";
import { samplePose } from "../../src/clip/index.ts";
import { bakeClip } from "../../src/scene/bake.ts";
import { blendAt, cornerError, dot, keysOf, turn } from "../bake/geometry.ts";
import { scripted } from "../bake/scripted.ts";

const RUNS = { seed: 20, numRuns: 150 };
const between = (min, max) =>
  fc.integer({ min: 0, max: 1e6 }).map((n) => min + ((max - min) * n) / 1e6);
const decades = (min, max) => between(min, max).map((power) => 10 ** power);
const triple = (part) => fc.tuple(part, part, part);

/** Stretches of rest, jitter, drift, flight, tumbling and squash, with jumps between them. */
const stretch = fc.record({
  frames: fc.integer({ min: 1, max: 40 }),
  vigor: fc.oneof(fc.constant(0), decades(-5, 1)),
  velocity: triple(between(-5, 5)),
  acceleration: triple(between(-10, 10)),
  axis: triple(between(0.1, 1)),
  spin: between(-15, 15),
  wobble: between(0, 1),
  jitter: fc.oneof(fc.constant(0), decades(-6, -2)),
  jump: fc.oneof(fc.constant(0), decades(-4, 1)),
  squash: fc.oneof(fc.constant(0), between(0, 0.8)),
  flipsSign: fc.boolean(),
});

function posesOf(stretches) {
  let position = [0, 0, 0];
  let angle = 0;
  return stretches.flatMap((s) => {
    const start = position;
    return Array.from({ length: s.frames }, (_, frame) => {
      const t = (frame / 60) * s.vigor;
      const noise = (n) => s.jitter * Math.sin(1e3 * (frame + 1) * (n + 1));
      position = start.map(
        (x, i) => x + s.jump + s.velocity[i] * t + (s.acceleration[i] * t * t) / 2 + noise(i),
      );
      angle += (s.spin * s.vigor) / 60 + noise(3);
      const axis = s.axis.map((x, i) => x + s.wobble * Math.sin(t * (i + 1)));
      const rotation = turn(axis, angle).map((x) => (s.flipsSign && frame % 2 ? -x : x));
      const height = 1 + s.squash * Math.sin(5 * t);
      return { position, rotation, scale: [height ** -0.5, height, height ** -0.5] };
    });
  });
}

const motion = fc.array(stretch, { minLength: 1, maxLength: 6 }).map(posesOf);

async function reduce(poses, size, tolerance) {
  const shape = { type: "box", size };
  const actor = { name: "box", shape, at: (time) => poses[Math.round(time * 60)] };
  const clip = await bakeClip(scripted([actor]), { duration: (poses.length - 1) / 60, tolerance });
  return clip.nodes[0];
}

async function nodeOf(at, { shape, ...options } = {}) {
  const actor = { name: "box", at, ...(shape && { shape }) };
  return (await bakeClip(scripted([actor], { duration: 10 }), options)).nodes[0];
}

test("no corner strays past the tolerance, whether a player slerps or blends the numbers", () =>
  fc.assert(
    fc.asyncProperty(motion, triple(decades(-3, 1.5)), decades(-5, -1), async (poses, size, e) => {
      const node = await reduce(poses, size, e);
      poses.forEach((truth, frame) => {
        const played = samplePose(node, frame / 60);
        expect(cornerError(size, played, truth)).toBeLessThanOrEqual(e);
        if (!node.tracks.rotation) return;
        const rotation = blendAt(node.tracks.rotation, frame / 60);
        expect(cornerError(size, { ...played, rotation }, truth)).toBeLessThanOrEqual(e);
      });
    }),
    RUNS,
  ));

test("keys lie on frames, in order, and rotations are unit and never flip sign", () =>
  fc.assert(
    fc.asyncProperty(motion, triple(decades(-3, 1)), decades(-5, 0), async (poses, size, e) => {
      const { tracks } = await reduce(poses, size, e);
      for (const { times } of Object.values(tracks).filter(Boolean)) {
        const frames = Array.from(times, (time) => Math.round(time * 60));
        expect([...times]).toEqual([...new Set(frames)].sort((a, b) => a - b).map((f) => f / 60));
      }
      (tracks.rotation ? keysOf(tracks.rotation) : []).forEach((key, i, keys) => {
        expect(Math.hypot(...key)).toBeCloseTo(1, 12);
        if (i > 0) expect(dot(key, keys[i - 1])).toBeGreaterThanOrEqual(0);
      });
    }),
    RUNS,
  ));

test("a body that never moves has no tracks", async () => {
  const node = await nodeOf(() => ({ position: [1, 2, 3], rotation: turn([1, 2, 3], 1) }));
  expect(Object.values(node.tracks).filter(Boolean)).toEqual([]);
  expect(node.rest.position).toEqual([1, 2, 3]);
});

test("a body that trembles far under the tolerance costs two keys a track", async () => {
  const noise = (time) => 2e-5 * Math.sin(1e4 * time);
  const { tracks } = await nodeOf((t) => ({
    position: [noise(t), noise(2 * t), noise(3 * t)],
    rotation: turn([1, 1, 0], noise(5 * t)),
  }));
  expect([tracks.position.times.length, tracks.rotation.times.length]).toEqual([2, 2]);
});

test("steady motion, a stop and a long rest cost the start and the stop", async () => {
  const { tracks } = await nodeOf((t) => ({ position: [3 * Math.min(t, 2), 0, 0] }));
  expect([...tracks.position.times]).toEqual([0, 2]);
});

test("a parabola gets keys as far apart as its sag allows", async () => {
  // A chord over T seconds sags by gT²/8, and position has 45% of the tolerance.
  const framesApart = Math.floor(60 * Math.sqrt((8 * 0.045) / 9.81));
  const { tracks } = await nodeOf((t) => ({ position: [2 * t, -4.905 * t * t, t] }), {
    tolerance: 0.1,
  });
  expect(tracks.position.times.length).toBe(Math.ceil(600 / framesApart) + 1);
});

test("the same sway costs a long beam more keys than a die", async () => {
  const sway = (t) => ({ rotation: turn([0, 0, 1], 0.1 * Math.sin(t)) });
  const keyCount = async (length) => {
    const { tracks } = await nodeOf(sway, { shape: { type: "box", size: [length, 0.01, 0.01] } });
    return tracks.rotation.times.length;
  };
  expect(await keyCount(10)).toBeGreaterThan(10 * (await keyCount(0.01)));
});

test("a wheel keeps its direction and its count of turns at any frame rate", () =>
  fc.assert(
    fc.asyncProperty(
      // The second makes exactly one turn a frame at 24 frames a second.
      fc.oneof(between(-180, 180), fc.constant(48 * Math.PI)),
      fc.constantFrom(1, 10, 24, 25, 29.97, 60, 144),
      async (spin, fps) => {
        const at = (t) => ({ rotation: turn([0, 0, 1], spin * t) });
        const node = await nodeOf(at, { fps, duration: 2 });
        for (let time = 0; time < 1.9; time += 0.0137) {
          expect(cornerError([1, 1, 1], samplePose(node, time), at(time))).toBeLessThan(1e-6);
        }
      },
    ),
    { ...RUNS, numRuns: 60 },
  ));
