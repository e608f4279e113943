import fc from "fast-check";
import { expect, test } from "vitest";
import { IDENTITY_POSE } from "../../src/clip/clip.ts";
import { samplePose, sampleWorldPoint } from "../../src/clip/index.ts";
import { quat, vec3 } from "../../src/math/index.ts";
import { addSpringChains, springChain } from "../../src/rules/index.ts";

const TAU = 2 * Math.PI;

/** A straight chain 1 m long. */
const line = (bones, root = [0, 0, 0], along = [0, 0, 1]) =>
  Array.from({ length: bones + 1 }, (_, i) => vec3.addScaled(root, along, i / bones));

/** The chain's points on every frame. */
function play(options, pointsAt, fps, seconds) {
  const chain = springChain({ points: pointsAt(0), ...options });
  const steps = Array.from({ length: Math.round(seconds * fps) }, (_, i) => (i + 1) / fps);
  return [chain.points, ...steps.map((time) => chain.step(1 / fps, pointsAt(time)))];
}

/** The period and the damping ratio of the last full swing of the tip along X. */
function ringing(frames, fps, rest) {
  const x = frames.map((points) => points.at(-1)[0] - rest);
  const rises = [...x.keys()].filter((i) => x[i] < 0 && x[i + 1] >= 0).slice(-3);
  const [, a, b] = rises.map((i) => (i + x[i] / (x[i] - x[i + 1])) / fps);
  const [first, second] = [0, 1].map((k) => Math.max(...x.slice(rises[k], rises[k + 1])));
  return { period: b - a, dampingRatio: Math.log(first / second) / TAU };
}

test.each([1, 8])("%d bones ring at the frequency and the damping ratio given", (bones) => {
  const nudged = (time) => line(bones, [Math.min(time, 0.1) / 10, 0, 0]);
  const frames = play({ frequency: 2, dampingRatio: 0.05 }, nudged, 120, 2.2);
  const { period, dampingRatio } = ringing(frames, 120, 0.01);
  expect(period).toBeCloseTo(0.5, 2);
  expect(dampingRatio).toBeCloseTo(0.05, 3);
});

test("a limp bone swings as a rod does, at √(3g / 2l)", () => {
  const nudged = (time) => line(1, [Math.min(time, 0.1) / 10, 0, 0], [0, -1, 0]);
  const frames = play({ frequency: 0.001, dampingRatio: 0, gravity: "earth" }, nudged, 60, 6);
  expect(ringing(frames, 60, 0.01).period).toBeCloseTo(TAU / Math.sqrt(1.5 * 9.81), 3);
});

test("it starts sagged as a cantilever does, by 3.516²·g / 8ω², and stays there", () => {
  const frames = play({ frequency: 4, gravity: 9.81 }, () => line(12), 30, 0.2);
  const sag = (3.516 ** 2 * 9.81) / 8 / (4 * TAU) ** 2;
  expect(-frames[0][12][1] / sag).toBeCloseTo(1, 2);
  expect(vec3.distance(frames[0][12], frames.at(-1)[12])).toBeLessThan(1e-6);
});

const sway = (hertz, size) => (time) => size * (1 - Math.cos(TAU * hertz * time));

test.each([
  ["a slow sway", {}, (t) => line(5, [sway(1, 0.2)(t), 0, 0])],
  ["resonance", { dampingRatio: 0.1 }, (t) => line(5, [sway(2, 0.03)(t), 0, 0])],
  ["a quick shake", { frequency: 3 }, (t) => line(5, [sway(3, 0.05)(t), 0, 0])],
  ["a sudden start and stop", { frequency: 3 }, (t) => line(5, [2 * Math.min(t, 2 / 3), 0, 0])],
  ["a stiff chain's quick shake", { frequency: 4 }, (t) => line(5, [sway(3, 0.05)(t), 0, 0])],
  ["a very stiff chain's slow sway", { frequency: 8 }, (t) => line(5, [sway(1, 2)(t), 0, 0])],
  ["a turn between frames", { frequency: 6 }, (t) => line(5, [sway(2, 0.3)(t), 0, 0])],
  ["a stop between frames", { frequency: 4 }, (t) => line(5, [2 * Math.min(t, 0.68), 0, 0])],
  [
    "a wag",
    { gravity: "earth" },
    (t) => line(5, [0, 0, 0], quat.rotate(quat.fromEuler(0, sway(1.5, 0.4)(t), 0), vec3.Z)),
  ],
  ["a sway against its limit", { maxAngle: 0.1 }, (t) => line(5, [sway(1.5, 0.2)(t), 0, 0])],
])(
  "in %s the swing is the same within 2 per cent at 30, 60 and 165 frames a second",
  (_, options, pointsAt) => {
    // The three rates share a frame every 1/15 s.
    const swings = [30, 60, 165].map((fps) =>
      play(options, pointsAt, fps, 1.2)
        .filter((_, frame) => frame % (fps / 15) === 0)
        .map((points, i) => vec3.subtract(points[5], pointsAt(i / 15)[5])),
    );
    const peak = Math.max(...swings[2].map(vec3.length));
    expect(peak).toBeGreaterThan(0.05);
    for (const swing of swings.slice(0, 2)) {
      const gap = Math.max(...swing.map((offset, i) => vec3.distance(offset, swings[2][i])));
      expect(gap / peak).toBeLessThan(0.02);
    }
  },
);

