import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileFormula } from "../../src/expression/index.ts";
import { Random } from "../../src/math/index.ts";
import { Noise } from "../../src/noise/index.ts";
import { perlin } from "./plain-perlin.ts";

const check = (...parts) => fc.assert(fc.property(...parts), { seed: 8, numRuns: 150 });
const between = (min, max) =>
  fc.integer({ min: Math.round(min * 1e5), max: Math.round(max * 1e5) }).map((n) => n / 1e5);
const pointIn = (reach, minLength = 1) =>
  fc.array(between(-reach, reach), { minLength, maxLength: 4 });
const optionsOf = (...styles) =>
  fc.record(
    {
      seed: fc.integer(),
      frequency: between(0.3, 1.5),
      amplitude: between(-2, 2),
      octaves: fc.integer({ min: 1, max: 3 }),
      persistence: between(0.2, 0.7),
      frequencyGain: between(1.5, 2.2),
      style: fc.constantFrom(...styles),
      warp: fc.constantFrom(0, 0.2),
      period: fc.array(fc.constantFrom(0, 2.5, 7), { maxLength: 4 }),
    },
    { requiredKeys: [] },
  );
const anyOptions = optionsOf("plain", "ridge", "marble");
const moved = (point, axis, by) => point.with(axis, point[axis] + by);
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const correlation = (a, b) =>
  mean(a.map((v, i) => v * b[i])) /
  Math.sqrt(mean(a.map((v) => v * v)) * mean(b.map((v) => v * v)));

/** The five-point difference. */
function derivative(f, point, axis, h = 0.002) {
  const across = (by) => f(moved(point, axis, by)) - f(moved(point, axis, -by));
  return (8 * across(h) - across(2 * h)) / (12 * h);
}

