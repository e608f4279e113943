// What a snapshot of format version 1 holds. Later releases must go on reading all of it.
import * as z from "zod/mini";
import { field, Refusal } from "../../schema/field.ts";
import * as schema from "../../schema/index.ts";
import { color } from "../../schema/look.ts";
import { squashLook } from "../../schema/squash.ts";
import { type Column, COLUMN_NAMES } from "./body-table.ts";

const { numberIn, vectorIn, fraction, name } = schema;

export const count = numberIn({ min: 0, max: 2 ** 52, whole: true });
export const amount = numberIn({ min: 0, max: 1e30 });
/** Whatever a 32-bit float can hold. */
export const anyVector = vectorIn({ min: -3.41e38, max: 3.41e38 });

export function listOf<List>(Type: new (length: number) => List): z.ZodMiniType<List, List> {
  return field({}, (value) =>
    value instanceof Type ? value : new Refusal(`must be a ${Type.name}.`),
  );
}

/** Each thing stands at its index, and null at one that is free. */
const slots = <Item extends z.ZodMiniType>(item: Item) => z.array(z.nullable(item));

const look = () =>
  z.strictObject({
    color,
    roughness: fraction,
    metalness: fraction,
    squash: z.optional(squashLook),
  });

// These are made on first use, which keeps them out of the time that an import takes.
const body = z.lazy(() =>
  z.strictObject({
    name,
    type: z.enum(["dynamic", "static", "kinematic"]),
    /** An index into `shapes`. */
    shape: count,
    look: look(),
    density: schema.density,
    mass: z.optional(schema.mass),
    // Rescaling may take these two past what a definition can say.
    centerOfMass: z.optional(anyVector),
    inertia: z.optional(vectorIn({ min: Number.MIN_VALUE, max: Number.MAX_VALUE })),
    layer: schema.layer,
    ignore: schema.layers,
    sensor: z.boolean(),
    bullet: z.boolean(),
    asleep: z.boolean(),
    /** It went unstable, and touches nothing. */
    setAside: z.boolean(),
  }),
);

const frame = () => z.strictObject({ position: anyVector, rotation: schema.rotation });

export const placement = z.lazy(() =>
  z.strictObject({
    frames: z.tuple([frame(), frame()]),
    startRotation: schema.rotation,
    camber: numberIn({ min: -2, max: 2 }),
    startLength: amount,
  }),
);

const joint = z.lazy(() =>
  z.strictObject({
    /** A definition, which has a name. */
    settings: z.unknown(),
    placement: z.unknown(),
    /** Twist, swing and spin, with their whole turns. */
    angles: anyVector,
    force: anyVector,
    torque: anyVector,
  }),
);

const softBody = z.lazy(() =>
  z.strictObject({
    name,
    type: z.enum(["cloth", "balloon", "jelly", "strand"]),
    look: look(),
    layer: schema.layer,
    ignore: schema.layers,
    asleep: z.boolean(),
    /** An index into `models`. */
    model: count,
    /** As `soft-table.ts` lists it. */
    state: z.unknown(),
  }),
);

const columns = () => Object.fromEntries(COLUMN_NAMES.map((name) => [name, listOf(Float32Array)]));

export const content = z.lazy(() =>
  z.strictObject({
    gravity: schema.gravity,
    rate: numberIn(schema.LIMITS.rate),
    sleep: z.boolean(),
    solver: z.enum(["iterative", "exact"]),
    stepCount: count,
    clock: z.strictObject({
      timeScale: numberIn({ min: 0, max: 100 }),
      maxElapsed: schema.time,
      blend: fraction,
      isBetweenSteps: z.boolean(),
    }),
    layers: z.array(schema.layer).check(z.minLength(1), z.maxLength(schema.MAX_LAYERS)),
    namesMade: z.strictObject({ bodies: count, joints: count, fields: count }),
    /** Definitions, but a compound's child is the index of an earlier one. */
    shapes: z.array(z.unknown()),
    bodies: slots(body),
    table: z.strictObject(columns() as Record<Column, z.ZodMiniType<Float32Array, Float32Array>>),
    joints: slots(joint),
    /** Definitions, which have names and no functions. */
    fields: z.array(z.unknown()),
    /** `soft-model-table.ts` lists the keys of a model. */
    soft: z.optional(
      z.strictObject({ namesMade: count, models: z.array(z.unknown()), bodies: slots(softBody) }),
    ),
    /** The kernel's state, for a release whose fingerprint is the same. */
    exact: z.strictObject({ fingerprint: z.string(), image: listOf<Int32Array>(Int32Array) }),
  }),
);

export type Content = z.output<typeof content>;
export type StoredBody = z.output<typeof body>;
export type StoredSoftBody = z.output<typeof softBody>;
export type StoredJoint = z.output<typeof joint>;

/** Checks stored settings. Normalising them again may change last bits, and those are put back. */
export function parseExactly<Schema extends z.ZodMiniType>(
  form: Schema,
  stored: unknown,
  path: schema.Path,
): z.output<Schema> {
  const parsed = schema.parse(form, stored, path);
  undoRounding(parsed, stored);
  return parsed;
}

function undoRounding(parsed: unknown, stored: unknown): void {
  if (typeof parsed !== "object" || !parsed || !stored) return;
  if (parsed === stored || ArrayBuffer.isView(parsed)) return;
  for (const [key, value] of Object.entries(parsed)) {
    const original = (stored as Record<string, unknown>)[key];
    if (typeof value !== "number") undoRounding(value, original);
    else if (!Object.is(value, original) && Math.abs(value - (original as number)) < 1e-6) {
      Object.assign(parsed, { [key]: original });
    }
  }
}
