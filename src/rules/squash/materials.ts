import type { SquashMaterial } from "../../schema/squash.ts";

/** Each stays clear of the scale floor when a ball of radius 0.25 m falls 2 m. */
export const SQUASH_MATERIALS = {
  hard: { frequency: 25, dampingRatio: 0.2, stretch: 0.005 },
  elastic: { frequency: 8, dampingRatio: 0.06, stretch: 0.05 },
  soft: { frequency: 4, dampingRatio: 0.35, stretch: 0.04 },
} as const satisfies Record<SquashMaterial, object>;
