import * as z from "zod/mini";
import type { Quat, Vec3 } from "../math/index.ts";
import { convert, Refusal } from "./field.ts";
import { defaulted, optional } from "./help.ts";
import { DEFAULT_LAYER, layer, layers } from "./layers.ts";
import {
  DEFAULT_MATERIAL,
  MATERIAL_NAMES,
  materialKeys,
  MATERIALS,
  overrideMaterial,
  type Material,
} from "./material.ts";
import { name } from "./name.ts";
import {
  angularVelocity,
  bodyPosition,
  damping,
  gravityScale,
  inertia,
  mass,
  position,
  rollingResistance,
  rotation,
  velocity,
} from "./numbers.ts";
import { parse } from "./parse.ts";
import { refuseSceneKeys } from "./scene-only.ts";
import { findMisfit, shape, type Shape } from "./shape.ts";

const bodyType = z.enum(["dynamic", "static", "kinematic"]);

export const lockedAxes = z.readonly(z.array(z.enum(["x", "y", "z"])));

export const bodyKeys = {
  name: optional(name, "Unique in the world. Default: generated."),
  type: defaulted(
    bodyType,
    "dynamic",
    "Forces move a dynamic body. A static one never moves. A kinematic one moves as it is told, whatever it meets.",
  ),
  shape,
  position: defaulted(bodyPosition, [0, 0, 0], "Of the shape's own origin, in metres. Y is up."),
  rotation: defaulted(rotation, [0, 0, 0, 1], "A quaternion, [x, y, z, w]."),
  velocity: defaulted(velocity, [0, 0, 0], "Of the centre of mass, in m/s."),
  angularVelocity: defaulted(angularVelocity, [0, 0, 0], "About the world's axes, in rad/s."),
  material: optional(z.enum(MATERIAL_NAMES), "Gives density, friction, restitution and look."),
  mass: optional(mass, "In kilograms, in place of a density."),
  ...materialKeys,
  linearDamping: defaulted(damping, 0, "How fast velocity decays, per second."),
  angularDamping: defaulted(damping, 0, "How fast spin decays, per second."),
  bullet: defaulted(z.boolean(), false, "Continuous collision against moving bodies too."),
  centerOfMass: optional(position, "In the body's own axes, in metres. Default: the shape's."),
  inertia: optional(
    inertia,
    "Moments about the body's own axes through its centre of mass, in kg·m². Default: the shape's.",
  ),
  gravityScale: defaulted(gravityScale, 1, "The share of gravity that acts on it."),
  lockPosition: defaulted(lockedAxes, [], "World axes that it cannot move along."),
  lockRotation: defaulted(lockedAxes, [], "World axes that it cannot turn about."),
  rollingResistance: defaulted(
    rollingResistance,
    0,
    "The torque against rolling, as a share of load times radius. A pair uses the larger.",
  ),
  surfaceVelocity: defaulted(
    velocity,
    [0, 0, 0],
    "How its surface runs, as a conveyor's does: m/s in the body's own axes.",
  ),
  sensor: defaulted(
    z.boolean(),
    false,
    "Whether it only reports what enters it, and stops nothing.",
  ),
  layer: defaulted(layer, DEFAULT_LAYER, "The collision layer that it is on."),
  ignore: defaulted(layers, [], "Layers that it passes through."),
};

const writtenBody = z.strictObject(
  bodyKeys,
  refuseSceneKeys("repeat", "keyframes", "loop", "wiggle"),
);

/** Forces move a dynamic body, a static one never moves, and a kinematic one moves as it is told. */
export type BodyType = z.output<typeof bodyType>;

/** A body as users write it: an entry of `bodies`, or the argument of `world.addBody()`. */
export type BodyDefinition = z.input<typeof writtenBody>;

/** A checked body, with defaults filled in and its material resolved. */
export interface BodySettings extends Material {
  name: string | undefined;
  type: BodyType;
  shape: Shape;
  position: Vec3;
  rotation: Quat;
  velocity: Vec3;
  angularVelocity: Vec3;
  /** When given, it counts and `density` does not. */
  mass: number | undefined;
  linearDamping: number;
  angularDamping: number;
  bullet: boolean;
  /** In the body's own axes. */
  centerOfMass: Vec3 | undefined;
  inertia: Vec3 | undefined;
  gravityScale: number;
  lockPosition: z.output<typeof lockedAxes>;
  lockRotation: z.output<typeof lockedAxes>;
  rollingResistance: number;
  surfaceVelocity: Vec3;
  sensor: boolean;
  layer: string;
  ignore: readonly string[];
}

type WrittenBody = z.output<typeof writtenBody>;

/** Keys that are each fine, but not together. */
export function findContradiction(
  body: Omit<WrittenBody, "material" | "rotation">,
): Refusal | undefined {
  if (body.mass !== undefined && body.density !== undefined) {
    return new Refusal('give "mass" or "density", not both: each decides the other.', ["mass"]);
  }
  const misfit = findMisfit(body.shape, body.type);
  if (misfit) return misfit;
  if (body.type !== "static") return undefined;
  const motion = (["velocity", "angularVelocity"] as const).find((key) => body[key].some(Boolean));
  return motion && new Refusal('a static body cannot move. Make its type "kinematic".', [motion]);
}

function settle(body: WrittenBody): BodySettings {
  const base = body.material === undefined ? DEFAULT_MATERIAL : MATERIALS[body.material];
  const { density, friction, restitution, look } = overrideMaterial(base, body);
  // Spelt out, so that every result has one layout: spreading is several times slower.
  return {
    name: body.name,
    type: body.type,
    shape: body.shape,
    position: body.position,
    rotation: body.rotation,
    velocity: body.velocity,
    angularVelocity: body.angularVelocity,
    mass: body.mass,
    density,
    friction,
    restitution,
    look,
    linearDamping: body.linearDamping,
    angularDamping: body.angularDamping,
    bullet: body.bullet,
    centerOfMass: body.centerOfMass,
    inertia: body.inertia,
    gravityScale: body.gravityScale,
    lockPosition: body.lockPosition,
    lockRotation: body.lockRotation,
    rollingResistance: body.rollingResistance,
    surfaceVelocity: body.surfaceVelocity,
    sensor: body.sensor,
    layer: body.layer,
    ignore: body.ignore,
  };
}

export const body = convert(
  writtenBody,
  (written) => findContradiction(written) ?? settle(written),
);

export function parseBody(input: unknown): BodySettings {
  return parse(body, input);
}
