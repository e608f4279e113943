import * as z from "zod/mini";
import { vec3, type Vec3 } from "../math/index.ts";
import { optional } from "../schema/help.ts";
import { InputError } from "../schema/input-error.ts";
import { position, size, type Numbers } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import { airTime, flightAlong, refuseDisagreement, type Flight } from "./flight.ts";
import { GRAVITY, GRAVITY_HELP, gravityStrength, type Gravity } from "./gravity.ts";

/** What `fall()` takes. */
export interface FallOptions {
  /** How far it drops, in metres. */
  height?: number;
  /** In seconds. */
  airTime?: number;
  /** Default "earth", unless the height and `airTime` decide it. */
  gravity?: Gravity;
  /** Where it starts. Default: above `to`. */
  from?: Numbers;
  /** Where it lands. Default: under `from`, or the origin. With `from`, it decides the height. */
  to?: Numbers;
}

export const fallKeys = {
  height: optional(size, "How far it drops, in metres."),
  airTime: optional(airTime, "The seconds until it lands."),
  gravity: optional(gravityStrength, GRAVITY_HELP),
  from: optional(position, 'Where it starts. Default: above "to".'),
  to: optional(position, 'Where it lands. Default: under "from", or the origin.'),
};

const format = z.strictObject(fallKeys);

function givenHeight({ height, from, to }: z.output<typeof format>): number | undefined {
  if (!from || !to) return height;
  if (height !== undefined) {
    throw new InputError(
      ["height"],
      '"from" and "to" already decide it. Leave one of the three out.',
    );
  }
  if (from[1] > to[1]) return from[1] - to[1];
  throw new InputError(["to"], 'a fall must end below "from". To go up or across, use a jump.');
}

/**
 * Free fall with no vertical speed at the start, from any two of height, air time and gravity.
 *
 * @example
 * fall({ height: 2, gravity: "moon" }).airTime; // 1.57 s
 */
export function fall(options: FallOptions): Flight {
  const settings = parse(format, options);
  let { airTime, gravity } = settings;
  let height = givenHeight(settings);
  if (airTime === undefined) {
    if (height === undefined) throw new InputError([], 'a fall needs "height" or "airTime".');
    gravity ??= GRAVITY.earth;
    airTime = Math.sqrt((2 * height) / gravity);
  } else if (height === undefined) {
    gravity ??= GRAVITY.earth;
    height = (gravity * airTime * airTime) / 2;
  } else {
    if (gravity !== undefined) refuseDisagreement(height, (gravity * airTime * airTime) / 2);
    gravity = (2 * height) / (airTime * airTime);
  }
  const to: Vec3 =
    settings.to ?? (settings.from ? vec3.addScaled(settings.from, vec3.Y, -height) : [0, 0, 0]);
  const from = settings.from ?? vec3.addScaled(to, vec3.Y, height);
  const figures = { height, airTime, gravity, apexTime: 0 };
  return flightAlong({ ...figures, from, to, launchSpeed: 0, fallGravity: gravity });
}
