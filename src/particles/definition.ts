import * as z from "zod/mini";
import { field, Refusal } from "../schema/field.ts";
import { parse, position, rotation, type Numbers } from "../schema/index.ts";
import { angleIn } from "../schema/numbers.ts";
import { swarmDrawing } from "../schema/swarm-drawing.ts";
import { mustBe } from "../schema/wording.ts";
import { particleKeys } from "./format.ts";
import type { ParticleCollider, ParticleSource } from "./hooks.ts";
import type { ParticlePath, SystemSettings } from "./settings.ts";
import { preset, withPreset } from "./with-preset.ts";

type Moving = Numbers | ((time: number) => Numbers);
type DeepReadonly<Value> = Value extends (...values: never) => unknown
  ? Value
  : { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };

function hasMethod(value: unknown, method: string): boolean {
  return typeof (value as Record<string, unknown> | null)?.[method] === "function";
}

const path = field<ParticlePath, ParticlePath>({}, (value) =>
  typeof value === "function"
    ? (value as ParticlePath)
    : new Refusal(`${mustBe("a function of (age, random)", value)} Formulas belong to scenes.`),
);

const collider = field<ParticleCollider, ParticleCollider>({}, (value) =>
  hasMethod(value, "sweep")
    ? (value as ParticleCollider)
    : new Refusal(mustBe("an object with a sweep() method", value)),
);

const format = z.strictObject({
  ...particleKeys({ angleIn, drawing: swarmDrawing, path }),
  preset,
  position: z.optional(z.unknown()),
  rotation: z.optional(z.unknown()),
  collider: z.optional(collider),
});

type Written = DeepReadonly<z.input<typeof format>>;

/** What `new ParticleSystem()` takes. */
export type ParticleDefinition = Omit<Written, "emitter" | "position" | "rotation"> & {
  /** A built-in shape, or a source of your own. */
  readonly emitter?: Written["emitter"] | ParticleSource;
  /** Of the emitter: a value, or a function of the time in seconds. */
  readonly position?: Moving;
  readonly rotation?: Moving;
};

function moving<Value>(
  schema: z.ZodMiniType<Value>,
  value: unknown,
  key: string,
): Value | ((time: number) => Value) {
  if (typeof value !== "function") return parse(schema, value, [key]);
  return (time) => parse(schema, value(time), [key]);
}

export function parseParticles(given: ParticleDefinition): SystemSettings {
  const definition = withPreset(given);
  const hasSource = hasMethod(definition?.emitter, "sample");
  const settings = parse(format, hasSource ? { ...definition, emitter: undefined } : definition);
  return {
    ...settings,
    position: moving(position, settings.position ?? [0, 0, 0], "position"),
    rotation: moving(rotation, settings.rotation ?? [0, 0, 0, 1], "rotation"),
    source: hasSource ? (definition.emitter as ParticleSource) : undefined,
  };
}
