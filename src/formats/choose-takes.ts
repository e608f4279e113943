import type { Take } from "../clip/take.ts";
import { didYouMean } from "../schema/did-you-mean.ts";
import { InputError, quote } from "../schema/input-error.ts";

const MAX_LISTED = 20;

/** The take that has this name or else this number from 0, or every take if none is asked for. */
export function chooseTakes(takes: readonly Take[], animation?: string | number): readonly Take[] {
  if (animation === undefined) return takes;
  const asked = String(animation).trim();
  const tests: ((name: string, index: number) => boolean)[] = [
    (name) => name === animation,
    (_, index) => String(index) === asked,
    (name) => name.trim().toLowerCase() === asked.toLowerCase(),
    // Exporters put the skeleton's name in front: "Armature|Jump".
    (name) => name.toLowerCase().endsWith(`|${asked.toLowerCase()}`),
  ];
  for (const test of tests) {
    const found = takes.filter(({ name }, index) => test(name, index));
    if (found.length === 1) return found;
    if (found.length === 0) continue;
    const reason = `several are named ${quote(asked)}. Give a number: ${listTakes(takes, found)}.`;
    throw new InputError(["animation"], reason);
  }
  const names = takes.map(({ name }) => name);
  const guess = didYouMean(asked, names);
  const reason = `there is no animation ${quote(asked)}.${guess} The file has ${listTakes(takes)}.`;
  throw new InputError(["animation"], reason);
}

/** `0 "Idle", 1 "Jump"`. */
export function listTakes(takes: readonly Take[], shown = takes): string {
  const entries = shown
    .slice(0, MAX_LISTED)
    .map((take) => `${takes.indexOf(take)} ${quote(take.name)}`);
  return entries.join(", ") + (shown.length > MAX_LISTED ? ", ..." : "");
}
