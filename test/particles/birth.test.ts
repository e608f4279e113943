import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ParticleSystem } from "../../src/particles/index.ts";
import { gap, IDLE_FORCE, itemsOf, particlesAt, WEIGHTLESS } from "./particles.ts";

/** Pearson's statistic over 8 × 8 cells, for pairs that should be even on the unit square. */
function chiSquare(pairs) {
  const cells = new Array(64).fill(0);
  const cell = (share) => Math.min(7, Math.floor(8 * share));
  for (const [a, b] of pairs) cells[8 * cell(a) + cell(b)]++;
  const expected = pairs.length / 64;
  return cells.reduce((sum, seen) => sum + (seen - expected) ** 2 / expected, 0);
}

/** The 99.9th percentile for 63 degrees of freedom. */
const CRITICAL = 103.44;
const turn = (x, z) => Math.atan2(z, x) / (2 * Math.PI) + 0.5;
const burst = (definition) => particlesAt(0, { bursts: [{ count: 6400 }], ...definition });

describe("births are even", () => {
  test.each([
    ["disc", { radius: 2 }, ([x, , z]) => [(x * x + z * z) / 4, turn(x, z)]],
    ["sphere", { radius: 2, surface: true }, ([x, y, z]) => [y / 4 + 0.5, turn(x, z)]],
    [
      "sphere",
      { radius: 2 },
      (p) => [(Math.hypot(...p) / 2) ** 3, p[0] / Math.hypot(...p) / 2 + 0.5],
    ],
    ["box", { size: [2, 1, 4] }, ([x, , z]) => [x / 2 + 0.5, z / 4 + 0.5]],
  ])("on a %s %j", (type, keys, unfold) => {
    const pairs = burst({ emitter: { type, ...keys } }).map(({ position }) => unfold(position));
    expect(pairs.flat().every((share) => share >= 0 && share <= 1 + 1e-6)).toBe(true);
    expect(chiSquare(pairs)).toBeLessThan(CRITICAL);
  });

  test.each([{ emitter: { type: "cone", angle: 0.7 } }, { spread: 0.7 }])(
    "by solid angle for %j",
    (keys) => {
      const ways = burst({ ...keys, speed: 1 }).map(({ velocity }) => velocity);
      expect(Math.max(...ways.map((way) => Math.abs(Math.hypot(...way) - 1)))).toBeLessThan(1e-5);
      const pairs = ways.map(([x, y, z]) => [(1 - y) / (1 - Math.cos(0.7)), turn(x, z)]);
      expect(chiSquare(pairs)).toBeLessThan(CRITICAL);
    },
  );

  test("and two ranges are independent", () => {
    const born = burst({ size: [1, 2], speed: [3, 5] });
    const pairs = born.map(({ size, velocity }) => [size - 1, (velocity[1] - 3) / 2]);
    expect(chiSquare(pairs)).toBeLessThan(CRITICAL);
  });
});

describe.each([7, 60, 144])(
  "at %i steps a second, 2,000 a second at 200 m/s lie 0.1 m apart",
  (rate) => {
    const trail = { birthRate: 2000, gravity: WEIGHTLESS };
    const expectEven = (items) => {
      expect(items).toHaveLength(2001);
      expect(
        Math.max(...items.map(({ position }, i) => gap(position, [0.1 * i, 0, 0]))),
      ).toBeLessThan(2e-5);
    };

    test("along a function of time", () => {
      expectEven(particlesAt(1, { ...trail, position: (t) => [200 * t, 0, 0] }, { rate }));
    });

    test("when moved by hand", () => {
      const system = new ParticleSystem(trail, { rate });
      for (let step = 1; step <= rate; step++) {
        system.moveTo([(200 * step) / rate, 0, 0]);
        system.step();
      }
      expectEven(itemsOf(system.frame().swarms[0]));
    });
  },
);

test("one move is spread over all the steps of an advance, and is inherited", () => {
  const system = new ParticleSystem({
    birthRate: 100,
    start: 0.005,
    inherit: 0.5,
    gravity: WEIGHTLESS,
  });
  system.moveTo([1, 0, 0]);
  expect(system.advance(0.1)).toBe(6);
  const items = itemsOf(system.frame(1).swarms[0]);
  expect(items).toHaveLength(10);
  items.forEach(({ position, velocity }, i) => {
    const birth = 0.005 + i / 100;
    expect(velocity[0]).toBeCloseTo(5, 4);
    expect(position[0]).toBeCloseTo(10 * birth + 5 * (0.1 - birth), 5);
  });
});

