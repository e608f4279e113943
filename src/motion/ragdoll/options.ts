import * as z from "zod/mini";
import { boneName, type BoneName } from "../../anatomy/mapping/bone-map.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { friction, numberIn, vectorIn, type Numbers } from "../../schema/numbers.ts";
import { bodyOptionKeys, type BodyOptions } from "../body/options.ts";
import { analysisOptionKeys, type AnalysisOptions } from "../contacts/options.ts";

/** What `ragdollFrom()` takes. */
export interface RagdollFromOptions
  extends BodyOptions, Pick<AnalysisOptions, "gravity" | "floor" | "floorSpeed"> {
  /** The last frame of the take that is kept, from 0. */
  frame: number;
  /** How long the fall lasts. Default: until the body lies still, and at most 10 s. */
  duration?: number;
  /** An impulse at the hand-over, in N·s along the file's axes. */
  blow?: Numbers;
  /** The bone or role that takes the blow. Default: the chest, or a creature's root. */
  blowAt?: BoneName;
  /** How firmly it holds the pose that it was in: 0, the default, is limp and 1 a person's all. */
  strength?: number;
  /** Against the floor. Default 0.7. */
  friction?: number;
}

const { gravity, floor, floorSpeed } = analysisOptionKeys;

export const ragdollOptions = z.strictObject({
  frame: required(numberIn({ min: 0, max: 1e9, whole: true }), "The frame of the hand-over."),
  duration: optional(numberIn({ min: 0.01, max: 120, unit: "s" }), "How long the fall lasts."),
  blow: optional(vectorIn({ min: -1e6, max: 1e6, unit: "N·s" }), "An impulse, in the file's axes."),
  blowAt: optional(boneName, "The bone or role that takes the blow."),
  strength: defaulted(numberIn({ min: 0, max: 100 }), 0, "How firmly it holds its pose."),
  friction: defaulted(friction, 0.7, "Against the floor."),
  gravity,
  floor,
  floorSpeed,
  ...bodyOptionKeys,
});
