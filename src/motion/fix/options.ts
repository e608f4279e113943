import * as z from "zod/mini";
import { defaulted } from "../../schema/help.ts";
import { numberIn } from "../../schema/numbers.ts";

export interface RepairOptions {
  /** What a flight keeps: its timing, which is the default, or its height. */
  keep?: "timing" | "height";
  /** From 0 to 1, which is the default. */
  strength?: number;
  /** The seconds before take-off and after landing over which a fix fades. Default 0.25. */
  blend?: number;
  /** Turn the root so that angular momentum is constant in the air. */
  keepMomentum?: boolean;
  /** Give a fall the timing of an inverted pendulum. */
  retimeTopples?: boolean;
  /** Pin feet that slide, and lift them out of the floor. */
  pinFeet?: boolean;
}

export const fixOptionKeys = {
  keep: defaulted(
    z.enum(["timing", "height"]),
    "timing",
    "What a flight keeps: its timing, so that its height changes, or its height, so that it is retimed.",
  ),
  strength: defaulted(
    numberIn({ min: 0, max: 1 }),
    1,
    "How much of each fix to apply, from 0 to 1.",
  ),
  blend: defaulted(
    numberIn({ min: 0.05, max: 2, unit: "s" }),
    0.25,
    "The seconds before take-off and after landing over which a fix fades.",
  ),
  keepMomentum: defaulted(
    z.boolean(),
    false,
    "Turn the root so that angular momentum is constant in the air.",
  ),
  retimeTopples: defaulted(z.boolean(), false, "Give a fall the timing of an inverted pendulum."),
  pinFeet: defaulted(z.boolean(), false, "Pin feet that slide, and lift them out of the floor."),
};

export type FixSettings = z.output<z.ZodMiniObject<typeof fixOptionKeys>>;
