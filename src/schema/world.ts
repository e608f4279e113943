import * as z from "zod/mini";
import { body, type BodyDefinition, type BodySettings } from "./body.ts";
import { didYouMean } from "./did-you-mean.ts";
import { field, Refusal } from "./field.ts";
import { forceField, type FieldDefinition } from "./force-field.ts";
import { defaulted, optional } from "./help.ts";
import { InputError, quote, type Path } from "./input-error.ts";
import { checkJointBodies } from "./joint-bodies.ts";
import { joint, type JointDefinition } from "./joint.ts";
import { LayerCount } from "./layers.ts";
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
  joints: defaulted(z.array(joint), [], "Joints between bodies."),
  fields: defaulted(z.array(forceField), [], "Force fields."),
};

const world = z.strictObject(
  worldKeys,
  refuseSceneKeys(
    "timeline",
    "materials",
    "controllers",
    "rigs",
    "characters",
    "softBodies",
    "rules",
    "particles",
    "sweep",
    "evolve",
  ),
);

/**
 * A world as users write it: the argument of `new World()`. The type arguments are what the
 * function of a force field is given.
 */
export type WorldDefinition<Body = never, World = never> = Omit<
  z.input<typeof world>,
  "bodies" | "joints" | "fields"
> & {
  bodies?: readonly BodyDefinition[] | undefined;
  joints?: readonly JointDefinition[] | undefined;
  fields?: readonly FieldDefinition<Body, World>[] | undefined;
};

export type WorldSettings = z.output<typeof world>;

/** The index of each named entry. */
function indexNames(
  entries: readonly { name?: string | undefined }[],
  key: string,
): Map<string, number> {
  const firstUse = new Map<string, number>();
  entries.forEach(({ name }, index) => {
    if (name === undefined) return;
    const earlier = firstUse.get(name);
    if (earlier !== undefined) {
      const reason = `${key}[${earlier}] is already named ${quote(name)}. Names must be unique.`;
      throw new InputError([key, index, "name"], reason);
    }
    firstUse.set(name, index);
  });
  return firstUse;
}

export function parseWorld(input: unknown = {}): WorldSettings {
  const settings = parse(world, input);
  const { bodies, joints, fields } = settings;
  const indices = indexNames(bodies, "bodies");
  indexNames(joints, "joints");
  indexNames(fields, "fields");

  function find(name: string, path: Path): BodySettings {
    const index = indices.get(name);
    if (index !== undefined) return bodies[index];
    throw new InputError(
      path,
      `no body is named ${quote(name)}.${didYouMean(name, indices.keys())}`,
    );
  }

  const layers = new LayerCount();
  bodies.forEach((body, index) => layers.addBody(body, ["bodies", index]));
  joints.forEach((joint, index) => checkJointBodies(joint.bodies, find, ["joints", index]));
  fields.forEach((field, index) => {
    field.bodies?.forEach((name, i) => find(name, ["fields", index, "bodies", i]));
    layers.addAll(field.layers, ["fields", index, "layers"]);
  });
  return settings;
}
