import fc from "fast-check";
import { expect, test } from "vitest";
import { Flock } from "../../src/flocks/index.ts";
import { vec3 } from "../../src/math/index.ts";
import { fly, INERT, leastDistance, meanOf, positionsOf, velocitiesOf } from "./flocks.ts";

/** The formulas of docs/flocks.md, over every pair. */
function bruteForce(positions, velocities, rules) {
  const { radius, spacing, maxForce, maxSpeed, separation, alignment, cohesion } = rules;
  return positions.map((here, i) => {
    const near = [...positions.keys()].filter(
      (j) => j !== i && vec3.distance(here, positions[j]) <= radius,
    );
    if (near.length === 0) return velocities[i];
    const pushes = near.map((j) => {
      const d = vec3.distance(here, positions[j]);
      return vec3.scale(
        vec3.subtract(here, positions[j]),
        Math.max(0, spacing / d - d / spacing) / d,
      );
    });
    const push = vec3.clampLength(
      vec3.scale(pushes.reduce(vec3.add), separation * maxForce),
      maxForce,
    );
    const match = vec3.subtract(meanOf(near.map((j) => velocities[j])), velocities[i]);
    const gather = vec3.subtract(meanOf(near.map((j) => positions[j])), here);
    const rest = vec3.addScaled(
      vec3.scale(match, 2 * alignment),
      gather,
      (cohesion * maxForce) / 2 / radius,
    );
    const force = vec3.add(push, vec3.clampLength(rest, Math.max(0, maxForce - vec3.length(push))));
    return vec3.clampLength(vec3.addScaled(velocities[i], force, 1 / 60), maxSpeed);
  });
}

test("the grid gives what a search of every pair gives, anywhere in space", () => {
  const tenths = (min, max) => fc.integer({ min, max }).map((n) => n / 10);
  const place = fc.constantFrom(0, -7, 900, -20_000);
  const cases = fc.record({
    seed: fc.nat(),
    count: fc.integer({ min: 1, max: 200 }),
    position: fc.tuple(place, place, place),
    spread: tenths(20, 200),
    radius: tenths(10, 60),
    separation: tenths(0, 10),
    alignment: tenths(0, 30),
    cohesion: tenths(1, 30),
  });
  fc.assert(
    fc.property(cases, (given) => {
      const rules = { ...INERT, ...given, spacing: 0.4 * given.radius, maxForce: 30, maxSpeed: 8 };
      const flock = new Flock(rules);
      const expected = bruteForce(positionsOf(flock), velocitiesOf(flock), rules);
      flock.step();
      const errors = velocitiesOf(flock).map((v, i) => vec3.distance(v, expected[i]));
      expect(Math.max(...errors)).toBeLessThan(1e-4);
    }),
    { seed: 8, numRuns: 40 },
  );
});

test("alignment brings order, and nothing else does", () => {
  // A flock in a ball may mill or split, so order is the mean cosine of the pairs within 6 m.
  function order(flock) {
    const points = positionsOf(flock);
    const headings = velocitiesOf(flock).map((v) => vec3.normalize(v));
    const cosines = points.flatMap((here, i) =>
      headings
        .slice(0, i)
        .filter((_, j) => vec3.distance(here, points[j]) < 6)
        .map((other) => vec3.dot(other, headings[i])),
    );
    return cosines.reduce((sum, cosine) => sum + cosine) / cosines.length;
  }
  const settings = { count: 200, bounds: { type: "sphere", radius: 15 } };
  const flock = new Flock(settings);
  expect(order(flock)).toBeLessThan(0.2);
  expect(order(fly(flock, 20))).toBeGreaterThan(0.8);
  expect(order(fly(new Flock({ ...settings, alignment: 0 }), 20))).toBeLessThan(0.4);
});

test("separation keeps half of the spacing, where without it boids meet", () => {
  const settings = { count: 150, velocity: [6, 0, 0] };
  const flock = fly(new Flock(settings), 3);
  for (let i = 0; i < 10; i++) expect(leastDistance(fly(flock, 0.5))).toBeGreaterThan(0.75);
  expect(leastDistance(fly(new Flock({ ...settings, separation: 0 }), 3))).toBeLessThan(0.2);
});

test.each([false, true])("boids that start in one point part (flat: %s)", (flat) => {
  const flock = fly(new Flock({ count: 50, spread: 0, velocity: [6, 0, 0], wander: 0, flat }), 5);
  expect(leastDistance(flock)).toBeGreaterThan(0.5);
  expect(flock.swarm.rotations.every(Number.isFinite)).toBe(true);
});

test.each([{ cohesion: 1 }, { separation: 0.001 }])(
  "over time, samples of a crowd act as the whole does, with no drift: %j",
  (rule) => {
    // So weak that nothing moves, and no force meets its limit.
    const settings = {
      ...INERT,
      ...rule,
      count: 600,
      spread: 3,
      velocity: [0, 0, 0],
      maxForce: 1e-3,
    };
    const exact = velocitiesOf(fly(new Flock({ ...settings, crowd: 600 }), 1 / 60));
    const sampled = velocitiesOf(fly(new Flock({ ...settings, crowd: 64 }), 8));
    const errors = sampled.map((v, i) => vec3.subtract(vec3.scale(v, 1 / 480), exact[i]));
    const rms = (vectors) => Math.hypot(...vectors.flat()) / Math.sqrt(vectors.length);
    expect(vec3.length(meanOf(errors))).toBeLessThan(0.03 * rms(exact));
    expect(rms(errors)).toBeLessThan(0.3 * rms(exact));
  },
);
