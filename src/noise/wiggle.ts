import * as z from "zod/mini";
import { NOISE_FIELD_STEP } from "../effects/generated/layout.ts";
import {
  cos,
  quat,
  sin,
  vec3,
  type Quat,
  type ReadonlyQuat,
  type ReadonlyVec3,
  type Vec3,
} from "../math/index.ts";
import { convert, Refusal } from "../schema/field.ts";
import { defaulted, optional } from "../schema/help.ts";
import type { Range } from "../schema/limits.ts";
import { angleIn, checkNumber, numberIn, position, rotation } from "../schema/numbers.ts";
import { parse } from "../schema/parse.ts";
import { fractalKeys, type NoiseOptions } from "./options.ts";
import { perlin } from "./perlin.ts";

/** What `wiggle()` takes. */
export interface WiggleOptions extends Pick<NoiseOptions, keyof typeof fractalKeys> {
  /** The farthest that it strays, in metres, along every axis or along each. */
  position?: number | ReadonlyVec3;
  /** The farthest that it turns, in radians, about every one of its own axes or about each. */
  rotation?: number | ReadonlyVec3;
  /** About how many swings it makes in a second. Default 2. */
  frequency?: number;
  /** The seconds after which it repeats. Default: never. */
  loop?: number;
}

interface Placement {
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
}

/** Smooth random motion to add to a pose. */
export interface Wiggle {
  /** A pose with the wiggle of that moment added. With no pose, the wiggle itself. */
  at(time: number, pose?: Partial<Placement>): { position: Vec3; rotation: Quat };
}

/** Other keys are passed over, so that a body or a pose with a scale will do. */
const placement = z.object({
  position: z._default(position, [0, 0, 0]),
  rotation: z._default(rotation, [0, 0, 0, 1]),
});

const ANY_TIME: Range = { min: -1e12, max: 1e12, unit: "s" };
/** Sets the six channels out of step, and off the lattice's points, where noise is always zero. */
const STAGGER = 0.381966;
/** Above any slope of one octave in two dimensions. */
const STEEPEST = 3;

function perAxis<Input>(part: z.ZodMiniType<number, Input>) {
  return convert(z.union([z.readonly(z.tuple([part, part, part])), part]), (value): Vec3 =>
    typeof value === "number" ? [value, value, value] : [...value],
  );
}

/** @param angle Makes the format of an angle, which a scene may write in degrees. */
export function wiggleFormat<Angle>(angle: (range: Range) => z.ZodMiniType<number, Angle>) {
  const written = z.strictObject({
    position: optional(
      perAxis(numberIn({ min: 0, max: 1000, unit: "m" })),
      "The farthest that it strays, along every axis or along each.",
    ),
    rotation: optional(
      perAxis(angle({ min: 0, max: 2 * Math.PI, unit: "rad" })),
      "The farthest that it turns, about every one of its own axes or about each.",
    ),
    frequency: defaulted(
      numberIn({ min: 0.001, max: 1000, unit: "Hz" }),
      2,
      "About how many swings it makes in a second.",
    ),
    loop: optional(
      numberIn({ min: 0.001, max: 1e6, unit: "s" }),
      "The seconds after which it repeats. Default: never.",
    ),
    ...fractalKeys,
  });
  return convert(written, (settings) =>
    (settings.position ?? settings.rotation)
      ? settings
      : new Refusal('give "position", "rotation" or both.'),
  );
}

export type WiggleSettings = z.output<ReturnType<typeof wiggleFormat>>;

/** Their weights add up to 1, so that a wiggle keeps within its bounds. */
function octavesOf({ octaves, frequency, persistence, frequencyGain }: WiggleSettings) {
  const all = [{ weight: 1, frequency }];
  for (let k = 1; k < octaves; k++) {
    all.push({
      weight: all[k - 1].weight * persistence,
      frequency: all[k - 1].frequency * frequencyGain,
    });
  }
  const total = all.reduce((sum, { weight }) => sum + weight, 0);
  return all.map((octave) => ({ ...octave, weight: octave.weight / total }));
}

/** A bound on how fast it moves, in multiples of its reach each second. */
export function wiggleRate(settings: WiggleSettings): number {
  return (
    STEEPEST *
    octavesOf(settings).reduce((sum, { weight, frequency }) => sum + weight * frequency, 0)
  );
}

/** @param name Of the object, so that objects with equal settings move unlike each other. */
export function createWiggle(settings: WiggleSettings, name = ""): Wiggle {
  const { position = [0, 0, 0], rotation = [0, 0, 0], loop } = settings;
  const octaves = octavesOf(settings);
  const seed = [...name].reduce(
    (hash, letter) => Math.imul(hash ^ letter.codePointAt(0)!, 0x01000193),
    settings.seed,
  );

  return {
    at(time, pose = {}) {
      // Time runs along a line through the noise or, to loop, round a circle.
      const radius = (loop ?? 0) / (2 * Math.PI);
      const angle = loop ? (time % loop) / radius : 0;
      const [x, y] = loop ? [radius * sin(angle), radius * cos(angle)] : [time, 0];
      const stray = (reach: number, channel: number): number => {
        if (reach === 0) return 0;
        let sum = 0;
        for (const [k, { weight, frequency }] of octaves.entries()) {
          const field = 6 * k + channel;
          sum +=
            weight *
            perlin(
              seed + field * NOISE_FIELD_STEP,
              x * frequency + field * STAGGER,
              y * frequency + STAGGER,
            );
        }
        return reach * sum;
      };
      const turn = quat.fromRotationVector(rotation.map((reach, i) => stray(reach, 3 + i)) as Vec3);
      return {
        position: vec3.add(pose.position ?? [0, 0, 0], position.map(stray) as Vec3),
        rotation: quat.multiply(pose.rotation ?? quat.IDENTITY, turn),
      };
    },
  };
}

/**
 * Smooth random motion to lay over any object's own, such as a hand-held camera's.
 *
 * @example
 * const shake = wiggle({ position: 0.05, rotation: 0.02, frequency: 3 });
 * const { position, rotation } = shake.at(time, { position: [0, 1.6, 4] });
 */
export function wiggle(options: WiggleOptions): Wiggle {
  const unchecked = createWiggle(parse(wiggleFormat(angleIn), options));
  return {
    at: (time, pose = {}) =>
      unchecked.at(checkNumber(time, ANY_TIME, "time"), parse(placement, pose, ["pose"])),
  };
}
