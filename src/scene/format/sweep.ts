import * as z from "zod/mini";
import { defaulted, optional } from "../../schema/help.ts";
import { measures } from "./measure.ts";
import { randomSeed, runCount, variations } from "./variation.ts";

export const sweepFormat = z.strictObject({
  vary: defaulted(variations, {}, 'What to vary, by addresses such as "ball.velocity[0]".'),
  runs: optional(
    runCount,
    "How many runs, if some values are random. Default: one for each combination, or 10.",
  ),
  seed: defaulted(randomSeed, 1, "The same seed gives the same random values."),
  measures: optional(measures, "The table's columns. Default: some that suit most scenes."),
});
