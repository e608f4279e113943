import type * as z from "zod/mini";
import { quat, vec3, type Quat, type Vec3 } from "../math/index.ts";
import { field, Refusal } from "./field.ts";
import { InputError } from "./input-error.ts";
import { LIMITS, type Range } from "./limits.ts";
import { mustBe, numberFault, sceneOnly } from "./wording.ts";

/** Numbers as the API takes them: an array, a tuple or a typed array. */
export type Numbers = ArrayLike<number>;

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

export function isWithin(value: unknown, { min, max, whole }: Range): value is number {
  if (typeof value !== "number") return false;
  return value >= min && value <= max && (!whole || Number.isInteger(value));
}

function isDegrees(value: unknown): boolean {
  return typeof value === "string" && /\d\s*(deg|°)/i.test(value);
}

function numberSchema({ min, max, whole }: Range): z.core.JSONSchema.BaseSchema {
  return { type: whole ? "integer" : "number", minimum: min, maximum: max };
}

export function numberIn(range: Range): z.ZodMiniType<number, number> {
  return field(numberSchema(range), (value) =>
    isWithin(value, range) ? value : new Refusal(numberFault(value, range)),
  );
}

/** The same check for a number that is given in every frame: unlike `parse`, it allocates nothing. */
export function checkNumber(value: unknown, range: Range, key: string): number {
  if (isWithin(value, range)) return value;
  throw new InputError([key], numberFault(value, range));
}

/** The seconds between two frames of a display. */
export const ELAPSED: Range = { min: 0, max: Number.MAX_VALUE, unit: "s" };

/** A copy of a list that has one number for each of `axes`. */
function readNumbers(value: unknown, axes: readonly string[], range: Range): number[] | Refusal {
  if (!isList(value) || value.length !== axes.length) {
    const hint = value instanceof Object && "toArray" in value ? " Give its .toArray()." : "";
    return new Refusal(mustBe(`${axes.length} numbers, [${axes.join(", ")}]`, value) + hint);
  }
  const numbers: number[] = [];
  for (let i = 0; i < axes.length; i++) {
    const item = value[i];
    if (!isWithin(item, range)) return new Refusal(numberFault(item, range), [i]);
    numbers.push(item);
  }
  return numbers;
}

function listSchema(length: number, range: Range): z.core.JSONSchema.BaseSchema {
  return { type: "array", items: numberSchema(range), minItems: length, maxItems: length };
}

/** A list of fixed length, with a number in `range` for each of `axes`. */
export function tupleIn<Tuple extends number[]>(
  axes: readonly string[],
  range: Range,
): z.ZodMiniType<Tuple, Numbers> {
  return field(
    listSchema(axes.length, range),
    (value) => readNumbers(value, axes, range) as Tuple | Refusal,
  );
}

const XYZ = ["x", "y", "z"];
const XYZW = ["x", "y", "z", "w"];

export function vectorIn(range: Range): z.ZodMiniType<Vec3, Numbers> {
  return tupleIn<Vec3>(XYZ, range);
}

/** Wide enough for any quaternion that is merely not normalised. */
const QUATERNION_PART: Range = { min: -1e6, max: 1e6 };

export const QUATERNION_JSON_SCHEMA = listSchema(4, QUATERNION_PART);

export function readQuaternion(value: unknown): Quat | Refusal {
  const parts = readNumbers(value, XYZW, QUATERNION_PART) as Quat | Refusal;
  if (parts instanceof Refusal) return parts;
  if (quat.dot(parts, parts) > 1e-12) return quat.normalize(parts);
  return new Refusal("a quaternion of zero length is no rotation. For none, write [0, 0, 0, 1].");
}

const ANGLE_KEYS = ["x", "y", "z", "axis", "angle"];

/** Whether a refused rotation is written as scenes may write it. A quaternion object is not. */
function isSceneRotation(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return isDegrees(value);
  if (isList(value)) return Array.from(value).some(isDegrees);
  const keys = Object.keys(value);
  return keys.length > 0 && keys.every((key) => ANGLE_KEYS.includes(key));
}

export const rotation = field<Numbers, Quat>(QUATERNION_JSON_SCHEMA, (value) => {
  const result = readQuaternion(value);
  if (!(result instanceof Refusal && isSceneRotation(value))) return result;
  return new Refusal(sceneOnly('a rotation by angles, such as { "y": "90deg" },'));
});

export const angularVelocity = field<Numbers, Vec3>(
  listSchema(3, LIMITS.angularVelocity),
  (value) => {
    const result = readNumbers(value, XYZ, LIMITS.angularVelocity) as Vec3 | Refusal;
    if (!(result instanceof Refusal && Array.isArray(value) && value.some(isDegrees)))
      return result;
    return new Refusal(sceneOnly('an angle in degrees, such as "90deg",'));
  },
);

export function angleIn(range: Range): z.ZodMiniType<number, number> {
  return field(numberSchema(range), (value) => {
    if (isWithin(value, range)) return value;
    if (isDegrees(value)) return new Refusal(sceneOnly('an angle in degrees, such as "90deg",'));
    return new Refusal(numberFault(value, range));
  });
}

/** A direction of any length but zero, which comes out as a unit vector. */
export const axis = field<Numbers, Vec3>(listSchema(3, LIMITS.load), (value) => {
  const result = readNumbers(value, XYZ, LIMITS.load) as Vec3 | Refusal;
  if (result instanceof Refusal) return result;
  if (vec3.length(result) > 1e-9) return vec3.normalize(result);
  return new Refusal("an axis cannot be zero. Give a direction, such as [0, 1, 0].");
});

/** As `position`, but it says where a formula belongs. */
export const bodyPosition = field<Numbers, Vec3>(listSchema(3, LIMITS.position), (value) => {
  const result = readNumbers(value, XYZ, LIMITS.position) as Vec3 | Refusal;
  if (!(result instanceof Refusal && Array.isArray(value))) return result;
  const part: unknown = value[result.path[0] as number];
  if (typeof part !== "string" || !/\bt\b|[(*]/.test(part)) return result;
  const hint = 'A formula goes in a scene\'s "rules", which "aplomb/scene" plays.';
  return new Refusal(`${result.reason} ${hint}`, result.path);
});

export const position = vectorIn(LIMITS.position);
export const velocity = vectorIn(LIMITS.velocity);
export const gravity = vectorIn(LIMITS.acceleration);
/** A force, a torque or an impulse. */
export const vector = vectorIn(LIMITS.load);

export const size = numberIn(LIMITS.size);
export const mass = numberIn(LIMITS.mass);
export const density = numberIn(LIMITS.density);
export const friction = numberIn(LIMITS.friction);
export const restitution = numberIn(LIMITS.restitution);
export const damping = numberIn(LIMITS.damping);
export const fraction = numberIn(LIMITS.fraction);
export const time = numberIn(LIMITS.time);
export const inertia = vectorIn(LIMITS.inertia);
export const gravityScale = numberIn(LIMITS.gravityScale);
export const rollingResistance = numberIn(LIMITS.rollingResistance);
export const strength = numberIn(LIMITS.strength);
