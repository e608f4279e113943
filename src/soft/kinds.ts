import { airOf } from "./air.ts";
import { lowerBalloon } from "./balloon/lower.ts";
import { lowerCloth } from "./cloth/lower.ts";
import type { SoftBodySettings } from "./format.ts";
import { lowerJelly } from "./jelly/lower.ts";
import type { Lowered } from "./lowered.ts";
import { lowerStrand } from "./strand/lower.ts";

function lowerKind(soft: SoftBodySettings): Lowered {
  switch (soft.type) {
    case "cloth":
      return lowerCloth(soft);
    case "balloon":
      return lowerBalloon(soft);
    case "jelly":
      return lowerJelly(soft);
    case "strand":
      return lowerStrand(soft);
  }
}

/** It needs no world. A fault is thrown with its path inside the definition. */
export function lower(soft: SoftBodySettings): Lowered {
  const lowered = lowerKind(soft);
  const air = airOf(soft, lowered.model);
  const selfCollision = soft.selfCollision ?? soft.type === "cloth";
  return { ...lowered, model: { ...lowered.model, air, selfCollision } };
}
