import * as z from "zod/mini";
import { MAX_FORMULA_LENGTH } from "../../expression/index.ts";
import { convert, Refusal } from "../../schema/field.ts";
import { annotate, optional, required } from "../../schema/help.ts";
import { limitsOf } from "../../schema/joint-parts.ts";
import { LIMITS } from "../../schema/limits.ts";
import { name } from "../../schema/name.ts";
import { axis, numberIn, position, time } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";

const text = z.string().check(z.minLength(1));
const names = z.union([z.array(name).check(z.minLength(1)), text], {
  error: ({ input }) => mustBe("a name, or a list of names", input),
});
const length = numberIn(LIMITS.length);

const of = optional(
  names,
  "A body, repeat, rig, soft body, swarm or rule's object, or a list. Default: all that can move.",
);
const during = optional(limitsOf(time), "[start, end] in seconds. Default: the whole scene.");
const shared = {
  of,
  each: optional(
    z.enum(["min", "max", "mean"]),
    "Measures each member alone, and takes this of them. Default: the group as one.",
  ),
  time: optional(time, "When to measure, in seconds. Default: at the end."),
  take: optional(
    z.enum(["min", "max", "mean", "first", "last", "seconds"]),
    "Over time: its least, greatest or mean, or when it is first or last not 0, or for how long.",
  ),
  during,
};
const other = { with: optional(names, "The other body or bodies. Default: any.") };

function kind<Type extends string, Keys extends z.core.$ZodShape>(
  type: Type,
  help: string,
  keys: Keys,
) {
  return z.strictObject({ type: required(z.literal(type), help), ...shared, ...keys });
}

const quantity = z.discriminatedUnion("type", [
  z.strictObject({
    type: required(
      z.enum(["x", "y", "z", "vx", "vy", "vz", "speed"]),
      "The position or the velocity of the centre of mass.",
    ),
    ...shared,
  }),
  kind("spin", "Angular speed, in rad/s.", {}),
  kind("distance", "From its centre to a point, or to the centre of something else.", {
    to: required(
      z.union([text, position], { error: ({ input }) => mustBe("a name or [x, y, z]", input) }),
      "A point, or a name.",
    ),
  }),
  kind("travel", "How far it is from where it started.", {
    along: optional(axis, "Counts only this direction, with a sign."),
  }),
  kind("path", "The length of its way so far.", {}),
  kind("upright", "1 when upright, 0 on its side and -1 upside down.", {
    axis: optional(axis, "Its own axis that should point up. Default: [0, 1, 0]."),
  }),
  kind("turn", "The angle from its first rotation, from 0 to π.", {}),
  kind("count", "How many are present: bodies, particles or joints.", {}),
  kind("moved", "How many are away from where they started.", {
    by: optional(length, "The least distance that counts, in metres. Default: 0.01."),
  }),
  kind("fallen", "How many have dropped, or have tipped by more than 45°.", {
    by: optional(length, "The least drop that counts, in metres. Default: 0.1."),
  }),
  kind("inside", "How many have their centre in a region.", {
    region: required(
      z.union(
        [
          z.strictObject({
            min: required(position, "The low corner of a box."),
            max: required(position, "Its high corner."),
          }),
          text,
        ],
        {
          error: ({ input }) => mustBe('a name, or { "min", "max" }', input),
        },
      ),
      "The name of a sensor or another body, or the corners of a box.",
    ),
  }),
  kind("touching", "How many touch another body.", other),
  kind("hits", "How many blows they have had so far.", other),
  kind("impact", "The speed of the hardest blow so far, in m/s.", other),
  kind("broken", "How many joints have broken so far.", {}),
  kind("channel", "A number of a joint, a soft body or a rule's object.", {
    name: required(name, 'Such as "angle", "force" or "volume".'),
  }),
  z.strictObject({
    type: required(z.literal("restTime"), "When it comes to rest for good."),
    of,
    during,
    below: optional(length, "The speed that counts as rest, in m/s. Default: 0.05."),
  }),
]);

export type Quantity = z.output<typeof quantity>;

function checkMoment(given: Quantity): Quantity | Refusal {
  if (given.type === "restTime" || given.time === undefined || !(given.take ?? given.during)) {
    return given;
  }
  return new Refusal('give one "time", or else "take" and "during".', ["time"]);
}

export const measure = annotate(
  z.union([convert(quantity, checkMoment), z.string().check(z.maxLength(MAX_FORMULA_LENGTH))], {
    error: ({ input }) => mustBe('an object with a "type", or a formula of other measures', input),
  }),
  { id: "measure" },
);

/** What to measure in a run, by name. Text is a formula of the measures above it. */
export const measures = z.record(z.string(), measure);

export type Measures = z.output<typeof measures>;
