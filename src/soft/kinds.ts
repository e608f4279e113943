import { airOf } from "./air.ts";
import { lowerCloth } from "./cloth/lower.ts";
import type { SoftBodySettings } from "./format.ts";
import type { Lowered } from "./lowered.ts";

function lowerKind(soft: SoftBodySettings): Lowered {
  switch (soft.type) {
    case "cloth":
      return lowerCloth(soft);
  }
}

/** It needs no world. A fault is thrown with its path inside the definition. */
export function lower(soft: SoftBodySettings): Lowered {
  const lowered = lowerKind(soft);
  return { ...lowered, model: { ...lowered.model, air: airOf(soft, lowered.model) } };
}
