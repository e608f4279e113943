import { InvalidArgumentError } from "commander";
import { angle } from "../scene/format/angles.ts";

function isNumber(text: string): boolean {
  return text.trim() !== "" && !Number.isNaN(Number(text));
}

export function toNumber(text: string): number {
  if (isNumber(text)) return Number(text);
  throw new InvalidArgumentError("It must be a number, such as 24 or 0.5.");
}

/** Radians, from an angle as a scene file writes it. */
export function toAngle(text: string): number {
  const { success, data } = angle.safeParse(isNumber(text) ? Number(text) : text);
  if (success) return data;
  throw new InvalidArgumentError("It must be a number of radians, or degrees such as 5deg.");
}
