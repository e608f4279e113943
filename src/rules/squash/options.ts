import * as z from "zod/mini";
import { defaulted, optional } from "../../schema/help.ts";
import { InputError, LIMITS, numberIn, velocity } from "../../schema/index.ts";
import { squashKeys } from "../../schema/squash.ts";
import { landingSpeed } from "./bounces.ts";
import type { Cushion } from "./contact.ts";
import { SQUASH_MATERIALS } from "./materials.ts";
import { omegaForContactTime, omegaForDepth } from "./stiffness.ts";

/** A ball takes about 6/ζ bounces to come to rest, and each is worked out in advance. */
const LEAST_DAMPING = 0.001;

const STRENGTHS = ["frequency", "stiffness", "depth", "contactTime"] as const;

export const squashRuleKeys = {
  radius: defaulted(numberIn(LIMITS.size), 0.25, "Half its height at rest, in metres."),
  height: defaulted(numberIn(LIMITS.length), 2, "From the floor to its bottom, in metres."),
  velocity: defaulted(velocity, [0, 0, 0], "With which it is thrown, in m/s."),
  ...squashKeys,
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

type Settings = z.output<z.ZodMiniObject<typeof squashRuleKeys>> & { gravity: number };

/** The spring and the stretch that the settings ask for. */
export function resolveSquash(settings: Settings): Cushion & { stretch: number } {
  const material = SQUASH_MATERIALS[settings.material ?? "elastic"];
  const { radius, gravity, height, stiffness, depth, contactTime } = settings;
  const { dampingRatio = material.dampingRatio, stretch = material.stretch } = settings;
  const [first, second] = STRENGTHS.filter((key) => settings[key] !== undefined);
  if (second) {
    throw new InputError([second], `give "${first}" or "${second}": each decides the other.`);
  }
  if (dampingRatio > 0 && dampingRatio < LEAST_DAMPING) {
    const reason = `must be at least ${LEAST_DAMPING}, or 0 for a ball that bounces for ever.`;
    throw new InputError(["dampingRatio"], reason);
  }
  const ball = { radius, gravity, dampingRatio, stretch };
  const speed = landingSpeed(gravity, { offset: height, velocity: settings.velocity[1] });
  if (depth) return { ...ball, omega: omegaForDepth(ball, speed, depth) };
  if (contactTime) return { ...ball, omega: omegaForContactTime(ball, speed, contactTime) };
  if (stiffness) return { ...ball, omega: Math.sqrt(stiffness) };
  return { ...ball, omega: 2 * Math.PI * (settings.frequency ?? material.frequency) };
}
