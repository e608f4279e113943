import * as z from "zod/mini";
import { vec3 } from "../math/index.ts";
import { defaulted, optional } from "../schema/help.ts";
import { InputError } from "../schema/input-error.ts";
import { numberIn, position, size, type Numbers } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import { airTime, flightAlong, refuseDisagreement, type Flight } from "./flight.ts";
import { GRAVITY, GRAVITY_HELP, gravityStrength, type Gravity } from "./gravity.ts";

/** What `jump()` takes. */
export interface JumpOptions {
  /** Of its highest point above `from`, in metres. */
  height?: number;
  /** In seconds. */
  airTime?: number;
  /** Default "earth", unless `height` and `airTime` decide it. */
  gravity?: Gravity;
  /** How many times stronger gravity is on the way down. Default 1. */
  fallMultiplier?: number;
  /** Where it takes off. Default: the origin. */
  from?: Numbers;
  /** Where it lands. Default: `from`. */
  to?: Numbers;
}

export const jumpKeys = {
  height: optional(size, 'Of its highest point above "from", in metres.'),
  airTime: optional(airTime, "The seconds until it lands."),
  gravity: optional(gravityStrength, GRAVITY_HELP),
  fallMultiplier: defaulted(
    numberIn({ min: 0.01, max: 100 }),
    1,
    "How many times stronger gravity is on the way down.",
  ),
  from: defaulted(position, [0, 0, 0], "Where it takes off."),
  to: optional(position, 'Where it lands. Default: "from".'),
};

const format = z.strictObject(jumpKeys);

interface Course {
  /** How much higher it lands than it starts. */
  climb: number;
  fallMultiplier: number;
}

type Vertical = Pick<Flight, "height" | "airTime" | "gravity" | "apexTime"> & {
  launchSpeed: number;
};

function byHeight({ climb, fallMultiplier }: Course, height: number, gravity: number): Vertical {
  const apexTime = Math.sqrt((2 * height) / gravity);
  const fallTime = Math.sqrt((2 * Math.max(height - climb, 0)) / (gravity * fallMultiplier));
  return {
    height,
    airTime: apexTime + fallTime,
    gravity,
    apexTime,
    launchSpeed: gravity * apexTime,
  };
}

function byAirTime(course: Course, airTime: number, gravity: number): Vertical {
  const { climb, fallMultiplier: k } = course;
  const square = airTime * airTime;
  const c = (2 * climb) / gravity;
  if (c >= square) {
    // In so short a time it arrives still rising.
    const launchSpeed = climb / airTime + (gravity * airTime) / 2;
    return { height: climb, airTime, gravity, apexTime: airTime, launchSpeed };
  }
  if (c <= -k * square) {
    // It has to be thrown downward.
    const launchSpeed = climb / airTime + (k * gravity * airTime) / 2;
    return { height: 0, airTime, gravity, apexTime: 0, launchSpeed };
  }
  // The root of u² − k(T − u)² = c, in the form that holds at k = 1.
  const apexTime = (k * square + c) / (k * airTime + Math.sqrt(k * square + (1 - k) * c));
  const launchSpeed = gravity * apexTime;
  return { height: (launchSpeed * apexTime) / 2, airTime, gravity, apexTime, launchSpeed };
}

function solve(settings: z.output<typeof format>, course: Course, distance: number): Vertical {
  const { height, airTime, gravity = GRAVITY.earth } = settings;
  if (height === undefined) {
    if (airTime !== undefined) return byAirTime(course, airTime, gravity);
    if (distance < 1e-9) {
      throw new InputError([], 'a jump needs "height", "airTime", or a "to" away from its start.');
    }
    // The arc that needs the least speed at take-off.
    const reach = course.climb + distance;
    return byHeight(course, (reach * reach) / (4 * distance), gravity);
  }
  if (height < course.climb - 1e-9) {
    const climb = Number(course.climb.toPrecision(6));
    throw new InputError(["height"], `must be at least ${climb} m to reach "to", not ${height}.`);
  }
  if (airTime === undefined) return byHeight(course, height, gravity);
  if (settings.gravity !== undefined) {
    const implied = byAirTime(course, airTime, gravity);
    refuseDisagreement(height, implied.height);
    if (implied.apexTime === airTime) return implied;
  }
  // Air time goes as one over the root of gravity.
  const ratio = byHeight(course, height, 1).airTime / airTime;
  return { ...byHeight(course, height, ratio * ratio), airTime };
}

/**
 * A jump, from any two of height, air time and gravity, on the spot or through two points.
 * Given only the points, it takes the arc that needs the least speed.
 *
 * @example
 * jump({ height: 1.2, airTime: 0.6 }).gravity; // 26.7 m/s²
 * jump({ from: [0, 0, 0], to: [3, 1, 0], height: 1.5 }).launchVelocity;
 */
export function jump(options: JumpOptions): Flight {
  const settings = parse(format, options);
  const { from, to = from, fallMultiplier } = settings;
  const course = { climb: to[1] - from[1], fallMultiplier };
  const vertical = solve(settings, course, vec3.distance(from, to));
  return flightAlong({ ...vertical, from, to, fallGravity: vertical.gravity * fallMultiplier });
}