test("uneven frames give the swing of even ones", () => {
  const pointsAt = (t) => line(3, [sway(2, 0.1)(t), 0, 0]);
  const even = play({ frequency: 4 }, pointsAt, 200, 1).map((points) => points[3][0]);
  const peak = Math.max(...even.map((x, i) => Math.abs(x - pointsAt(i / 200)[3][0])));
  const ticks = fc.array(fc.integer({ min: 1, max: 7 }), { minLength: 28, maxLength: 28 });
  fc.assert(
    fc.property(ticks, (gaps) => {
      const chain = springChain({ points: pointsAt(0), frequency: 4 });
      let now = 0;
      gaps.forEach((gap, frame) => {
        const tip = chain.step(gap / 200, pointsAt((now += gap) / 200))[3];
        // The first frames cannot yet tell a jerk from a steady pull.
        if (frame > 2) expect(Math.abs(tip[0] - even[now]) / peak).toBeLessThan(0.02);
      });
    }),
    { seed: 5, numRuns: 10 },
  );
});

test("at any stiffness, thrown about, it keeps its lengths and its limit", () => {
  const place = fc.tuple(...[0, 1, 2].map(() => fc.integer({ min: -50, max: 50 })));
  const tuning = fc.record({
    frequency: fc.constantFrom(0.001, 0.5, 5, 80, 1e4),
    dampingRatio: fc.constantFrom(0, 0.3, 1000),
    maxAngle: fc.constantFrom(0, 0.3, 2, Math.PI),
  });
  const jumps = fc.array(fc.tuple(place, place, fc.constantFrom(0, 0.001, 0.03)), { maxLength: 6 });
  fc.assert(
    fc.property(tuning, jumps, (options, frames) => {
      const chain = springChain({ points: line(4), ...options });
      for (const [root, along, dt] of frames) {
        const points = chain.step(dt, line(4, root, vec3.normalize(along, vec3.Z)));
        chain.turns.forEach((turn, i, turns) => {
          expect(vec3.distance(points[i], points[i + 1])).toBeCloseTo(0.25, 10);
          expect(quat.angleBetween(turns[i - 1] ?? quat.IDENTITY, turn)).toBeLessThan(
            options.maxAngle + 1e-6,
          );
        });
      }
    }),
    { seed: 7, numRuns: 60 },
  );
});

test.each([1, 30, 1e4])("at %d Hz it comes to rest after a teleport", (frequency) => {
  const frames = play(
    { frequency, dampingRatio: 0.7 },
    (t) => line(4, [t > 0 ? 100 : 0, 0, 0]),
    30,
    3,
  );
  expect(vec3.distance(frames.at(-1)[4], [100, 0, 1])).toBeLessThan(1e-3);
});

/** Hips that sway along X with a tail of three bones, in a rig of some scale. */
function creature({ fps = 30, path = sway(1, 0.2), scale = [1, 1, 1], unit = 1, stride = 0 } = {}) {
  const times = Float64Array.from({ length: fps + 1 }, (_, i) => i / fps);
  const values = Float64Array.from([...times].flatMap((t) => [path(t) / unit, 0, stride * t]));
  const node = (name, parent, rest, tracks = {}) => ({
    name,
    parent,
    rest: { ...IDENTITY_POSE, ...rest },
    tracks,
  });
  const bone = { position: [0, 1 / 3 / unit, 0] };
  const nodes = [
    node("rig", undefined, { scale: vec3.scale(scale, unit) }),
    node("hips", 0, {}, { position: { times, values } }),
    node("tail1", 1, { rotation: quat.fromEuler(Math.PI / 2, 0, 0) }),
    node("tail2", 2, bone),
    node("tail3", 3, bone),
    node("tailEnd", 4, bone),
    node("mixamorig:Head", 1, bone),
  ];
  return { duration: 1, fps, nodes };
}

