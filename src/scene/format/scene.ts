import * as z from "zod/mini";
import type { Rule } from "../../rules/own/rule.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { MATERIAL_NAMES, materialKeys } from "../../schema/material.ts";
import { worldKeys } from "../../schema/world.ts";
import { characterEntry } from "../characters/format.ts";
import { particleEntry } from "../particles/format.ts";
import { ruleEntry } from "../rules/kinds.ts";
import { anyRuleEntry } from "../rules/own-rule.ts";
import { softEntry } from "../soft/format.ts";
import { bodyEntry } from "./body.ts";
import { controllerEntry } from "./controller.ts";
import { evolveFormat } from "./evolve.ts";
import { fieldEntry, jointEntry, rigEntry } from "./mechanisms.ts";
import type { measure } from "./measure.ts";
import { sweepFormat } from "./sweep.ts";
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
  controllers: defaulted(
    z.array(controllerEntry),
    [],
    "Formulas of time that drive joints' motors.",
  ),
  fields: defaulted(z.array(fieldEntry), [], "Force fields."),
  rigs: defaulted(z.array(rigEntry), [], "Ragdolls, cars, ropes, chains and characters."),
  softBodies: defaulted(z.array(softEntry), [], "Cloth, balloons, jelly and strands."),
  characters: defaulted(z.array(characterEntry), [], "Animated characters, from files."),
  rules: defaulted(z.array(ruleEntry), [], "Objects that a rule moves, with no engine."),
  particles: defaulted(z.array(particleEntry), [], "Particle systems."),
  timeline: defaulted(z.array(timelineEvent), [], "What happens, and when."),
  sweep: optional(sweepFormat, "What `aplomb sweep` varies and measures."),
  evolve: optional(evolveFormat, "What `aplomb evolve` searches for."),
});

/** A file's format, and the user's own rules, which only code can give. */
export const codedSceneFormat = z.strictObject({
  ...sceneFormat.shape,
  rules: z._default(z.array(anyRuleEntry), []),
  // Only their own commands read these.
  sweep: z.optional(z.unknown()),
  evolve: z.optional(z.unknown()),
});

type DeepReadonly<Value> = { readonly [Key in keyof Value]: DeepReadonly<Value[Key]> };

/** What a scene file holds, as plain data. Its `rules` may also be your own. */
export type SceneDefinition = DeepReadonly<Omit<z.input<typeof sceneFormat>, "rules">> & {
  readonly rules?: readonly (DeepReadonly<z.input<typeof ruleEntry>> | Rule)[];
};

/** Something to measure in each run of a sweep or a search. */
export type MeasureDefinition = DeepReadonly<z.input<typeof measure>>;

export type SceneSettings = z.output<typeof codedSceneFormat>;
