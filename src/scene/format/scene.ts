import * as z from "zod/mini";
import { defaulted, optional } from "../../schema/help.ts";
import { MATERIAL_NAMES, materialKeys } from "../../schema/material.ts";
import { worldKeys } from "../../schema/world.ts";
import { ruleEntry } from "../rules/kinds.ts";
import { bodyEntry } from "./body.ts";
import { fieldEntry, jointEntry, rigEntry } from "./mechanisms.ts";
import { timelineEvent } from "./timeline.ts";

const material = z.strictObject({
  base: optional(z.enum(MATERIAL_NAMES), "The built-in material that gives the keys left out."),
  ...materialKeys,
});

export const sceneFormat = z.strictObject({
  ...worldKeys,
  materials: defaulted(z.record(z.string(), material), {}, "The scene's own materials, by name."),
  bodies: defaulted(z.array(bodyEntry), [], "The bodies present at the start."),
  joints: defaulted(z.array(jointEntry), [], "Joints between bodies."),
  fields: defaulted(z.array(fieldEntry), [], "Force fields."),
  rigs: defaulted(z.array(rigEntry), [], "Ragdolls, cars, ropes, chains and characters."),
  rules: defaulted(z.array(ruleEntry), [], "Objects that a rule moves, with no engine."),
  timeline: defaulted(z.array(timelineEvent), [], "What happens, and when."),
});

type DeepReadonly<Value> = { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };

/** A scene as plain data: what a scene file holds. */
export type SceneDefinition = DeepReadonly<z.input<typeof sceneFormat>>;

export type SceneSettings = z.output<typeof sceneFormat>;
