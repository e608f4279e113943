import * as z from "zod/mini";
import { defaulted, optional } from "../../schema/help.ts";
import { InputError, LIMITS, numberIn, position, velocity } from "../../schema/index.ts";
import { squashKeys } from "../../schema/squash.ts";
import { GRAVITY, GRAVITY_HELP, gravityStrength } from "../gravity.ts";
import { landingSpeed } from "./bounces.ts";
import type { Cushion } from "./contact.ts";
import { SQUASH_MATERIALS } from "./materials.ts";
import { omegaForContactTime, omegaForDepth } from "./stiffness.ts";

/** A ball takes about 6/ζ bounces to come to rest, and each is worked out in advance. */
const LEAST_DAMPING = 0.001;

const DEFAULT_HEIGHT = 2;

const STRENGTHS = ["frequency", "stiffness", "depth", "contactTime"] as const;

export const squashRuleKeys = {
  height: optional(
    numberIn(LIMITS.length),
    `Of its bottom above the floor at the start, in metres, in place of "position". Default: ${DEFAULT_HEIGHT}.`,
  ),
  position: optional(position, "Of its centre at the start, in metres."),
  floor: defaulted(numberIn(LIMITS.position), 0, "The floor's y, in metres."),
  gravity: optional(gravityStrength, GRAVITY_HELP),
  velocity: defaulted(velocity, [0, 0, 0], "With which it is thrown, in m/s."),
  ...squashKeys,
  stretch: optional(
    numberIn({ min: 0, max: 10 }),
    "The share by which each m/s of speed lengthens it in flight.",
  ),
  stiffness: optional(
    numberIn({ min: 1e-4, max: 1e9, unit: "N/m for each kg" }),
    'ω², in N/m for each kilogram, in place of "frequency".',
  ),
  depth: optional(
    numberIn({ min: 1e-9, max: 1e5, unit: "m" }),
    'How far the first landing should sink it, in metres, in place of "frequency".',
  ),
  contactTime: optional(
    numberIn({ min: 1e-9, max: 100, unit: "s" }),
    'How long the first landing should last, in seconds, in place of "frequency".',
  ),
};

type Settings = z.output<z.ZodMiniObject<typeof squashRuleKeys>> & { radius: number };

/** The start, as the height of its bottom above the floor. */
function heightOf({ height, position, floor, radius }: Settings): number {
  if (position === undefined) return height ?? DEFAULT_HEIGHT;
  if (height !== undefined)
    throw new InputError(["height"], 'give "height" or "position", not both.');
  const clearance = position[1] - floor - radius;
  // A ball that is placed on the floor may be under it by rounding.
  if (clearance > -1e-9) return Math.max(clearance, 0);
  throw new InputError(
    ["position", 1],
    `the ball starts in the floor. With its radius, y must be at least ${floor + radius}.`,
  );
}

/** The spring, the stretch and the start that the settings ask for. */
export function resolveSquash(settings: Settings): Cushion & { stretch: number; height: number } {
  const material = SQUASH_MATERIALS[settings.material ?? "elastic"];
  const { radius, gravity = GRAVITY.earth, stiffness, depth, contactTime } = settings;
  const height = heightOf(settings);
  const { dampingRatio = material.dampingRatio, stretch = material.stretch } = settings;
  const [first, second] = STRENGTHS.filter((key) => settings[key] !== undefined);
  if (second) {
    throw new InputError([second], `give "${first}" or "${second}": each decides the other.`);
  }
  if (dampingRatio > 0 && dampingRatio < LEAST_DAMPING) {
    const reason = `must be at least ${LEAST_DAMPING}, or 0 for a ball that bounces for ever.`;
    throw new InputError(["dampingRatio"], reason);
  }
  const ball = { radius, gravity, dampingRatio, stretch, height };
  const speed = landingSpeed(gravity, { offset: height, velocity: settings.velocity[1] });
  if (depth) return { ...ball, omega: omegaForDepth(ball, speed, depth) };
  if (contactTime) return { ...ball, omega: omegaForContactTime(ball, speed, contactTime) };
  if (stiffness) return { ...ball, omega: Math.sqrt(stiffness) };
  return { ...ball, omega: 2 * Math.PI * (settings.frequency ?? material.frequency) };
}
