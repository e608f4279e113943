import * as z from "zod/mini";
import { required } from "../../schema/help.ts";
import { time } from "../../schema/numbers.ts";

const when = required(
  time,
  "Seconds from the start. It acts at the first step that is not earlier.",
);

/** One type of event of the timeline. */
export function eventOf<Type extends string, Keys extends z.core.$ZodShape>(
  type: Type,
  description: string,
  keys: Keys,
) {
  return z.strictObject({ time: when, type: required(z.literal(type), description), ...keys });
}
