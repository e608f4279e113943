import * as z from "zod/mini";
import { optional } from "./help.ts";
import { LIMITS } from "./limits.ts";
import { numberIn } from "./numbers.ts";

const squashMaterial = z.enum(["hard", "elastic", "soft"]);

export type SquashMaterial = z.output<typeof squashMaterial>;

/** What the squash rule and the squash look have in common. */
export const squashKeys = {
  material: optional(squashMaterial, 'Gives the values that are left out. Default: "elastic".'),
  frequency: optional(numberIn(LIMITS.frequency), "Of its spring, in hertz. Higher is harder."),
  dampingRatio: optional(
    numberIn(LIMITS.dampingRatio),
    "At 0 it springs back for ever, and from 1 up it only creeps back.",
  ),
};

export const squashLook = z.union([z.strictObject(squashKeys), squashMaterial]);

export type SquashLook = z.output<typeof squashLook>;
