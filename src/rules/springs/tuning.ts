import { bisect } from "../../math/search.ts";
import { optional } from "../../schema/help.ts";
import { InputError } from "../../schema/input-error.ts";
import { LIMITS } from "../../schema/limits.ts";
import { numberIn } from "../../schema/numbers.ts";
import { oscillate, timeToTurn, type Oscillator } from "../oscillator.ts";

/** How stiff a spring is, and how soon it calms down. */
export interface SpringTuning {
  /** Swings a second, if nothing damped it. Default 2. */
  frequency?: number | undefined;
  /** In place of `frequency`: the seconds in which, let go from rest, it first covers half the way. */
  halfLife?: number | undefined;
  /** 0 rings for ever, and 1 is the least that never overshoots. Default 1, or 0.3 for a chain. */
  dampingRatio?: number | undefined;
}

const DEFAULT_FREQUENCY = 2;

export const tuningKeys = {
  frequency: optional(
    numberIn(LIMITS.frequency),
    `Swings a second, if nothing damped it. Default: ${DEFAULT_FREQUENCY}.`,
  ),
  halfLife: optional(
    numberIn({ min: 1e-4, max: 1e3, unit: "s" }),
    'In place of "frequency": the seconds in which, let go from rest, it first covers half the way.',
  ),
  dampingRatio: optional(
    numberIn(LIMITS.dampingRatio),
    "0 rings for ever, and 1 is the least that never overshoots. Default: 1, or 0.3 for a chain.",
  ),
};

/** The ωt at which a spring that is let go from rest is first half-way. */
function halfWayPhase(dampingRatio: number): number {
  const unit = { omega: 1, dampingRatio };
  const start = { offset: 1, velocity: 0 };
  const surelyPast = Math.min(timeToTurn(unit, start), 2 + 2 * dampingRatio);
  return bisect((phase) => oscillate(unit, start, phase).offset > 0.5, 0, surelyPast);
}

export function tune(tuning: SpringTuning, defaultRatio = 1): Oscillator {
  const { frequency, halfLife, dampingRatio = defaultRatio } = tuning;
  if (halfLife === undefined) {
    return { omega: 2 * Math.PI * (frequency ?? DEFAULT_FREQUENCY), dampingRatio };
  }
  if (frequency !== undefined) {
    throw new InputError(
      ["halfLife"],
      'give either "frequency" or "halfLife": each sets the other.',
    );
  }
  return { omega: halfWayPhase(dampingRatio) / halfLife, dampingRatio };
}