test("a turned emitter turns its particles, and emit() gives birth where it was put", () => {
  const system = new ParticleSystem({ birthRate: 0, speed: 2, gravity: WEIGHTLESS });
  system.placeAt([1, 2, 3], [0, 0, Math.SQRT1_2, Math.SQRT1_2]);
  system.emit(3);
  system.seek(0.5);
  const items = itemsOf(system.frame().swarms[0]);
  expect(items).toHaveLength(3);
  for (const { position } of items) expect(gap(position, [0, 2, 3])).toBeLessThan(1e-5);
});

test("a rate and bursts give the births that a list of their times does, in order", () => {
  const eighths = (max) => fc.integer({ min: 1, max }).map((n) => n / 8);
  const bursts = fc.record({
    time: eighths(16),
    count: fc.integer({ min: 1, max: 9 }),
    every: eighths(8),
    times: fc.integer({ min: 1, max: 5 }),
  });
  fc.assert(
    fc.property(
      fc.array(bursts, { maxLength: 3 }),
      eighths(32),
      fc.boolean(),
      (bursts, now, isStepped) => {
        const times = bursts.flatMap(({ time, count, every, times }) =>
          Array.from({ length: count * times }, (_, i) => time + Math.floor(i / count) * every),
        );
        for (let time = -0.5; time < 2; time += 1 / 16) times.push(time);
        const expected = times
          .sort((a, b) => a - b)
          .map((time, id) => ({ id, age: now - time }))
          .filter(({ age }) => age >= 0 && age < 1.01);
        const forces = isStepped ? IDLE_FORCE : [];
        const items = particlesAt(now, {
          bursts,
          birthRate: 16,
          start: -0.5,
          stop: 2,
          life: 1.01,
          forces,
        });
        expect(items.map(({ id }) => id)).toEqual(expected.map(({ id }) => id));
        items.forEach(({ age }, i) => expect(age * 1.01).toBeCloseTo(expected[i].age, 5));
      },
    ),
    { seed: 8, numRuns: 40 },
  );
});

test.each([[[]], [IDLE_FORCE]])("a full pool keeps the last born, with forces %j", (forces) => {
  const items = particlesAt(1, { birthRate: 1000, life: 10, capacity: 7, forces });
  expect(items.map(({ id }) => id)).toEqual([994, 995, 996, 997, 998, 999, 1000]);
});

test("a source gives the place and the way, in the emitter's space", () => {
  const emitter = {
    sample({ count, times, positions, normals, velocities }) {
      for (let i = 0; i < count; i++) {
        positions.set([times[i], 0, 0], 3 * i);
        normals.set([0, 0, 1], 3 * i);
        velocities.set([1, 0, 0], 3 * i);
      }
    },
  };
  const definition = {
    emitter,
    birthRate: 7,
    position: [0, 5, 0],
    speed: 2,
    inherit: 1,
    gravity: WEIGHTLESS,
  };
  const items = particlesAt(1, definition);
  expect(items).toHaveLength(8);
  items.forEach(({ position }, i) =>
    expect(gap(position, [1, 5, 2 - (2 * i) / 7])).toBeLessThan(1e-5),
  );
});

test.each([
  [{ life: [3, 1] }, "life: a range is [low, high], so write [1, 3]."],
  [{ speed: [1, "2"] }, 'speed[1]: must be a number, not "2".'],
  [{ birthRate: 1e7 }, "and the limit is 4,000,000"],
  [{ onDeath: [{ count: 1e4, life: 100 }] }, "onDeath[0]: this system needs room"],
  [{ wind: [1, 0, 0] }, 'wind: acts through "drag"'],
  [
    {
      sizeOverLife: [
        [0.5, 1],
        [0.2, 0],
      ],
    },
    "sizeOverLife[1][0]: must be more than the 0.5 before it.",
  ],
  [{ bursts: [{ count: 1, times: 2 }] }, 'bursts[0].times: needs "every"'],
  [{ start: 2, stop: 1 }, "stop: cannot be before the start"],
  [{ emitter: { type: "disk" } }, 'Did you mean "disc"?'],
  [{ path: () => [0, NaN, 0] }, "path[1]: must be a finite number"],
  [{ position: () => [0, 0] }, "position: must be 3 numbers"],
  [
    { onDeath: [[1, 2, 3].reduce((child) => ({ count: 1, onDeath: [child] }), { count: 1 })] },
    "nested at most 3 deep",
  ],
])("%j is refused", (definition, message) => {
  expect(() => new ParticleSystem(definition).frame()).toThrow(message);
});
