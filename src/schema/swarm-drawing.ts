import * as z from "zod/mini";
import { field, Refusal } from "./field.ts";
import { defaulted, optional, required } from "./help.ts";
import { fraction, numberIn } from "./numbers.ts";
import { shape, type Shape } from "./shape.ts";
import { mustBeOneOf } from "./wording.ts";

export const SPRITES = [
  "soft",
  "disc",
  "ring",
  "bubble",
  "spark",
  "smoke",
  "flame",
  "flake",
] as const;

/** Each item is a copy of one shape, scaled by the item's size. */
export interface ShapeDrawing {
  readonly type: "shape";
  readonly shape: Shape;
  readonly roughness: number;
  readonly metalness: number;
}

/** Each item is a square that faces the camera, as wide as the item's size. */
export interface BillboardDrawing {
  readonly type: "billboard";
  /** The name of a built-in sprite, or the URL of a picture. The item's colour multiplies it. */
  readonly sprite: string;
  /** The sprite is a grid of frames, which an item plays `cycles` times in its life. */
  readonly sheet?: Readonly<{ columns: number; rows: number; cycles: number }> | undefined;
  readonly blending: "normal" | "additive";
  /** How much an additive item hides of what is behind it: 0 is pure light. Default 0.7. */
  readonly cover?: number | undefined;
  /** Whether far items are drawn first. */
  readonly sort: boolean;
  /** An item is longer, along its velocity, by the way that it goes in this many seconds. */
  readonly stretch: number;
}

export type SwarmDrawing = ShapeDrawing | BillboardDrawing;

export const SPHERES: ShapeDrawing = {
  type: "shape",
  shape: { type: "sphere", radius: 0.5 },
  roughness: 0.5,
  metalness: 0,
};

/** Pure light cannot be seen against a pale background. */
export const COVER = 0.7;

export const PICTURE_FILE = /\.(png|jpe?g|webp|avif|gif|svg)$/i;

const isPicture = (text: string): boolean =>
  /^(data:image\/|blob:|https?:)/i.test(text) || PICTURE_FILE.test(text);

const sprite = field<string, string>(
  { anyOf: [{ type: "string", enum: [...SPRITES] }, { type: "string" }] },
  (value) =>
    typeof value === "string" && (SPRITES.some((name) => name === value) || isPicture(value))
      ? value
      : new Refusal(
          `${mustBeOneOf(SPRITES, value)} A picture's URL, as in "puff.png", will do too.`,
        ),
);

const frames = numberIn({ min: 1, max: 64, whole: true });

const sheet = z.strictObject({
  columns: required(frames, "Frames across the picture."),
  rows: required(frames, "Frames down the picture. They play from the top left, row by row."),
  cycles: defaulted(numberIn({ min: 0, max: 1000 }), 1, "How often they play in one life."),
});

const billboard = z.strictObject({
  type: required(z.literal("billboard"), "Squares that face the camera."),
  sprite: defaulted(sprite, "soft", "A built-in picture, or the URL of your own."),
  sheet: optional(sheet, "Makes the sprite a grid of frames."),
  blending: defaulted(z.enum(["normal", "additive"]), "normal", '"additive" glows, as fire does.'),
  cover: defaulted(
    fraction,
    COVER,
    "How much an additive one hides of what is behind it. 0 is pure light, which needs a dark background.",
  ),
  sort: defaulted(z.boolean(), false, "Whether far ones are drawn first, as smoke needs."),
  stretch: defaulted(
    numberIn({ min: 0, max: 10, unit: "s" }),
    0,
    "Lengthens each along its velocity, by the way that it goes in this many seconds.",
  ),
});

/** @param shapeFormat A scene has more ways to write a shape than the API. */
export function swarmDrawingWith<Input>(shapeFormat: z.ZodMiniType<Shape, Input>) {
  return z.discriminatedUnion("type", [
    z.strictObject({
      type: required(z.literal("shape"), "Copies of one shape."),
      shape: z._default(
        optional(shapeFormat, "As it is at a size of 1. Default: a sphere 1 m across."),
        SPHERES.shape,
      ),
      roughness: defaulted(fraction, SPHERES.roughness, "From 0, a mirror, to 1, matt."),
      metalness: defaulted(fraction, SPHERES.metalness, "1 for bare metal, 0 for anything else."),
    }),
    billboard,
  ]);
}

export const swarmDrawing = swarmDrawingWith(shape);
