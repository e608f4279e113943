import fc from "fast-check";
import { expect, test } from "vitest";
import { compileFormula } from "../../src/expression/index.ts";
import { pow } from "../../src/math/index.ts";
import { InputError } from "../../src/schema/index.ts";

const scope = { variables: ["t", "age"], parameters: new Map([["radius", 4]]) };
const evaluate = (source, t = 2) => compileFormula(source, scope)([t, 3]);

test.each([
  ["1 + 2 * 3 - 4 / 8", 6.5],
  ["10 - 3 - t", 5],
  ["-t^2", -4],
  ["2^3^t", 512],
  ["2 ** -t * 3", 0.75],
  ["-1 % age", 2],
  ["radius * age", 12],
  ["90deg + 90 DEG + 180°", 2 * Math.PI],
  ["1.5e2 + .5 + 1.", 151.5],
  ["t < 1 ? 10 : t < 3 ? 20 : 30", 20],
  ["t >= 2 && age != 3 || !0", 1],
  ["(t == 2) + (t <= 1) + (t > 1)", 2],
  ["\uFEFF 2 × π\r\n − 6 ÷ t", 2 * Math.PI - 3],
  ["sin(30deg) + cos(tau) + log(e) + tan(45deg)", 3.5],
  ["atan2(1, 0) + asin(1) + acos(0) + 2 * atan(1)", 2 * Math.PI],
  ["min(5, t, 3) + max(t, 7) + hypot(t, age, 6)", 16],
  ["clamp(t, 0, 1) + lerp(10, 20, 0.25) + smoothstep(0, 8, t)", 13.65625],
  ["step(2, t) + step(3, t) + step(1, t) + pingpong(5, age) + fract(-0.25)", 3.75],
  ["floor(1.5) + ceil(1.5) + round(1.5) + abs(-t) + sign(-t) + sqrt(radius)", 8],
  ["tanh(0.5) + exp(t)", Math.tanh(0.5) + Math.exp(2)],
])("%j is %d", (source, value) => {
  expect(evaluate(source)).toBeCloseTo(value, 13);
});

test.each([
  ["2 * raduis", 'column 5: unknown name "raduis". Did you mean "radius"?'],
  ["PI", 'Did you mean "pi"?'],
  ["time", 'Did you mean "t"?'],
  ["x", 'unknown name "x". Use "t", "age" or "radius".'],
  ["sinn(t)", 'column 1: unknown function "sinn". Did you mean "sin"?'],
  ["mix(0, 1, t)", 'Did you mean "lerp"?'],
  ["sin", '"sin" is a function'],
  ["clamp(t, 1)", '"clamp" takes 3 arguments, not 2.'],
  ["max()", '"max" takes 2 arguments or more, not 0.'],
  ["2t", 'column 2: an operator is missing before "t"'],
  ["1 + (t * 2", 'column 5: this "(" is never closed.'],
  ["t)", 'column 2: this ")" closes nothing.'],
  ["t +", 'column 4: expected a number, a name or "(", but the formula ends.'],
  ["", "column 1: expected a number"],
  ["t ? 1", 'expected ":"'],
  ["0 < t < 1", "column 7: comparisons do not chain"],
  ["1,5", "Write decimals as 1.5."],
  ["t = 1", 'To compare, write "=="'],
  ["Math.sin(t)", "column 5"],
  ["1e999", "too large"],
  ["(".repeat(900) + "t" + ")".repeat(900), "nested at most 100 deep"],
  ["-".repeat(1900) + "t", "nested at most 100 deep"],
  ["t+".repeat(1e6), "at most 2000 characters"],
])("fault %# is explained", (source, message) => {
  expect(() => evaluate(source)).toThrow(message);
});

test.each(["constructor", "__proto__", "toString", "globalThis", "process", "eval", "this"])(
  "%s is just an unknown name",
  (name) => {
    expect(() => evaluate(name)).toThrow(`unknown name "${name}"`);
    expect(() => evaluate(`${name}(1)`)).toThrow(`unknown function "${name}"`);
  },
);

test("the longest and the deepest formulas work", () => {
  expect(evaluate("t+".repeat(999) + "t")).toBe(2000);
  expect(evaluate("(".repeat(100) + "t" + ")".repeat(100))).toBe(2);
});

test("random() is repeatable, and evenly spread over seeds that lie close together", () => {
  const draws = Array.from({ length: 2000 }, (_, frame) => evaluate("random(t)", frame / 60));
  expect(new Set(draws).size).toBe(2000);
  expect(evaluate("random(1)")).toBe(draws[60]);
  expect(draws.filter((draw) => draw < 0.25).length / 2000).toBeCloseTo(0.25, 1);
});

test("arithmetic with no brackets groups as JavaScript's does", () => {
  const term = fc.tuple(
    fc.constantFrom("+", "-", "*", "/"),
    fc.constantFrom("t", "-t", "3", "0.7"),
  );
  fc.assert(
    fc.property(fc.array(term, { maxLength: 12 }), (terms) => {
      const source = ["t", ...terms.flat()].join(" ");
      expect(evaluate(source) + 0).toBe(new Function("t", `return ${source}`)(2) + 0);
    }),
    { seed: 1 },
  );
});

test("any run of tokens gives a number or an InputError", () => {
  const token = fc.constantFrom(..."t 1 ( ) , ? : - ^ < && min sin . deg ' [".split(" "));
  fc.assert(
    fc.property(fc.array(token, { maxLength: 8 }), (tokens) => {
      try {
        return typeof evaluate(tokens.join("")) === "number";
      } catch (error) {
        return error instanceof InputError;
      }
    }),
    { seed: 2, numRuns: 2000 },
  );
});

test("pow agrees with the engine's own", () => {
  const exponent = fc.oneof(
    fc.integer({ min: -99, max: 99 }),
    fc.double({ min: -9, max: 9, noNaN: true }),
  );
  fc.assert(
    fc.property(fc.double({ min: 0.01, max: 100, noNaN: true }), exponent, (base, power) => {
      expect(pow(base, power) / base ** power).toBeCloseTo(1, 12);
    }),
    { seed: 3 },
  );
  expect([pow(-2, 3), pow(0, 0), pow(0, 1.5), pow(-1, 101), pow(-8, 0.3)]).toEqual([
    -8,
    1,
    0,
    -1,
    NaN,
  ]);
});
