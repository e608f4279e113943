import { InvalidArgumentError } from "commander";
import { angle } from "../scene/format/angles.ts";
import { toNumberOrName } from "./flags.ts";

/** Radians, from an angle as a scene file writes it. */
export function toAngle(text: string): number {
  const { success, data } = angle.safeParse(toNumberOrName(text));
  if (success) return data;
  throw new InvalidArgumentError("It must be a number of radians, or degrees such as 5deg.");
}
