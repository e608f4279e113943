import type * as z from "zod/mini";
import { quat, type Quat, type Vec3 } from "../math/index.ts";
import { field, Refusal } from "./field.ts";
import { LIMITS, type Range } from "./limits.ts";
import { mustBe, numberFault, sceneOnly, show } from "./wording.ts";

/** Numbers as the API takes them: an array, a tuple or a typed array. */
export type Numbers = ArrayLike<number>;

function isWithin(value: unknown, range: Range): value is number {
  return typeof value === "number" && value >= range.min && value <= range.max;
}

function isDegrees(value: unknown): boolean {
  return typeof value === "string" && /\d\s*(deg|°)/i.test(value);
}

export function numberIn(range: Range): z.ZodMiniType<number, number> {
  return field({ type: "number", minimum: range.min, maximum: range.max }, (value) =>
    isWithin(value, range) ? value : new Refusal(numberFault(value, range)),
  );
}

export function integerIn(range: Range): z.ZodMiniType<number, number> {
  return field({ type: "integer", minimum: range.min, maximum: range.max }, (value) => {
    if (!isWithin(value, range)) return new Refusal(numberFault(value, range));
    return Number.isInteger(value) ? value : new Refusal(mustBe("a whole number", value));
  });
}

/** A copy of a list that has one number for each of `axes`. */
function readNumbers(value: unknown, axes: readonly string[], range: Range): number[] | Refusal {
  const list = Array.isArray(value) || ArrayBuffer.isView(value) ? (value as unknown[]) : undefined;
  if (list?.length !== axes.length) {
    return new Refusal(mustBe(`${axes.length} numbers, [${axes.join(", ")}]`, value));
  }
  const numbers: number[] = [];
  for (let i = 0; i < axes.length; i++) {
    const item = list[i];
    if (!isWithin(item, range)) return new Refusal(numberFault(item, range), [i]);
    numbers.push(item);
  }
  return numbers;
}

function listSchema(length: number, range: Range): z.core.JSONSchema.BaseSchema {
  const items = { type: "number", minimum: range.min, maximum: range.max } as const;
  return { type: "array", items, minItems: length, maxItems: length };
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

/** Points to `aplomb/scene` when a refused value holds an angle such as "90deg". */
function explainDegrees<Value>(value: unknown, result: Value | Refusal): Value | Refusal {
  if (!(result instanceof Refusal)) return result;
  const parts: unknown[] = typeof value === "object" && value ? Object.values(value) : [value];
  const degrees = parts.find(isDegrees);
  return degrees === undefined
    ? result
    : new Refusal(sceneOnly(`an angle such as ${show(degrees)}`));
}

export const rotation = field<Numbers, Quat>(QUATERNION_JSON_SCHEMA, (value) =>
  explainDegrees(value, readQuaternion(value)),
);

export const angularVelocity = field<Numbers, Vec3>(
  listSchema(3, LIMITS.angularVelocity),
  (value) =>
    explainDegrees(value, readNumbers(value, XYZ, LIMITS.angularVelocity) as Vec3 | Refusal),
);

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