describe("values", () => {
  test("the kernel agrees with the plain sum over corners, near the origin and far from it", () => {
    check(fc.integer(), pointIn(50), fc.constantFrom(0, -1e6, 3e9, -1e12), (seed, near, far) => {
      const point = near.map((x) => x + far);
      expect(new Noise({ seed }).at(...point)).toBeCloseTo(perlin(seed, ...point), 5);
    });
  });

  test("in one dimension it is Perlin's blend of two lines through whole numbers", () => {
    const noise = new Noise();
    check(between(-50, 50), (x) => {
      const cell = Math.floor(x);
      const t = x - cell;
      const weight = 6 * t ** 5 - 15 * t ** 4 + 10 * t ** 3;
      const [[near], [far]] = [noise.gradient(cell), noise.gradient(cell + 1)];
      expect(noise.at(x)).toBeCloseTo((1 - weight) * near * t + weight * far * (t - 1), 5);
    });
  });

  test("octaves, ridges and marble follow their formulas", () => {
    const terrain = { octaves: 10, persistence: 0.4, frequencyGain: 2, amplitude: 0.3, seed: 3 };
    check(pointIn(20), (point) => {
      const sum = (shape) => {
        let total = 0;
        for (let k = 0; k <= 9; k++)
          total += 0.4 ** k * shape(perlin(3, ...point.map((x) => 2 ** k * x)));
        return total;
      };
      const at = (more) => new Noise({ ...terrain, ...more }).at(...point) / 0.3;
      expect(at({})).toBeCloseTo(
        sum((f) => f),
        5,
      );
      expect(at({ style: "ridge" })).toBeCloseTo(
        sum((f) => 1 - 2 * Math.abs(f)),
        4,
      );
      const marble = Math.sin(2 * Math.PI * 3 * point[0] + Math.PI * sum((f) => f));
      expect(at({ style: "marble", stripes: 3 })).toBeCloseTo(marble, 4);
    });
  });

  test("a warp moves the point by no more than its distance", () => {
    const [plain, warped] = [new Noise(), new Noise({ warp: 0.01 })];
    const gaps = Array.from({ length: 200 }, (_, i) =>
      Math.abs(plain.at(i * 0.37) - warped.at(i * 0.37)),
    );
    expect(Math.max(...gaps)).toBeLessThan(0.01 * 4);
    expect(mean(gaps)).toBeGreaterThan(0.001);
  });

  test("a point has the same bits alone, in a list and in a grid", () => {
    check(
      anyOptions,
      pointIn(30),
      fc.constantFrom(1, 3, 6, 131),
      between(-1, 1),
      (options, origin, width, step) => {
        const noise = new Noise(options);
        const dimensions = origin.length;
        const size = [width, 3, 2, 2].slice(0, dimensions);
        const values = noise.grid({ size, origin, step });
        const points = Array.from(values, (_, index) =>
          size.map((length, axis) => {
            const place = index % length;
            index = (index - place) / length;
            return origin[axis] + place * step;
          }),
        );
        const gradients = new Float32Array(values.length * dimensions);
        const same = (list) => values.every((value, i) => Object.is(value, list[i]));
        expect(same(points.map((point) => noise.at(...point)))).toBe(true);
        expect(same(noise.fill(points.flat(), { dimensions, gradients }))).toBe(true);
        expect([...gradients.slice(-dimensions)]).toEqual(noise.gradient(...points.at(-1)));
      },
    );
  });

  test("long lists and wide grids are whole", () => {
    const noise = new Noise({ octaves: 2 });
    const step = 1 / 16;
    for (const width of [130, 37]) {
      const values = noise.grid({ size: [width, 150], step });
      const points = new Float32Array(2 * values.length).map(
        (_, i) => step * (i % 2 ? Math.floor(i / 2 / width) : (i / 2) % width),
      );
      const filled = noise.fill(points, { dimensions: 2 });
      expect(
        values.every(
          (value, i) => value === filled[i] && value === noise.at(points[2 * i], points[2 * i + 1]),
        ),
      ).toBe(true);
    }
  });

  test("formulas have the noise of seed 0", () => {
    const formula = (text) => compileFormula(text, { variables: ["t"] })([0.3]);
    expect(formula("noise(t)")).toBe(new Noise().at(0.3));
    expect(formula("noise(t, 1.5, -2.2, 4 * t)")).toBeCloseTo(
      new Noise().at(0.3, 1.5, -2.2, 1.2),
      5,
    );
    expect(() => formula("noise(1, 2, 3, 4, 5)")).toThrow('"noise" takes 1 to 4 arguments, not 5.');
  });
});

describe("derivatives", () => {
  test("match finite differences, through octaves, marble, warp and periods", () => {
    check(optionsOf("plain", "marble"), pointIn(20), (options, point) => {
      const noise = new Noise(options);
      noise.gradient(...point).forEach((slope, axis) => {
        const expected = derivative((p) => noise.at(...p), point, axis, 0.001);
        expect(Math.abs(slope - expected)).toBeLessThan(0.005 * (1 + Math.abs(expected)));
      });
    });
  });

  test("of a ridge are the plain ones, doubled and turned towards the crest", () => {
    check(pointIn(20), (point) => {
      const side = Math.sign(new Noise().at(...point));
      fc.pre(side !== 0);
      const ridged = new Noise({ style: "ridge" }).gradient(...point);
      new Noise()
        .gradient(...point)
        .forEach((slope, axis) => expect(ridged[axis]).toBeCloseTo(-2 * side * slope, 5));
    });
  });

  test("the curl has no divergence, and is the same in a list", () => {
    let stretch = 0;
    check(fc.integer(), pointIn(20, 2), (seed, point) => {
      const noise = new Noise({ seed, octaves: 2 });
      const flow = noise.curl(...point);
      const rates = flow.map((_, axis) => derivative((p) => noise.curl(...p)[axis], point, axis));
      stretch += Math.abs(rates[0]) / 150;
      expect(Math.abs(rates.reduce((a, b) => a + b))).toBeLessThan(0.03);
      expect([...noise.fillCurl([...point, ...point], { dimensions: point.length })]).toEqual([
        ...flow,
        ...flow,
      ]);
    });
    expect(stretch).toBeGreaterThan(2);
  });
});

