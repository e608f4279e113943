import fc from "fast-check";
import { expect, test } from "vitest";
import { quat, vec3 } from "../../../src/math/index.ts";
import { Posture, topmost } from "../../../src/motion/fix/posture.ts";
import { reach } from "../../../src/motion/fix/reach.ts";
import { fillSmoothest } from "../../../src/motion/fix/smoothest.ts";
import { range } from "./measures.ts";

const SPACE = { rotation: [0, 0, 0, 1], scale: 1 };
const within = (limit) => fc.integer({ min: -1000, max: 1000 }).map((n) => (n * limit) / 1000);
const vector = (limit) => fc.tuple(within(limit), within(limit), within(limit));

/** Pelvis, thigh, a twist bone, shin, foot and toe. Each bone's own axes are turned by `rests`. */
function leg({ bend, rests = Array(6).fill([0, 0, 0]), scale = [1, 1, 1], detached = false }) {
  const [c, s] = [Math.cos(bend / 2), Math.sin(bend / 2)];
  const places = [
    [0, 0, 0],
    [0.1, 0, 0],
    [0.1, -0.2 * c, 0.2 * s],
    [0.1, -0.45 * c, 0.45 * s],
    [0.1, -0.9 * c, 0],
    [0.1, -0.9 * c - 0.05, 0.15],
  ];
  const turns = rests.map(quat.fromRotationVector);
  const nodes = places.map((place, i) => {
    const parent = i === 0 ? undefined : i === 4 && detached ? 0 : i - 1;
    const back = quat.conjugate(turns[parent] ?? quat.IDENTITY);
    const position = quat.rotate(back, vec3.subtract(place, places[parent ?? 0]));
    const rotation = quat.multiply(back, turns[i]);
    return { parent, tracks: {}, rest: { position, rotation, scale: i ? [1, 1, 1] : scale } };
  });
  const joints = [1, 3, 4];
  const carried = joints.map((_, i) => topmost(nodes, joints.slice(i)));
  const hinges = [quat.rotate(quat.conjugate(turns[1]), vec3.X)];
  return { posture: new Posture(nodes, 0, SPACE), chain: { joints, carried, hinges } };
}

test("a foot reaches its goal at its old angle, whatever the bones' axes and the parent's scale", () => {
  const scale = fc.constantFrom([1, 1, 1], [2, 2, 2], [-1, 1, 1], [1.1, 1, 0.95]);
  const rests = fc.array(vector(2), { minLength: 6, maxLength: 6 });
  const property = fc.property(
    fc.record({ bend: fc.constantFrom(1.3, 1.8), rests, scale, detached: fc.boolean() }),
    vector(0.06),
    (shape, offset) => {
      const { posture, chain } = leg(shape);
      const [ankle, toe] = [4, 5].map((node) => vec3.add(posture.at(node), offset));
      reach(posture, chain, offset, [0, 0, 0]);
      expect(vec3.distance(posture.at(4), ankle)).toBeLessThan(1e-4);
      const isEven = shape.scale[0] !== 1.1;
      expect(vec3.distance(posture.at(5), toe)).toBeLessThan(isEven ? 1e-6 : 0.005);
      if (!isEven) return;
      expect(vec3.distance(posture.at(3), posture.at(4))).toBeCloseTo(0.45 * shape.scale[1], 6);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 100 });
});

test.each([0, -0.05, 0.3])("a knee bent by %f rad folds forward, in its plane", (bend) => {
  const { posture, chain } = leg({ bend });
  const span = 0.9 * Math.cos(bend / 2) - 0.1;
  reach(posture, chain, [0, 0.1, 0], [0, 0, 0]);
  const expected = [0.1, -span / 2, Math.sqrt(0.45 ** 2 - (span / 2) ** 2)];
  expect(vec3.distance(posture.at(3), expected)).toBeLessThan(1e-6);
});

test("a leg pulled past its length straightens without a snap, and does not stretch", () => {
  const knees = range(0, 100).map((mm) => {
    const { posture, chain } = leg({ bend: 0.6 });
    reach(posture, chain, [0, -mm / 1000, 0], [0, 0, 0]);
    expect(vec3.distance(posture.at(1), posture.at(4))).toBeLessThanOrEqual(0.9 + 1e-9);
    return posture.at(3)[2];
  });
  // Exact IK moves this knee 21 mm in the last millimetre.
  expect(Math.max(...knees.slice(1).map((z, i) => knees[i] - z))).toBeLessThan(0.005);
});

test("a blend is the cubic through its ends, and bends round a bound", () => {
  const cubic = (x) => x * (x - 1) * (x - 20) * 0.001;
  const values = Float64Array.from(range(0, 21), (x) => (x < 2 || x > 19 ? cubic(x) : 0));
  fillSmoothest(values, new Float64Array(22));
  values.forEach((value, x) => expect(value).toBeCloseTo(cubic(x), 9));
  fillSmoothest(values, new Float64Array(22), Array(22).fill([-0.8, Infinity]));
  expect(Math.min(...values)).toBeCloseTo(-0.8, 4);
  // Cutting the cubic off at the bound would leave a corner of 0.09.
  const bends = range(3, 15).map((x) => Math.abs(values[x - 1] - 2 * values[x] + values[x + 1]));
  expect(Math.max(...bends)).toBeLessThan(0.045);
});
