import * as z from "zod/mini";
import { field, Refusal } from "../../schema/field.ts";
import { annotations, defaulted, optional } from "../../schema/help.ts";
import { fraction, LIMITS, numberIn, type Path, position } from "../../schema/index.ts";
import { color } from "../../schema/look.ts";
import { isList, tupleIn } from "../../schema/numbers.ts";
import { mustBe } from "../../schema/wording.ts";
import { noiseKeys } from "../options.ts";

export type SurfacePreset = NonNullable<SurfaceSettings["preset"]>;

/** A function of a place in the unit square, and of the time in seconds. */
export type SurfaceFunction<Result> = (u: number, v: number, t: number) => Result;

const CELLS = { min: 1, max: 1000, whole: true };

const cells = numberIn(CELLS);
const cellsEachWay = tupleIn<[number, number]>(["u", "v"], CELLS);

const resolution = field<number | ArrayLike<number>, number | [number, number]>(
  { anyOf: [cells, cellsEachWay].map((form) => annotations.get(form)!) },
  (value) => {
    const { data, error } = z.safeParse(isList(value) ? cellsEachWay : cells, value);
    return data ?? new Refusal(error!.issues[0].message, error!.issues[0].path as Path);
  },
);

/** What a surface takes alike in the API and in a scene. */
export const surfaceKeys = {
  preset: optional(
    z.enum(["wave", "scroll", "evolve", "flag", "wobble"]),
    'A motion made of noise, in place of "height" or "point".',
  ),
  size: defaulted(
    tupleIn<[number, number]>(["width", "depth"], LIMITS.size),
    [1, 1],
    "Along u and along v, in metres.",
  ),
  resolution: defaulted(resolution, 48, "Cells along each side, or along u and along v."),
  position: defaulted(position, [0, 0, 0], "Of its middle, or of the middle of a flag's hoist."),
  amplitude: optional(
    numberIn(LIMITS.length),
    "Multiplies its height. Default: 1, or for a preset 0.15 of the width.",
  ),
  speed: defaulted(
    numberIn({ min: -1000, max: 1000 }),
    1,
    "Multiplies the time. At 0 it stands still.",
  ),
  pin: defaulted(
    fraction,
    0,
    "Holds the edge u = 0 still, and lets the motion grow over this share of the width.",
  ),
  noise: optional(z.omit(z.strictObject(noiseKeys), { amplitude: true }), "The noise of a preset."),
  bands: optional(
    z.array(color).check(z.minLength(1), z.maxLength(1000)),
    "Colours of equal stripes, from v = 1, a flag's top, to v = 0.",
  ),
};

export function surfaceFunction<Result>() {
  return field<SurfaceFunction<Result>, SurfaceFunction<Result>>({}, (value) =>
    typeof value === "function"
      ? (value as SurfaceFunction<Result>)
      : new Refusal(mustBe("a function of u, v and t", value)),
  );
}

export type SurfaceSettings = z.output<z.ZodMiniObject<typeof surfaceKeys>> & {
  readonly height?: SurfaceFunction<number> | undefined;
  readonly point?: SurfaceFunction<ArrayLike<number>> | undefined;
};
