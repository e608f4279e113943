import { InvalidArgumentError } from "commander";

function isNumber(text: string): boolean {
  return text.trim() !== "" && !Number.isNaN(Number(text));
}

/** Takes a fraction too, such as 1/24 or 24000/1001. */
export function toNumber(text: string): number {
  const [, top = text, bottom = "1"] = /^(.*)\/(.*)$/.exec(text) ?? [];
  if (isNumber(top) && isNumber(bottom)) return Number(top) / Number(bottom);
  throw new InvalidArgumentError("It must be a number, such as 24 or 0.5.");
}

/** The library checks the name. */
export function toNumberOrName(text: string): number | string {
  return isNumber(text) ? Number(text) : text;
}

export function toList(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}
