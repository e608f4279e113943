import * as z from "zod/mini";
import { quat, vec3, type Quat, type Vec3 } from "../../math/index.ts";
import { convert, field, Refusal } from "../../schema/field.ts";
import { annotate, optional } from "../../schema/help.ts";
import { LIMITS, type Range } from "../../schema/limits.ts";
import {
  isList,
  isWithin,
  QUATERNION_JSON_SCHEMA,
  readQuaternion,
  vector,
  type Numbers,
} from "../../schema/numbers.ts";
import { mustBe, numberFault } from "../../schema/wording.ts";

/** Radians, or text such as "90deg". */
export type Angle = number | string;

const DEGREES = /^\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)\s*(?:[dD][eE][gG]|°)\s*$/;
const ANY_ANGLE: Range = { min: -1e6, max: 1e6, unit: "rad" };

/** 90 for "90deg", and undefined for what is not such text. */
export function degreesOf(value: unknown): number | undefined {
  const match = typeof value === "string" ? DEGREES.exec(value) : null;
  return match ? Number(match[1]) : undefined;
}

function readAngle(value: unknown, range: Range): number | Refusal {
  const degrees = degreesOf(value);
  const radians = degrees === undefined ? value : (degrees / 180) * Math.PI;
  if (isWithin(radians, range)) return radians;
  if (typeof radians === "number") return new Refusal(numberFault(radians, range));
  return new Refusal(mustBe('a number of radians, or degrees such as "90deg"', value));
}

function angleSchema({ min, max }: Range): z.core.JSONSchema.BaseSchema {
  return {
    anyOf: [
      { type: "number", minimum: min, maximum: max },
      { type: "string", pattern: DEGREES.source },
    ],
  };
}

export function angleIn(range: Range): z.ZodMiniType<number, Angle> {
  return field(angleSchema(range), (value) => readAngle(value, range));
}

export const angle = annotate(angleIn(ANY_ANGLE), { id: "angle" });

export const angularVelocity = field<ArrayLike<Angle>, Vec3>(
  { type: "array", items: angleSchema(LIMITS.angularVelocity), minItems: 3, maxItems: 3 },
  (value) => {
    if (!isList(value) || value.length !== 3) {
      return new Refusal(mustBe("3 angles per second, [x, y, z]", value));
    }
    const rates = Array.from(value, (part) => readAngle(part, LIMITS.angularVelocity));
    const axis = rates.findIndex((rate) => rate instanceof Refusal);
    return axis < 0 ? (rates as Vec3) : new Refusal((rates[axis] as Refusal).reason, [axis]);
  },
);

/** A rotation, with the angles that it was written in: a quaternion forgets whole turns. */
export interface Orientation {
  readonly quaternion: Quat;
  /** Angles about X, Y and Z. */
  readonly euler?: Vec3;
  /** Axis times angle. */
  readonly turn?: Vec3;
}

export const UNTURNED: Orientation = {
  quaternion: [0, 0, 0, 1],
  euler: [0, 0, 0],
  turn: [0, 0, 0],
};

const byAngles = convert(
  z.strictObject({
    x: optional(angle, "About X, first."),
    y: optional(angle, "About the turned Y, second."),
    z: optional(angle, "About the twice-turned Z, last."),
    axis: optional(vector, 'With "angle", in place of x, y and z.'),
    angle: optional(angle, 'About "axis", by the right-hand rule.'),
  }),
  ({ x, y, z, axis, angle }): Orientation | Refusal => {
    if (axis === undefined && angle === undefined) {
      const euler: Vec3 = [x ?? 0, y ?? 0, z ?? 0];
      const quaternion = quat.fromEuler(...euler);
      const isAboutOneAxis = euler.filter(Boolean).length <= 1;
      return isAboutOneAxis ? { quaternion, euler, turn: euler } : { quaternion, euler };
    }
    if (axis === undefined || angle === undefined || (x ?? y ?? z) !== undefined) {
      return new Refusal('give both "axis" and "angle", or else any of "x", "y" and "z".');
    }
    if (vec3.length(axis) < 1e-9) return new Refusal("an axis cannot be zero.", ["axis"]);
    const turn = vec3.scale(vec3.normalize(axis), angle);
    return { quaternion: quat.fromAxisAngle(axis, angle), turn };
  },
);

const byQuaternion = field<Numbers, Orientation>(QUATERNION_JSON_SCHEMA, (value) => {
  if (!isList(value) || value.length !== 4) {
    const forms = '[x, y, z, w], { "y": "90deg" } or { "axis": [0, 1, 0], "angle": "90deg" }';
    return new Refusal(mustBe(forms, value));
  }
  const quaternion = readQuaternion(value);
  if (quaternion instanceof Refusal) return quaternion;
  return quaternion.slice(0, 3).some(Boolean) ? { quaternion } : { ...UNTURNED, quaternion };
});

export const orientation = annotate(z.union([byAngles, byQuaternion]), { id: "rotation" });
