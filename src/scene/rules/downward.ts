import { GRAVITY_RANGE } from "../../rules/gravity.ts";
import { InputError } from "../../schema/index.ts";
import type { RuleContext } from "./kind.ts";

/** The scene's gravity, for a rule that knows only a pull along −Y. */
export function downwardGravity({ gravity: [x, y, z] }: RuleContext): number {
  if (x === 0 && z === 0 && -y >= GRAVITY_RANGE.min) return -y;
  throw new InputError(
    [],
    `this rule falls straight down, and the scene's gravity of [${x}, ${y}, ${z}] does not pull that way. Give the rule a "gravity" of its own.`,
  );
}