const tailOf = (clip, time) =>
  clip.nodes.slice(2, 6).map((node) => sampleWorldPoint(clip, node, time));

// At 480 frames a second nothing lies between frames, so a clip and a live chain see the same path.
const brief = (options) => ({ ...creature({ fps: 480, ...options }), duration: 0.25 });

test.each([
  ["metres", {}],
  ["centimetres", { unit: 0.01 }],
  ["a mirror", { scale: [-2, 2, 2] }],
])("a clip in %s swings as the live chain does", (_, options) => {
  const clip = brief(options);
  const before = structuredClone(clip);
  const swung = addSpringChains(clip, [{ root: "tail1", gravity: "moon" }]);
  play({ gravity: "moon" }, (time) => tailOf(clip, time), 480, 0.25).forEach((points, frame) => {
    expect(vec3.distance(tailOf(swung, frame / 480)[3], points[3])).toBeLessThan(1e-9);
  });
  expect(clip).toEqual(before);
  expect(swung.nodes.map(({ tracks }) => Object.keys(tracks).join())).toEqual([
    "",
    "position",
    "rotation",
    "rotation",
    "rotation",
    "",
    "",
  ]);
});

test("under an uneven scale the bones point as the live chain's do", () => {
  const clip = brief({ scale: [3, 1, 0.5] });
  const [, , joint, tip] = tailOf(addSpringChains(clip, [{ root: "tail1" }]), 0.25);
  const live = play({}, (time) => tailOf(clip, time), 480, 0.25).at(-1);
  const turn = quat.between(vec3.subtract(tip, joint), vec3.subtract(live[3], live[2]));
  expect(turn[3]).toBeCloseTo(1, 12);
});

test.each([
  [2, sway(1, 0.2)],
  [8, sway(2, 0.2)],
  [8, (t) => 2 * (Math.min(Math.max(t, 0.11), 0.68) - 0.11)],
  [15, (t) => 2 * Math.min(t, 0.4)],
])(
  "at %d Hz a clip's swing is the same within 2 per cent at 30, 60 and 165 frames a second",
  (frequency, path) => {
    const chain = { root: "tail1", end: "tail3", tip: [0, 0.5, 0], frequency };
    const swings = [30, 60, 165].map((fps) => {
      const swung = addSpringChains(creature({ fps, path }), [chain]);
      return Array.from({ length: 16 }, (_, i) => tailOf(swung, i / 15)[3][0] - path(i / 15));
    });
    const peak = Math.max(...swings[2].map(Math.abs));
    expect(peak).toBeGreaterThan(0.001);
    for (const swing of swings.slice(0, 2)) {
      expect(Math.max(...swing.map((x, i) => Math.abs(x - swings[2][i]))) / peak).toBeLessThan(
        0.02,
      );
    }
  },
);

test("a cycle that travels ends as it starts, in mid-swing", () => {
  const clip = creature({ stride: 2 });
  const bone = addSpringChains(clip, [{ root: "tail1", loop: true }]).nodes[2];
  const [start, end] = [0, 1].map((time) => samplePose(bone, time).rotation);
  expect(quat.angleBetween(start, end)).toBeLessThan(1e-4);
  expect(quat.angleBetween(start, bone.rest.rotation)).toBeGreaterThan(0.02);
});

test.each([
  [{ root: "tial1" }, 'chains[0].root: no bone is named "tial1". Did you mean "tail1"?'],
  [{ root: "Head" }, 'Did you mean "mixamorig:Head"?'],
  [{ root: "hips" }, 'forks at "hips"'],
  [{ root: "tail2", end: "tail1" }, 'chains[0].end: "tail1" is not under "tail2"'],
  [{ root: "tailEnd" }, 'Give "tip"'],
  [{ root: "hips", end: "tail3" }, '"tail1" is at the same place as its parent'],
  [{ root: "tail1", gravity: "mon" }, 'Did you mean "moon"?'],
  [{ root: "tail1", gravity: [0, "x", 0] }, "gravity[1]: must be a number"],
  [{ root: "tail1", maxAngle: 45 }, "maxAngle: must be from 0 to 3.14"],
])("%j is refused", (chain, message) => {
  expect(() => addSpringChains(creature(), [chain])).toThrow(message);
});

test("a live chain refuses the wrong number of points", () => {
  expect(() => springChain({ points: line(3) }).step(0.1, line(2))).toThrow("has 4 points, not 3");
  expect(() => springChain({ points: line(65) })).toThrow("at most 65");
});
