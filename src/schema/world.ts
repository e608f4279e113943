import * as z from "zod/mini";
import { body, type BodyDefinition } from "./body.ts";
import { field, Refusal } from "./field.ts";
import { defaulted, optional } from "./help.ts";
import { InputError, quote } from "./input-error.ts";
import { LIMITS } from "./limits.ts";
import { gravity, numberIn, time } from "./numbers.ts";
import { parse } from "./parse.ts";
import { refuseSceneKeys } from "./scene-only.ts";
import { mustBe } from "./wording.ts";

const FORMAT_VERSION = 1;

const version = field<number, number>({ const: FORMAT_VERSION }, (value) => {
  if (value === FORMAT_VERSION) return value;
  const isNewer = Number.isInteger(value) && (value as number) > FORMAT_VERSION;
  return new Refusal(
    isNewer
      ? `format version ${value as number} needs a newer Aplomb. This one reads version ${FORMAT_VERSION}.`
      : mustBe(`the format version, ${FORMAT_VERSION}`, value),
  );
});

const noJoints = z.array(z.unknown()).check(z.maxLength(0, "joints are not supported yet."));

export const worldKeys = {
  // First, so that a newer format is reported as such and not by a key that it added.
  aplomb: defaulted(version, FORMAT_VERSION, "The version of the scene format."),
  $schema: optional(z.string(), "Where editors find the JSON Schema."),
  gravity: defaulted(gravity, [0, -9.81, 0], "In m/s²."),
  rate: defaulted(numberIn(LIMITS.rate), 60, "Fixed steps per second."),
  duration: defaulted(time, 5, "The seconds that a bake covers."),
  sleep: defaulted(z.boolean(), true, "Whether resting bodies go to sleep."),
  solver: defaulted(z.enum(["iterative", "exact"]), "iterative", "How constraints are solved."),
  bodies: defaulted(z.array(body), [], "The bodies present at the start."),
  joints: defaulted(noJoints, [], "Joints between bodies. It must be empty."),
};

const world = z.strictObject(worldKeys, refuseSceneKeys("timeline", "materials"));

/** A world as users write it: the argument of `new World()`. */
export type WorldDefinition = Omit<z.input<typeof world>, "bodies" | "joints"> & {
  bodies?: readonly BodyDefinition[] | undefined;
  joints?: readonly unknown[] | undefined;
};

export type WorldSettings = z.output<typeof world>;

export function parseWorld(input: unknown = {}): WorldSettings {
  const settings = parse(world, input);
  const firstUse = new Map<string, number>();
  settings.bodies.forEach(({ name }, index) => {
    if (name === undefined) return;
    const earlier = firstUse.get(name);
    if (earlier !== undefined) {
      const reason = `bodies[${earlier}] is already named ${quote(name)}. Names must be unique.`;
      throw new InputError(["bodies", index, "name"], reason);
    }
    firstUse.set(name, index);
  });
  return settings;
}
