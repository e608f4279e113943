import type { FrameSpan } from "../contacts/analysis.ts";

/**
 * - `flight`: the centre of mass is off its parabola.
 * - `spin`: angular momentum changes in the air.
 * - `balance`: a held pose has its centre of mass outside its support.
 * - `topple`: a fall about planted feet is not an inverted pendulum's.
 * - `slide`: a planted foot moves.
 * - `penetration`: a foot is under the floor.
 */
export type FindingKind = "flight" | "spin" | "balance" | "topple" | "slide" | "penetration";

/** How a flight leaves its parabola. */
export type FlightFault = "floaty" | "heavy" | "jerky" | "steering";

/** Something that breaks physics. Across a loop's seam, `endFrame` is past the last frame. */
export interface Finding extends FrameSpan {
  readonly kind: FindingKind;
  /** What is wrong with a flight. */
  readonly fault?: FlightFault;
  /** The part at fault, such as "left foot". */
  readonly part?: string;
  /** The whole finding in words, with its frames and its advice. */
  readonly message: string;
  /** What to change, in frames and centimetres. */
  readonly advice: string;
  /** How large the fault is, in `unit`. */
  readonly size: number;
  readonly unit: "m" | "m/s²" | "m²/s";
  /** From 0 to 1. */
  readonly confidence: number;
}
