import { describe, expect, test } from "vitest";
import { World } from "../../../src/index.ts";
import {
  add,
  box,
  boxHull,
  boxMesh,
  compound,
  dice,
  expectNear,
  ground,
  make,
  rotate,
  scale,
  sphere,
  terrain,
  turn,
  Y,
  Z,
} from "../kit.ts";
import { CONVEX, distanceBetween, dotAt, gapAlong, poser, solid } from "./solids.ts";

const TYPES = Object.keys(CONVEX);
const TOLERANCE = 0.002;
const MARGIN = 0.3;

/** Moves the probe out from a start inside until the gap along its way is `gap`. */
function backOff(reach, probe, direction, gap) {
  const step = gap - gapAlong(reach, solid(probe), direction);
  return { ...probe, position: add(probe.position, scale(direction, step)) };
}

function checkPair(seed, makeBody, makeProbe, { deepest = -0.5, oracle = (body) => body } = {}) {
  const random = dice(seed);
  const seen = new Set();
  for (let i = 0; i < 30; i++) {
    const rotation = poser(random, i);
    const position = random.vector(5);
    const body = { type: "static", shape: makeBody(random), position, rotation: rotation() };
    const reach = solid(oracle(body));
    const start = { shape: makeProbe(random), position, rotation: rotation() };
    const probe = backOff(reach, start, random.direction(), random.between(-0.8, 0.2));
    const distance = distanceBetween(reach, solid(probe));
    if (distance < deepest || Math.abs(distance - MARGIN) < TOLERANCE) continue;

    const found = new World({ bodies: [body] }).overlap({ ...probe, margin: MARGIN });
    expect(found, `case ${i}, at ${distance}`).toHaveLength(distance < MARGIN ? 1 : 0);
    for (const { depth, normal, point } of found) {
      seen.add(Math.sign(depth));
      // The gap must be real along its normal, and no direction may give a greater one.
      expectNear(gapAlong(reach, solid(probe), normal), -depth, TOLERANCE);
      expect(-depth, `case ${i}`).toBeGreaterThan(distance - TOLERANCE);
      for (const each of [reach, solid(probe)]) {
        expect(distanceBetween(each, dotAt(point))).toBeLessThan(Math.abs(depth) + TOLERANCE);
      }
    }
  }
  expect([...seen].sort()).toEqual([-1, 1]);
}

const PAIRS = TYPES.flatMap((a) => TYPES.map((b) => [a, b]));

test.each(PAIRS)("a %s and a %s are as far apart, or as deep, as brute force finds", (a, b) => {
  checkPair(1 + 6 * TYPES.indexOf(a) + TYPES.indexOf(b), CONVEX[a], CONVEX[b]);
});

describe.each(TYPES)("a %s", (type) => {
  test("against a closed mesh", () => {
    checkPair(50, () => boxMesh(1, 1.4, 1.8), CONVEX[type], { deepest: -0.08 });
  });

  test("against a child of a nested compound", () => {
    const child = { shape: box(0.5, 0.8, 1.1), position: [0.2, 0, 0], rotation: turn(Z, 1) };
    const far = { shape: sphere(0.3), position: [0, 20, 0] };
    const nested = compound(far, { shape: compound(child), position: [0, 0.1, 0] });
    const { points } = boxHull(...child.shape.size);
    const corners = Array.from({ length: 8 }, (_, i) =>
      add(rotate(child.rotation, points.slice(3 * i, 3 * i + 3)), [0.2, 0.1, 0]),
    );
    const oracle = (body) => ({ ...body, shape: { type: "hull", points: corners.flat() } });
    checkPair(51, () => nested, CONVEX[type], { oracle });
  });

  test.each(["plane", "mesh", "heightfield"])("over a sloping %s", (kind) => {
    const random = dice(52);
    const tilt = turn(Z, Math.atan(0.3));
    const slope =
      kind === "plane" ? { rotation: tilt } : { shape: terrain(kind, 10, 16, (x) => 0.3 * x) };
    const { world } = make([ground(slope)]);
    const up = rotate(tilt, Y);
    for (let i = 0; i < 30; i++) {
      const gap = random.between(-0.04, 0.25);
      const start = {
        shape: CONVEX[type](random),
        position: random.vector(2),
        rotation: poser(random, i)(),
      };
      const [hit] = world.overlap({ ...backOff(() => 0, start, up, gap), margin: MARGIN });
      expectNear(-hit.depth, gap, TOLERANCE);
      expectNear(hit.normal, up, 0.01);
    }
  });
});
