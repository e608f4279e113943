import * as z from "zod/mini";
import { convert, Refusal } from "../../schema/field.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { numberIn } from "../../schema/numbers.ts";
import { measure, measures } from "./measure.ts";
import { randomSeed, variations } from "./variation.ts";

const A_GOAL = '{ "maximize": ... } or { "minimize": ... }';

/** @param wanted What a goal may make great or small. */
export function evolveKeys<Wanted extends z.ZodMiniType>(wanted: Wanted) {
  const goal = z.strictObject(
    {
      maximize: optional(wanted, "A measure, or a formula of named ones, that should be great."),
      minimize: optional(wanted, "A measure, or a formula of named ones, that should be small."),
      weight: defaulted(
        numberIn({ min: 0, max: 1e9 }),
        1,
        "What one unit of it adds to the score.",
      ),
      enough: optional(
        z.number(),
        "It earns nothing beyond this value. The search stops when every goal has enough.",
      ),
    },
    { error: ({ code }) => (code === "invalid_type" ? `a goal must be ${A_GOAL}.` : undefined) },
  );
  const checked = convert(goal, (given) => {
    const ways = Object.entries(given).filter(
      ([key, value]) => key.endsWith("imize") && value !== undefined,
    );
    return ways.length === 1 ? given : new Refusal(`a goal must be either ${A_GOAL}.`);
  });
  return {
    vary: defaulted(variations, {}, 'What to vary, by addresses such as "ball.velocity[0]".'),
    measures: defaulted(measures, {}, "Measures that the goals' formulas use, by name."),
    goals: defaulted(z.array(checked).check(z.maxLength(100)), [], "What a good run does."),
    population: optional(
      numberIn({ min: 4, max: 10_000, whole: true }),
      "Runs in a generation. Default: 3 for each number that varies, from 20 to 100.",
    ),
    generations: defaulted(numberIn({ min: 1, max: 10_000, whole: true }), 50, "At most."),
    seed: defaulted(randomSeed, 1, "The same seed gives the same search."),
  };
}

export const evolveFormat = z.strictObject(evolveKeys(measure));
