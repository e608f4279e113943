import * as z from "zod/mini";
import { convert, field, Refusal } from "./field.ts";
import { defaulted, optional, required } from "./help.ts";
import { layers } from "./layers.ts";
import { LIMITS } from "./limits.ts";
import { name } from "./name.ts";
import {
  axis,
  gravity,
  numberIn,
  position,
  size,
  strength,
  vector,
  velocity,
  type Numbers,
} from "./numbers.ts";
import { parse } from "./parse.ts";
import { mustBe } from "./wording.ts";

const sharedKeys = () => ({
  name: optional(name, "Unique among the fields. Default: generated."),
  bodies: optional(
    z.readonly(z.array(name)),
    'Names of bodies that it acts on. With no "layers" either: all.',
  ),
  layers: optional(layers, "Layers that it acts on."),
});

/** The fields that are plain data, and so can stand in a scene file. */
export function dataFields() {
  const shared = sharedKeys();
  const reach = {
    center: defaulted(position, [0, 0, 0], "In the world."),
    radius: optional(size, "How far it reaches, in metres. Default: everywhere."),
    falloff: defaulted(
      z.enum(["none", "linear", "inverseSquare"]),
      "none",
      'How it weakens: not at all, evenly to nothing at the radius, or by "inverseSquare" from its strength at 1 m.',
    ),
  };

  const uniform = z.strictObject({
    type: required(z.literal("uniform"), "The same push everywhere."),
    ...shared,
    acceleration: optional(gravity, "In m/s², whatever the mass."),
    force: optional(vector, 'In newtons, in place of "acceleration".'),
  });

  const radial = z.strictObject({
    type: required(z.literal("radial"), "Pushes away from a point, or pulls toward it."),
    ...shared,
    strength: required(numberIn(LIMITS.acceleration), "In m/s². Positive is outward."),
    ...reach,
  });

  const vortex = z.strictObject({
    type: required(z.literal("vortex"), "Pushes around an axis."),
    ...shared,
    strength: required(numberIn(LIMITS.acceleration), "In m/s², by the right-hand rule."),
    axis: defaulted(axis, [0, 1, 0], "In the world, through the centre."),
    ...reach,
  });

  const drag = z.strictObject({
    type: required(z.literal("drag"), "Air or water: a force against motion through it."),
    ...shared,
    linear: defaulted(strength, 0, "In N per m/s."),
    quadratic: defaulted(strength, 0, "In N per (m/s)²."),
    wind: defaulted(velocity, [0, 0, 0], "The velocity of the air, in m/s."),
  });

  return [uniform, radial, vortex, drag] as const;
}

type ForceFunction<Body, World> = (body: Body, world: World) => Numbers | undefined;
type AnyForce = ForceFunction<unknown, unknown>;

const byFunction = () =>
  z.strictObject({
    type: z.literal("function"),
    ...sharedKeys(),
    force: field<AnyForce, AnyForce>({}, (value) =>
      typeof value === "function"
        ? (value as AnyForce)
        : new Refusal(mustBe("a function from a body to a force", value)),
    ),
  });

// Made on first use, which keeps it out of the time that an import takes.
const written = z.lazy(() => z.discriminatedUnion("type", [...dataFields(), byFunction()]));

/**
 * A force field as users write it: an entry of `fields`, or the argument of `world.addField()`.
 * The type arguments are what its function is given.
 */
export type FieldDefinition<Body = never, World = never> =
  | z.input<ReturnType<typeof dataFields>[number]>
  | (Omit<z.input<ReturnType<typeof byFunction>>, "force"> & { force: ForceFunction<Body, World> });

export type FieldSettings = z.output<typeof written>;

/** Keys that are each fine, but not together. */
export function checkField<Field extends FieldSettings>(field: Field): Field | Refusal {
  if (field.type === "uniform" && !field.acceleration === !field.force) {
    return new Refusal('give its strength as either "acceleration" or "force".');
  }
  if ("falloff" in field && field.falloff === "linear" && field.radius === undefined) {
    return new Refusal('a linear falloff needs the "radius" at which it ends.', ["falloff"]);
  }
  return field;
}

export const forceField = convert(written, checkField);

export function parseField(input: unknown): FieldSettings {
  return parse(forceField, input);
}
