import { didYouMean } from "./did-you-mean.ts";
import { quote } from "./input-error.ts";
import type { Range } from "./limits.ts";

/** A value as a message names it. */
export function show(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (Array.isArray(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  if (typeof value === "bigint") return `${value}n`;
  return typeof value === "object" && value !== null ? "an object" : String(value);
}

/** A count as a message gives it: `1,000,000`. */
export const showCount = (amount: number): string => amount.toLocaleString("en");

/** `"a", "b" or "c"`. */
export function listChoices(choices: readonly unknown[]): string {
  const shown = choices.map(show);
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} or ${shown.at(-1)}` : shown.join();
}

/** `must be a number, not "5".`, or that the value is missing. */
export function mustBe(wanted: string, value: unknown): string {
  if (value === undefined) return `is missing. It must be ${wanted}.`;
  return `must be ${wanted}, not ${show(value)}.`;
}

export function mustBeOneOf(choices: readonly unknown[], value: unknown): string {
  const guess = typeof value === "string" ? didYouMean(value, choices.map(String)) : "";
  return mustBe(listChoices(choices), value) + guess;
}

/** Why `value` is no number within `range`. */
export function numberFault(value: unknown, { min, max, unit }: Range): string {
  if (typeof value !== "number") return mustBe("a number", value);
  if (!Number.isFinite(value)) return mustBe("a finite number", value);
  if (value >= min && value <= max) return mustBe("a whole number", value);
  const [low, high] = [min, max].map((end) =>
    Math.abs(end) < 1e6 || end % 10 !== 0 ? end : end.toExponential(),
  );
  const span = `from ${low} to ${high}${unit === undefined ? "" : ` ${unit}`}`;
  return mustBe(min > 0 && value <= 0 ? `positive (${span})` : span, value);
}

/** For what a scene may say and a `World` does not take. */
export function sceneOnly(what: string): string {
  return `${what} belongs to scenes, and a World takes plain definitions. Use playScene() from "aplomb/scene".`;
}
