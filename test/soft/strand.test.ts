import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  add,
  ball,
  cylinder,
  dot,
  expectNear,
  G,
  length,
  record,
  run,
  scale,
} from "../world/kit.ts";
import { sphere, sub, turn, unit, X, Y, ZERO } from "../world/kit.ts";
import { heightsOf, onGround, pointsOf, runUntilAsleep, shownVolume, softIn } from "./solids.ts";

const strandIn = (keys, settings) => softIn({ type: "strand", ...keys }, settings);
const tipOf = (soft) => soft.positionOf(soft.particleCount - 1);
const lengthOf = (points) =>
  points.slice(1).reduce((sum, point, i) => sum + length(sub(point, points[i])), 0);

/** The point at a distance along the catenary from the origin to [span, rise]. */
function catenary(span, rise, total) {
  let [low, high] = [1e-3 * span, 1e3 * span];
  while (high - low > 1e-9 * low) {
    const a = Math.sqrt(low * high);
    if (2 * a * Math.sinh(span / (2 * a)) > Math.sqrt(total ** 2 - rise ** 2)) low = a;
    else high = a;
  }
  const start = Math.atanh(rise / total) - span / (2 * low);
  return (along) => {
    const end = Math.asinh(Math.sinh(start) + along / low);
    return [low * (end - start), low * (Math.cosh(end) - Math.cosh(start)), 0];
  };
}

describe("a hanging strand", () => {
  test.each([
    { total: 1, span: 0.98, rise: 0, segments: 10, rate: 60 },
    { total: 1, span: 0.8, rise: 0, segments: 150, rate: 30 },
    { total: 2, span: 0.7, rise: 0, segments: 40, rate: 240 },
    { total: 0.2, span: 0.12, rise: 0.08, segments: 20, rate: 120, radius: 0.001 },
    { total: 20, span: 15, rise: -4, segments: 64, rate: 60 },
  ])("falls from a level V into the catenary: $total m over $span m", (keys) => {
    const { total, span, rise, segments, rate, radius } = keys;
    const aside = Math.sqrt(total ** 2 - span ** 2 - rise ** 2) / 2;
    const made = strandIn(
      {
        paths: [[0, 0, 0, span / 2, rise / 2, aside, span, rise, 0]],
        segments,
        radius,
        damping: 6 / Math.sqrt(total),
        pins: [{ select: ["start", "end"] }],
      },
      { rate },
    );
    runUntilAsleep(made, 20);
    const at = catenary(span, rise, total);
    const errors = pointsOf(made.soft.positions).map((point, i) =>
      length(sub(point, at((total * i) / segments))),
    );
    expect(made.soft.asleep).toBe(true);
    expect(Math.max(...errors)).toBeLessThan(0.01 * total);
  });

  test("starts as it would hang, or in a bow of its length where it could not", () => {
    const { soft } = strandIn({ from: ZERO, to: [2, 0, 0], length: 3 });
    expectNear(soft.positionOf(16), catenary(2, 0, 3)(1.5), 0.005);
    for (const to of [ZERO, [0, -1, 0]]) {
      const points = pointsOf(strandIn({ from: ZERO, to, length: 3, segments: 7 }).soft.positions);
      expect(lengthOf(points)).toBeCloseTo(3, 4);
      expectNear(points.at(-1), to, 1e-4);
    }
  });

  test("stretches by F L / EA under a weight 300 times its own", () => {
    const weight = ball({
      shape: sphere(0.1),
      mass: 50,
      position: [0, -2.1, 0],
      linearDamping: 10,
    });
    const pins = [{ select: "start" }, { select: "end", body: "ball" }];
    const { world, soft } = strandIn(
      { from: ZERO, to: [0, -2, 0], stretch: 5e4, pins },
      { bodies: [weight] },
    );
    run(world, 2);
    expect((-tipOf(soft)[1] - 2) / ((50 * G * 2) / 5e4)).toBeCloseTo(1, 1);
  });

  test("holds two weights still over a drum", () => {
    const drum = { type: "static", shape: cylinder(0.2, 1), rotation: turn(X, Math.PI / 2) };
    const weights = [-1, 1].map((side) =>
      ball({ name: `w${side}`, shape: sphere(0.05), mass: 2, position: [0.21 * side, -1.05, 0] }),
    );
    const over = Array.from({ length: 13 }, (_, i) => [
      -0.21 * Math.cos((i * Math.PI) / 12),
      0.21 * Math.sin((i * Math.PI) / 12),
      0,
    ]);
    const paths = [[-0.21, -1, 0, ...over.flat(), 0.21, -1, 0]];
    const pins = [
      { select: "start", body: "w-1" },
      { select: "end", body: "w1" },
    ];
    const { world } = strandIn(
      { paths, segments: 48, radius: 0.01, pins },
      { bodies: [drum, ...weights] },
    );
    run(world, 1.5);
    for (const { name, position } of weights) expectNear(world.body(name).position, position, 0.01);
  });

  test("that lands on its end buckles and settles", () => {
    const { world, soft } = onGround({
      type: "strand",
      from: [0, 0.1, 0],
      to: [0.02, 2, 0.01],
      segments: 80,
      radius: 0.01,
    });
    run(world, 2);
    expect(heightsOf(soft.positions).high).toBeLessThan(0.05);
    expect(Math.max(...soft.velocities.map(Math.abs))).toBeLessThan(0.5);
  });

  test("lies down on the floor, its radius above it, and sleeps", () => {
    const made = onGround({ type: "strand", from: [0, 0.1, 0], to: [1, 0.6, 0], radius: 0.01 });
    runUntilAsleep(made, 5);
    expect(made.soft.asleep).toBe(true);
    expectNear(Object.values(heightsOf(made.soft.positions)), [0.01, 0.01], 0.001);
  });
});