test("a period repeats the noise, and leaves no seam", () => {
  check(
    anyOptions,
    pointIn(5),
    between(0.5, 9),
    fc.integer({ min: -1000, max: 1000 }),
    (options, point, length, turns) => {
      const axis = point.length - 1;
      const noise = new Noise({
        ...options,
        period: point.map((_, i) => (i === axis ? length : 0)),
      });
      expect(noise.at(...moved(point, axis, turns * length))).toBeCloseTo(noise.at(...point), 3);
      const [before, after] = [-1e-7, 1e-7].map((by) => noise.at(...point.with(axis, length + by)));
      expect(before).toBeCloseTo(after, 3);
    },
  );
});

describe.each([1, 2, 3, 4])("statistics in %i dimensions", (dimensions) => {
  const random = new Random(dimensions);
  const points = Float64Array.from(
    { length: 30_000 * dimensions },
    () => 2e5 * (random.next() - 0.5),
  );
  const sample = (shift = [], seed = 0) =>
    new Noise({ seed }).fill(
      points.map((x, i) => x + (shift[i % dimensions] ?? 0)),
      { dimensions },
    );

  test("it keeps within ±1 and uses that range, about a mean of 0", () => {
    const values = sample();
    const peak = values.reduce((most, value) => Math.max(most, Math.abs(value)));
    expect(peak).toBeLessThanOrEqual(1);
    expect(peak).toBeGreaterThan(0.6);
    expect(Math.abs(mean(values))).toBeLessThan(0.01);
  });

  test("seeds and distant places are unrelated", () => {
    const values = sample();
    const others = [
      sample([], 1),
      sample([], -1),
      ...[[2], [3], [256], [65536], [2, 2, 2, 2], [256, -256]].map((shift) => sample(shift)),
    ];
    for (const other of others) expect(Math.abs(correlation(values, other))).toBeLessThan(0.04);
  });

  test("no axis is steeper than another", () => {
    const gradients = new Float32Array(points.length);
    new Noise().fill(points, { dimensions, gradients });
    const power = gradients.map((slope) => slope * slope);
    for (let axis = 0; axis < dimensions; axis++) {
      const share = mean(power.filter((_, i) => i % dimensions === axis)) / mean(power);
      expect(share).toBeCloseTo(1, 1);
    }
  });
});

describe("bad input", () => {
  test("NaN and infinity give NaN, and spare the points beside them", () => {
    for (const options of [{}, { style: "marble", warp: 1, period: [2] }, { style: "ridge" }]) {
      const noise = new Noise(options);
      for (const bad of [NaN, Infinity, -Infinity]) {
        expect([noise.at(bad), noise.at(0, bad, 0), perlin(0, bad)]).toEqual([NaN, NaN, NaN]);
        expect([...noise.fill([0.5, bad, 0.7], { dimensions: 1 })]).toEqual([
          noise.at(0.5),
          NaN,
          noise.at(0.7),
        ]);
      }
    }
  });

  test.each([
    [() => new Noise({ octave: 3 }), 'Did you mean "octaves"?'],
    [() => new Noise().at([0.3, 0.4]), "x: must be a number"],
    [() => new Noise().gradient(0.3, undefined, 0.4), "y: is missing"],
    [() => new Noise().curl(0.3), "y: is missing"],
    [() => new Noise({ frequency: NaN }), "frequency"],
    [() => new Noise().fill([1, 2, 3, 4]), "4 numbers do not make points of 3"],
    [() => new Noise().fill([[1, 2, 3]]), "a flat list"],
    [() => new Noise().fill([1, 2, 3], { out: [0] }), "a Float32Array"],
    [
      () => new Noise().grid({ size: [2, 2], out: new Float32Array(3) }),
      "must hold 4 numbers, not 3",
    ],
    [() => new Noise().grid({ size: [2, 2], origin: [1] }), "origin"],
    [() => new Noise().grid({ size: [1e5, 1e5] }), "at most"],
  ])("is refused with its cause: %#", (call, message) => expect(call).toThrow(message));
});
