import { UNIT_RANGE, UNITS } from "../../schema/file-space.ts";
import { InputError } from "../../schema/input-error.ts";
import { isWithin } from "../../schema/numbers.ts";
import type { Assumed } from "./kinematics.ts";
import type { BodySettings } from "./options.ts";

type Heights = readonly [low: number, high: number];

interface Sizes {
  /** The heights at which a file's own word is believed. */
  readonly stated: Heights;
  /** The units to try, and the heights that each must give. The rarer the unit, the fewer. */
  readonly standard: readonly (readonly [name: string, meters: number, Heights])[];
  readonly usual: number;
}

const metric = (heights: Heights): Sizes["standard"] => [
  ["metres", UNITS.m, heights],
  ["centimetres", UNITS.cm, heights],
  ["millimetres", UNITS.mm, heights],
];

const SIZES: Record<"humanoid" | "creature", Sizes> = {
  humanoid: {
    stated: [0.8, 2.6],
    standard: [
      ...metric([1.25, 2.15]),
      ["CMU's unit", UNITS.cmu, [1.4, 2]],
      ["inches", UNITS.in, [1.5, 1.95]],
    ],
    usual: 1.7,
  },
  creature: { stated: [0.03, 12], standard: metric([0.1, 5]), usual: 1 },
};

/** The unit of a file in which the body is `height` units tall. Its motion has no say. */
export function findUnit(
  height: number,
  kind: keyof typeof SIZES,
  stated: number | undefined,
  settings: BodySettings,
): Assumed<number> {
  const tall = (meters: number): string => `${Number((height * meters).toPrecision(3))} m tall`;
  const fits = (meters: number, [low, high]: Heights): boolean =>
    height * meters >= low && height * meters <= high;
  if (settings.unit !== undefined) {
    if (settings.height !== undefined) {
      throw new InputError(["height"], "it sets the unit, which is given too. Keep one of them.");
    }
    const reason = `as given, so the body is ${tall(settings.unit)}`;
    return { value: settings.unit, source: "option", reason };
  }
  if (settings.height !== undefined) {
    const value = unitFor(settings.height, height);
    return { value, source: "option", reason: `so that the body is ${tall(value)}, as given` };
  }
  const sizes = SIZES[kind];
  if (stated !== undefined && fits(stated, sizes.stated)) {
    const reason = `as the file says, so the body is ${tall(stated)}`;
    return { value: stated, source: "file", reason };
  }
  const standard = sizes.standard.find(([, meters, heights]) => fits(meters, heights));
  const value = standard?.[1] ?? unitFor(sizes.usual, height);
  const choice = standard
    ? `${standard[0]}, in which the body is ${tall(value)}`
    : `no usual unit fits, so the body is scaled to be ${tall(value)}`;
  const doubt = stated === undefined ? "" : `; in the file's own unit it is ${tall(stated)}`;
  return { value, source: "inferred", reason: choice + doubt };
}

function unitFor(meters: number, height: number): number {
  if (isWithin(meters / height, UNIT_RANGE)) return meters / height;
  const size = `the skeleton is ${height.toExponential(1)} units tall, which no unit makes a body of.`;
  throw new InputError([], `${size} Look for an offset or a scale that is far from the others.`);
}
