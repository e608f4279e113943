import * as z from "zod/mini";
import { GRAVITY, gravityStrength, type Gravity } from "../../rules/gravity.ts";
import { field, Refusal } from "../../schema/field.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { numberIn } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";
import type { FrameSpan } from "./analysis.ts";

export interface AnalysisOptions {
  /** What the take is held to, in m/s² or by name. Default "earth". */
  gravity?: Gravity;
  /** Tighter tolerances, for keyed motion. */
  strict?: boolean;
  /** The floor's height, in the file's units. Default: where the feet rest. */
  floor?: number;
  /** Whether the take repeats. Default: whether its ends match. */
  loop?: boolean;
  /** The speed in m/s at which a take on the spot travels; 0 for a floor that stands still. */
  floorSpeed?: number;
  /** Contacts to add, such as `"left hand:40-90"`. */
  contact?: readonly string[];
  /** Contacts to remove. Frames alone, such as `"40-90"`, are a flight. */
  noContact?: readonly string[];
  /** Frames that get no finding and no fix, such as `"40-90"`. */
  exempt?: readonly string[];
}

/** Frames that the user names, and the part that they are about. */
export interface Correction extends FrameSpan {
  readonly part: string | undefined;
}

const RANGE = /^(?:(.*\S)\s*[:=@]\s*)?(\d{1,9})(?:\s*(?:-|–|\.\.)\s*(\d{1,9}))?$/;

function ranges(example: string, takesPart: boolean): z.ZodMiniType<Correction[], string[]> {
  const range = field<string, Correction>({ type: "string" }, (value) => {
    const match = typeof value === "string" ? RANGE.exec(value.trim()) : null;
    if (!match || (match[1] !== undefined && !takesPart)) {
      return new Refusal(mustBe(`frames such as "${example}"`, value));
    }
    const [startFrame, endFrame] = [Number(match[2]), Number(match[3] ?? match[2])];
    if (endFrame >= startFrame) return { part: match[1], startFrame, endFrame };
    return new Refusal(`ends before it starts. Write ${endFrame}-${startFrame}.`);
  });
  return z.array(range);
}

export const analysisOptionKeys = {
  gravity: defaulted(
    gravityStrength,
    GRAVITY.earth,
    'The gravity to hold the clip to, in m/s², or "earth", "moon", "mars", "floaty" or "snappy".',
  ),
  strict: defaulted(z.boolean(), false, "Tighter tolerances, for keyed motion."),
  floor: optional(
    numberIn({ min: -1e9, max: 1e9 }),
    "The floor's height, in the file's units. Default: where the feet rest.",
  ),
  loop: optional(z.boolean(), "Whether the clip repeats. Default: whether its ends match."),
  floorSpeed: optional(
    numberIn({ min: 0, max: 1000, unit: "m/s" }),
    "The speed in m/s at which a clip on the spot travels; 0 for a still floor. Default: its feet's.",
  ),
  contact: optional(
    ranges("left hand:40-90", true),
    'A contact to add, such as "left hand:40-90" or "feet:0-12".',
  ),
  noContact: optional(
    ranges("left hand:40-90", true),
    'A contact to remove, such as "hands:40-90". Frames alone are a flight.',
  ),
  exempt: optional(ranges("40-90", false), 'Frames that get no finding or fix, such as "40-90".'),
};

export type AnalysisSettings = z.output<z.ZodMiniObject<typeof analysisOptionKeys>>;
