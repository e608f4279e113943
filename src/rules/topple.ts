import * as z from "zod/mini";
import { quat, sin, vec3, type Quat, type Vec3 } from "../math/index.ts";
import { DEGREE } from "../math/trigonometry.ts";
import { convert, Refusal } from "../schema/field.ts";
import { defaulted, optional, required } from "../schema/help.ts";
import { InputError } from "../schema/input-error.ts";
import { LIMITS, type Range } from "../schema/limits.ts";
import { axis, numberIn, position, size, type Numbers } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import { GRAVITY, GRAVITY_HELP, gravityStrength, type Gravity } from "./gravity.ts";
import { followFall, rectangleMethod, taylorMethod, type Lean } from "./inverted-pendulum.ts";
import { frameRate, sinceStart } from "./moments.ts";

/** What `topple()` takes. */
export interface ToppleOptions {
  /** From the pivot to the centre of mass, in metres. */
  length: number;
  /** Lean from upright at the start, in radians; a negative one is backward. Default 5°. */
  startAngle?: number;
  /** A push at the start, in rad/s. Default 0. */
  startAngularVelocity?: number;
  /** The lean, to either side, at which it is down. Default 90°. */
  endAngle?: number;
  /** Default "earth". */
  gravity?: Gravity;
  /** The level direction that a positive angle leans in. Default +X. */
  direction?: Numbers;
  /** Where its feet are. Default: the origin. */
  pivot?: Numbers;
  /** Seconds. When given, the rectangle rule at this step replaces the accurate curve. */
  step?: number;
}

/** A `topple()` at one moment. */
export interface ToppleState {
  /** From upright, in radians. */
  angle: number;
  /** Zero from the instant that it is down. */
  angularVelocity: number;
  /** The centre of mass from the pivot: l sin θ along `direction`, and l cos θ up. */
  x: number;
  y: number;
  /** The centre of mass in the world. */
  position: Vec3;
  /** Of a root bone at the pivot. */
  rotation: Quat;
  landed: boolean;
}

/** A fall about a pivot, as an inverted pendulum. */
export interface Topple {
  readonly length: number;
  /** In m/s². */
  readonly gravity: number;
  /** Seconds until it is down. */
  readonly duration: number;
  /** In rad/s, just before it is down. */
  readonly landingAngularVelocity: number;
  /** The first frame, counted from 0, on which it is down. */
  frames(fps: number): number;
  /** A root bone's keys, one a frame until it is down. `rotations` is a flat x, y, z, w list. */
  rootCurve(fps: number): { times: number[]; rotations: number[] };
  at(time: number): ToppleState;
}

/** Enough for the accurate curve from the smallest lean that a number holds at full precision. */
const MAX_TAYLOR_PIECES = 4000;
const MAX_RECTANGLE_STEPS = 1e6;
const MAX_KEYS = 1e6;

const level = convert(axis, (direction) =>
  Math.abs(direction[1]) < 1e-9
    ? direction
    : new Refusal("must be level, with a y of 0, such as [1, 0, 0] or [0, 0, -1]."),
);

/** An angle past hanging straight down is nearly always a number of degrees. */
function lean<Angle>(angle: z.ZodMiniType<number, Angle>): z.ZodMiniType<number, Angle> {
  return convert(angle, (radians) => {
    if (Math.abs(radians) <= Math.PI) return radians;
    const meant = Number((radians * DEGREE).toPrecision(4));
    return new Refusal(
      `${radians} is in radians, and leans by more than 180°. If you meant ${radians}°, that is ${meant}, or "${radians}deg" in a scene.`,
    );
  });
}

