// The keys that noise terrain and the fractals share.
import * as z from "zod/mini";
import { defaulted } from "../../schema/help.ts";
import { numberIn } from "../../schema/index.ts";
import { color } from "../../schema/look.ts";
import { fractalKeys } from "../options.ts";

export const { seed } = fractalKeys;

export const height = numberIn({ min: 0, max: 1e4, unit: "m" });

export const paletteKeys = {
  colors: defaulted(
    z.array(color).check(z.maxLength(64)),
    ["#c9b98a", "#6f9e45", "#4f8638", "#39682f", "#7d7a5c", "#f2f4f7"],
    "From the valleys to the peaks. With none, it takes its body's look.",
  ),
  cliffColor: defaulted(color, "#75695d", "Of slopes over 50°. It begins at 30°."),
};
