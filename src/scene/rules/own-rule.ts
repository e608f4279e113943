import * as z from "zod/mini";
import { ownRuleKeys } from "../../rules/own/rule.ts";
import { convert, Refusal } from "../../schema/field.ts";
import { InputError, parse } from "../../schema/index.ts";
import { ruleKeys } from "./kind.ts";
import { ruleEntry } from "./kinds.ts";

const ownRule = z.strictObject({ ...ownRuleKeys(), ...ruleKeys });

export type OwnRuleEntry = z.output<typeof ownRule> & { type?: undefined };

/** Told by its keys, not by a class: a module may have its own copy of Aplomb, or none. */
export function isOwnRule(entry: unknown): entry is Record<string, unknown> {
  if (typeof entry !== "object" || entry === null || "type" in entry) return false;
  return "state" in entry || ("step" in entry && typeof entry.step === "function");
}

/** An entry of `rules` in a scene that code has made: a built-in kind, or a rule of the user's. */
export const anyRuleEntry = convert(z.unknown(), (entry) => {
  if (isOwnRule(entry) && typeof entry.step === "string") {
    const advice = 'Use "type": "formula", or write the scene as a JavaScript module.';
    return new Refusal(`must be a function: text is never run as code. ${advice}`, ["step"]);
  }
  try {
    return isOwnRule(entry) ? (parse(ownRule, entry) as OwnRuleEntry) : parse(ruleEntry, entry);
  } catch (error) {
    if (error instanceof InputError) return new Refusal(error.reason, error.path);
    throw error;
  }
});