/** `angleIn` says how angles are written: a scene also takes degrees. */
export function toppleKeys<Angle>(angleIn: (range: Range) => z.ZodMiniType<number, Angle>) {
  return {
    length: required(size, "From the pivot to the centre of mass, in metres."),
    startAngle: optional(
      lean(angleIn(LIMITS.angle)),
      'Lean from upright at the start. Default: "5deg".',
    ),
    startAngularVelocity: defaulted(
      angleIn(LIMITS.angularVelocity),
      0,
      "A push at the start, as an angle per second.",
    ),
    endAngle: optional(
      lean(angleIn({ ...LIMITS.angle, min: 0 })),
      'The lean, to either side, at which it is down. Default: "90deg".',
    ),
    gravity: optional(gravityStrength, GRAVITY_HELP),
    direction: defaulted(level, [1, 0, 0], "The level direction that a positive angle leans in."),
    pivot: defaulted(position, [0, 0, 0], "Where its feet are, in metres."),
    step: optional(
      numberIn({ min: 1e-5, max: 10, unit: "s" }),
      "Seconds. When given, the rectangle rule at this step replaces the accurate curve.",
    ),
  };
}

const format = z.strictObject(toppleKeys(numberIn));

function refuseStart({ angle, angularVelocity }: Lean, endAngle: number): void {
  if (angle === 0 && angularVelocity === 0) {
    throw new InputError(
      ["startAngle"],
      "exactly upright and at rest, it is balanced and never falls. Give it a small lean, such as 1°, or a push.",
    );
  }
  if (Math.abs(angle) >= endAngle) {
    const [start, end] = [angle, endAngle].map((each) => Number((each / DEGREE).toPrecision(6)));
    throw new InputError(
      ["startAngle"],
      `at ${start}° it is already down, since the fall ends at ${end}°. Start it nearer to upright.`,
    );
  }
}

/**
 * The fall of a body about its planted feet, as an inverted pendulum: θ'' = (g / l) sin θ.
 *
 * @example
 * topple({ length: 0.6 }).duration; // 0.90 s until it lies flat
 * topple({ length: 0.6, step: 1 / 24 }).duration; // what the rectangle rule makes of it
 */
export function topple(options: ToppleOptions): Topple {
  const settings = parse(format, options);
  const { length, direction, pivot, step, gravity = GRAVITY.earth } = settings;
  const { startAngle = 5 * DEGREE, endAngle = 90 * DEGREE } = settings;
  const start = { angle: startAngle, angularVelocity: settings.startAngularVelocity };
  refuseStart(start, endAngle);

  const motion =
    step === undefined
      ? followFall(taylorMethod(gravity / length), start, endAngle, MAX_TAYLOR_PIECES)
      : followFall(rectangleMethod(gravity / length, step), start, endAngle, MAX_RECTANGLE_STEPS);
  if (!motion) {
    throw step === undefined
      ? new InputError(["startAngle"], "it stays balanced upright. Give it more lean, or a push.")
      : new InputError(["step"], "it is not down after a million steps. Use a longer step.");
  }
  const { duration } = motion;
  const landing = motion.at(duration);
  const down = { angle: Math.sign(landing.angle) * endAngle, angularVelocity: 0 };
  const turnAxis = vec3.cross(vec3.Y, direction);

  const at = (time: number): ToppleState => {
    time = sinceStart(time);
    const landed = time >= duration;
    const { angle, angularVelocity } = landed ? down : motion.at(time);
    // As a sine, y is exactly 0 when it lies flat, where the cosine would leave 6e-17.
    const [x, y] = [length * sin(angle), length * sin(Math.PI / 2 - Math.abs(angle))];
    const position = vec3.addScaled(vec3.addScaled(pivot, direction, x), vec3.Y, y);
    const rotation = quat.fromAxisAngle(turnAxis, angle);
    return { angle, angularVelocity, x, y, position, rotation, landed };
  };

  const frames = (fps: number): number => Math.ceil(duration * parse(frameRate, fps, ["fps"]));

  function rootCurve(fps: number): ReturnType<Topple["rootCurve"]> {
    const length = frames(fps) + 1;
    if (length > MAX_KEYS) {
      throw new InputError(["fps"], `the curve would have ${length} keys. The most is a million.`);
    }
    const times = Array.from({ length }, (_, frame) => frame / fps);
    return { times, rotations: times.flatMap((time) => at(time).rotation) };
  }

  const landingAngularVelocity = landing.angularVelocity;
  return { length, gravity, duration, landingAngularVelocity, frames, rootCurve, at };
}
