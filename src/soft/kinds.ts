import { lowerCloth } from "./cloth/lower.ts";
import type { SoftBodySettings } from "./format.ts";
import type { Lowered } from "./lowered.ts";

/** It needs no world. A fault is thrown with its path inside the definition. */
export function lower(soft: SoftBodySettings): Lowered {
  switch (soft.type) {
    case "cloth":
      return lowerCloth(soft);
  }
}
