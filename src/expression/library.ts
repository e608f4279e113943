import { acos, asin, atan, atan2, cos, exp, log, pow, Random, sin, tan } from "../math/index.ts";
import { clamp, lerp, smoothstep } from "../math/scalar.ts";
import { perlin } from "../noise/perlin.ts";

// Maps, so that no name can find something on an object's prototype.

export const CONSTANTS: ReadonlyMap<string, number> = new Map(
  Object.entries({ pi: Math.PI, π: Math.PI, tau: 2 * Math.PI, e: Math.E, true: 1, false: 0 }),
);

/** The remainder with the sign of `period`, so that a cycle runs on unbroken through zero. */
export function mod(x: number, period: number): number {
  const rest = x % period;
  return rest * period < 0 ? rest + period : rest;
}

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** Every bit of the seed counts, so that `random(t)` differs on every frame. */
function random(seed: number): number {
  if (Number.isNaN(seed)) return NaN;
  bits.setFloat64(0, seed + 0);
  return new Random(new Random(bits.getUint32(0)).state ^ bits.getUint32(4)).next();
}

/** Each takes as many arguments as it declares. */
export const FUNCTIONS: ReadonlyMap<string, (...values: number[]) => number> = new Map(
  Object.entries({
    sin,
    cos,
    tan,
    asin,
    acos,
    atan,
    atan2,
    exp,
    log,
    pow,
    tanh: (x: number) => 1 - 2 / (exp(2 * x) + 1),
    sqrt: Math.sqrt,
    abs: Math.abs,
    sign: Math.sign,
    floor: Math.floor,
    ceil: Math.ceil,
    round: Math.round,
    fract: (x: number) => x - Math.floor(x),
    mod,
    min: Math.min,
    max: Math.max,
    hypot: (x: number, y: number) => Math.sqrt(x * x + y * y),
    clamp,
    lerp,
    step: (edge: number, x: number) => Math.min(1, Math.sign(x - edge) + 1),
    // In the order of shader languages.
    smoothstep: (low: number, high: number, x: number) => smoothstep(x, low, high),
    pingpong: (x: number, top: number) => top - Math.abs(mod(x, 2 * top) - top),
    random,
    noise: (x: number, y?: number, z?: number, w?: number) => perlin(0, x, y, z, w),
  }),
);

/** These take two arguments or more, a pair at a time. */
export const FOLDED: ReadonlySet<string> = new Set(["min", "max", "hypot"]);

/** These may be given fewer arguments than they declare, down to one. */
export const SHORTENED: ReadonlySet<string> = new Set(["noise"]);

/** What other tools call them. */
export const OTHER_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    mix: "lerp",
    ln: "log",
    rand: "random",
    time: "t",
    power: "pow",
    perlin: "noise",
  }),
);
