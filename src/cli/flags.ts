import { InvalidArgumentError } from "commander";

function isNumber(text: string): boolean {
  return text.trim() !== "" && !Number.isNaN(Number(text));
}

export function toNumber(text: string): number {
  if (isNumber(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number, such as 24 or 0.5.");
}

/** The library checks the name. */
export function toNumberOrName(text: string): number | string {
  return isNumber(text) ? Number(text) : text;
}
