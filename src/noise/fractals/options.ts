import * as z from "zod/mini";
import { optional, defaulted } from "../../schema/help.ts";
import { axis, fraction, InputError, numberIn, parse, type Range } from "../../schema/index.ts";
import { color } from "../../schema/look.ts";
import { angleIn, size } from "../../schema/numbers.ts";
import { seed } from "../terrain/keys.ts";
import { rules, word } from "./grammar.ts";
import { PRESETS } from "./presets.ts";

type AngleIn<Angle> = (range: Range) => z.ZodMiniType<number, Angle>;

const factor = numberIn({ min: 0.01, max: 2 });

export const grammarKeys = {
  preset: optional(z.enum(["koch", "fern", "tree"]), "Values for the keys that are left out."),
  axiom: optional(word, "The symbols that it starts from. Needed unless there is a preset."),
  rules: optional(rules, "What each symbol becomes: text, or a list to choose from at random."),
  iterations: optional(
    numberIn({ min: 0, max: Number.MAX_SAFE_INTEGER, whole: true }),
    "How many times the rules are applied. Default: 3.",
  ),
  seed,
};

export function lSystemKeys<Angle>(angleIn: AngleIn<Angle>) {
  const turn = angleIn({ min: -2 * Math.PI, max: 2 * Math.PI, unit: "rad" });
  const wind = z.strictObject({
    direction: defaulted(axis, [1, 0, 0], "The way that it blows, in the plant's own axes."),
    bend: defaulted(
      angleIn({ min: 0, max: Math.PI / 2, unit: "rad" }),
      0.15,
      "How far the steady wind curves a trunk as long as the plant's size.",
    ),
    gusts: defaulted(numberIn({ min: 0, max: 10 }), 2, "Their strength, over the steady wind's."),
    frequency: defaulted(numberIn({ min: 0, max: 100, unit: "Hz" }), 0.6, "Of the gusts."),
    limbs: defaulted(
      numberIn({ min: 1, max: 1000, whole: true }),
      48,
      "How many segments bend: those that carry most. The rest ride on them.",
    ),
  });
  return {
    ...grammarKeys,
    angle: optional(turn, "Of each turn. Default: 90°."),
    heading: optional(axis, "The way that the turtle sets off. Default: [0, 1, 0]."),
    draws: optional(word, 'The symbols that draw a segment. Default: "FG".'),
    step: optional(
      size,
      'The first length of a segment, in metres, in place of "size". Default: 1.',
    ),
    size: optional(size, "Scales the steps to give this greatest extent along an axis, in metres."),
    width: optional(
      size,
      "The first thickness of a segment, in metres. Default: a tenth of a step.",
    ),
    narrowing: optional(factor, 'What "!" multiplies the width by. Default: 0.7.'),
    shortening: optional(factor, `What "'" multiplies the step by. Default: 0.8.`),
    variation: optional(fraction, "The share by which turns, steps and leaves vary. Default: 0."),
    leafSize: optional(size, "The length of a leaf, in metres. Default: half a step."),
    color: optional(color, "Of the segments."),
    leafColors: optional(
      z.array(color).check(z.minLength(1), z.maxLength(64)),
      "Each leaf takes one of them.",
    ),
    wind: optional(wind, "Makes it sway. {} is a breeze."),
  };
}

export const lSystemOptions = z.strictObject(lSystemKeys(angleIn));

/** What `lSystem()` takes. */
export type LSystemOptions = z.input<typeof lSystemOptions>;
export type GivenSettings = z.output<typeof lSystemOptions>;
export type Wind = NonNullable<GivenSettings["wind"]>;

const DEFAULTS = {
  rules: new Map(),
  iterations: 3,
  angle: Math.PI / 2,
  heading: [0, 1, 0],
  draws: "FG",
  step: 1,
  narrowing: 0.7,
  shortening: 0.8,
  variation: 0,
  color: "#6b4a32",
  leafColors: ["#4c9a34"],
} satisfies Partial<GivenSettings>;

export type LSystemSettings = GivenSettings & {
  [Key in keyof typeof DEFAULTS | "axiom"]-?: NonNullable<GivenSettings[Key]>;
};

/** What was given, over its preset, over the defaults. */
export function settle(given: GivenSettings): LSystemSettings {
  if (given.step !== undefined && given.size !== undefined) {
    throw new InputError(["size"], 'give "step" or "size", not both.');
  }
  const preset = parse(lSystemOptions, given.preset ? PRESETS[given.preset] : {});
  const scale = given.size && preset.size ? given.size / preset.size : 1;
  // A preset keeps its proportions at any size.
  if (preset.width) preset.width *= scale;
  if (preset.leafSize) preset.leafSize *= scale;
  if (given.step !== undefined) delete preset.size;
  const own = Object.entries(given).filter(([, value]) => value !== undefined);
  const settings = { ...DEFAULTS, ...preset, ...Object.fromEntries(own) };
  if (settings.axiom !== undefined) return settings as LSystemSettings;
  throw new InputError(["axiom"], 'is missing. Give one, such as "F", or a "preset".');
}
