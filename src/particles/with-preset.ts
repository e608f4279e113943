import * as z from "zod/mini";
import { optional } from "../schema/help.ts";
import { PRESET_NAMES, PRESETS } from "./presets.ts";

type Keys = Record<string, unknown>;

export const preset = optional(z.enum(PRESET_NAMES), "An effect that gives the keys left out.");

const isPlain = (value: unknown): value is Keys =>
  typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;

/** Lists are replaced whole, and so is an object of another type. */
function overlay(base: unknown, own: unknown): unknown {
  if (own === undefined) return base;
  if (!isPlain(base) || !isPlain(own) || base.type !== own.type) return own;
  const keys = Object.entries(own).map(([key, value]) => [key, overlay(base[key], value)]);
  return { ...base, ...Object.fromEntries(keys) };
}

/** A system that has not been checked yet, with its preset's keys for those that it leaves out. */
export function withPreset<Definition>(definition: Definition): Definition {
  const own = { ...definition } as Keys;
  const name = PRESET_NAMES.find((each) => each === own.preset);
  if (!name) return definition;
  // As without a preset, bursts take the place of the steady births.
  const base = { ...PRESETS[name], ...(own.bursts !== undefined && { birthRate: undefined }) };
  return overlay(base, own) as Definition;
}
