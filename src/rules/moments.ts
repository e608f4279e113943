import { InputError } from "../schema/input-error.ts";
import { LIMITS } from "../schema/limits.ts";
import { numberIn } from "../schema/numbers.ts";
import { mustBe } from "../schema/wording.ts";

export const frameRate = numberIn({ ...LIMITS.rate, unit: "frames per second" });

/** The time that `at()` was given. Before 0, a motion is as it starts. */
export function sinceStart(time: number): number {
  if (!Number.isFinite(time)) throw new InputError(["time"], mustBe("a finite number", time));
  return Math.max(time, 0);
}
