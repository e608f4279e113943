import * as z from "zod/mini";
import { COLOR_NAMES } from "./color-names.ts";
import { didYouMean } from "./did-you-mean.ts";
import { field, Refusal } from "./field.ts";
import { annotate, optional } from "./help.ts";
import { fraction } from "./numbers.ts";
import { squashLook, type SquashLook } from "./squash.ts";
import { mustBe } from "./wording.ts";

/** How a body is drawn. It has no effect on motion. */
export interface Look {
  /** sRGB, always as `#rrggbb` in lower case. */
  readonly color: string;
  /** From 0, a mirror, to 1, matt. */
  readonly roughness: number;
  /** 1 for bare metal, 0 for anything else. */
  readonly metalness: number;
  /** How a rigid body is drawn squashed by what it hits. */
  readonly squash?: SquashLook;
}

const HEX_COLOR = /^#([0-9a-fA-F]{3}){1,2}$/;

function readColor(value: unknown): string | Refusal {
  const text = typeof value === "string" ? value.toLowerCase() : "";
  if (HEX_COLOR.test(text)) return text.length === 4 ? text.replace(/\w/g, "$&$&") : text;
  if (typeof value === "number" && value === (value & 0xffffff)) {
    return new Refusal(`a colour is text. Write "#${value.toString(16).padStart(6, "0")}".`);
  }
  const wanted = 'a colour such as "#ff8800", "#f80" or "orange"';
  return (
    COLOR_NAMES.get(text) ??
    new Refusal(mustBe(wanted, value) + didYouMean(text, COLOR_NAMES.keys()))
  );
}

export const color = field<string, string>(
  {
    anyOf: [{ type: "string", pattern: HEX_COLOR.source }, { $ref: "#/definitions/colorName" }],
  },
  readColor,
);

export const look = annotate(
  z.strictObject({
    color: optional(color, 'In sRGB: "#ff8800", "#f80" or a name such as "orange".'),
    roughness: optional(fraction, "From 0, a mirror, to 1, matt."),
    metalness: optional(fraction, "1 for bare metal, 0 for anything else."),
    squash: optional(
      squashLook,
      'Draws a rigid body squashed by what it hits: "hard", "elastic", "soft", or its own spring.',
    ),
  }),
  { id: "look" },
);