describe("a clamped strand", () => {
  const [radius, massPerLength] = [0.01, 1000 * Math.PI * 0.01 ** 2];
  const rigidityOf = (modulus) => (modulus * Math.PI * radius ** 4) / 4;
  /** With one metre free. */
  const beam = (free, keys, settings) =>
    strandIn(
      {
        from: [-1 / free, 0, 0],
        to: [1, 0, 0],
        segments: free + 1,
        radius,
        pins: [{ select: "roots" }],
        ...keys,
      },
      settings,
    );

  test.each([
    [10, 1e9, 60],
    [40, 1e9, 240],
    [100, 2e10, 30],
  ])("sags by w L⁴ / 8EI: %i segments of %d Pa at %i Hz", (free, youngsModulus, rate) => {
    const { world, soft } = beam(free, { youngsModulus, damping: 25 }, { rate });
    run(world, 1);
    const sag = (massPerLength * G) / (8 * rigidityOf(youngsModulus));
    expect(Math.abs(-tipOf(soft)[1] / sag - 1)).toBeLessThan(0.03);
  });

  test("rings at 3.516 √(EI / m L⁴)", () => {
    const { world, soft } = beam(20, { youngsModulus: 1e9, damping: 0 }, { rate: 240 });
    const heights = record(world, 0.5, () => tipOf(soft)[1]);
    const halfPeriod = (heights.findIndex((y, i) => heights[i + 1] > y) + 1) / 240;
    expect(Math.PI / halfPeriod / (3.516 * Math.sqrt(rigidityOf(1e9) / massPerLength))).toBeCloseTo(
      1,
      1,
    );
  });
});

describe("hair", () => {
  test("keeps its direction at the root, and follows a head that moves and turns", () => {
    const directions = [0, 1, 2, 3, 4, 5].map((i) => unit([Math.cos(i), 0.8, Math.sin(i)]));
    const paths = directions.map((way) => [...scale(way, 0.1), ...scale(way, 0.34)]);
    const head = ball({ type: "kinematic", shape: sphere(0.1), position: ZERO });
    const made = strandIn(
      { paths, radius: 0.002, pins: [{ select: "roots", body: "ball" }] },
      { bodies: [head] },
    );
    const { world, soft } = made;
    Object.assign(world.body("ball"), { velocity: [2, 0, 0], angularVelocity: [0, Math.PI, 0] });
    run(world, 0.5);
    Object.assign(world.body("ball"), { velocity: ZERO, angularVelocity: ZERO });
    runUntilAsleep(made, 6);
    expect(soft.asleep).toBe(true);
    directions.forEach(([x, y, z], i) => {
      const points = pointsOf(soft.positions).slice(13 * i, 13 * (i + 1));
      const way = [z, y, -x];
      expectNear(points[0], add([1, 0, 0], scale(way, 0.1)), 1e-3);
      expect(dot(unit(sub(points[2], points[1])), way)).toBeGreaterThan(Math.cos(0.7));
      expect(points[12][1]).toBeLessThan(points[0][1]);
      expect(lengthOf(points)).toBeCloseTo(0.24, 3);
    });
  });
});

test("a strand is shown as a closed tube of its radius, facing out", () => {
  const { soft } = strandIn({ from: ZERO, to: [0, 2, 0], radius: 0.02, rotation: turn(Y, 1) });
  const octagon = 2 * Math.SQRT2 * 0.02 ** 2;
  expect(shownVolume(soft) / (octagon * (2 + 0.02 / 3))).toBeCloseTo(1, 4);
  expect(soft.mass).toBeCloseTo(1000 * Math.PI * 0.02 ** 2 * 2, 4);
});

test("no stiffness, mass or step makes a strand explode", () => {
  const power = (min, max) => fc.integer({ min, max }).map((exponent) => 10 ** exponent);
  const keys = fc.record({
    youngsModulus: power(6, 13),
    radius: power(-4, -1),
    segments: fc.integer({ min: 1, max: 40 }),
  });
  fc.assert(
    fc.property(keys, fc.constantFrom(10, 60, 500), (chosen, rate) => {
      const rope = { from: ZERO, to: [1, 0, 0], velocity: [0, 10, 5], pins: [{ select: "start" }] };
      const { world, soft } = strandIn({ ...rope, ...chosen }, { rate });
      run(world, 0.3);
      expect(lengthOf(pointsOf(soft.positions))).toBeLessThan(1.3);
      expect(Math.max(...soft.velocities.map(Math.abs))).toBeLessThan(60);
    }),
    { seed: 9, numRuns: 15 },
  );
});

test.each([
  [{ from: ZERO }, 'to: is missing. Give "from" and "to", or "paths".'],
  [{ from: ZERO, to: ZERO }, "to: is where it starts."],
  [{ from: ZERO, to: [2, 0, 0], length: 1 }, "length: 1 m does not reach"],
  [{ from: ZERO, to: Y, length: 2, segments: 1 }, "segments: one segment cannot be slack."],
  [{ from: ZERO, to: Y, mass: 1, density: 1 }, 'mass: give "mass" or "density", not both'],
  [{ to: Y, paths: [[...ZERO, ...Y]] }, 'to: give "to" or "paths", not both.'],
  [{ paths: [] }, "paths: needs at least one path."],
  [
    {
      paths: [
        [...ZERO, ...Y],
        [...Y, ...Y],
      ],
    },
    "paths[1]: segment 0 has no length",
  ],
  [{ paths: Array(100).fill([...ZERO, ...Y]), segments: 2000 }, "the limit is 100000."],
])("a strand that cannot be is refused: %#", (keys, message) => {
  expect(() => strandIn(keys)).toThrow(message);
});
