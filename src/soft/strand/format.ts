import * as z from "zod/mini";
import { vec3 } from "../../math/index.ts";
import { Refusal } from "../../schema/field.ts";
import { defaulted, optional, required } from "../../schema/help.ts";
import { density, numberIn, position } from "../../schema/index.ts";
import type { Notation } from "../../schema/notation.ts";
import { pointList } from "../../schema/shape-lists.ts";
import { softKeys } from "../keys.ts";
import { findMassFault, solidKeys, youngsModulus } from "../solid/format.ts";

const MOST_SEGMENTS = 2000;
/** In all the strands of one body. */
const MOST_POINTS = 100_000;
const USUAL_SEGMENTS = { rope: 32, paths: 12 };

export function strandFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return z.strictObject({
    type: required(z.literal("strand"), "A rope or a rod, or many of them, such as hair."),
    from: optional(position, "Where a rope starts, in its own axes."),
    to: optional(position, "Where it ends."),
    length: optional(
      numberIn({ min: 1e-3, max: 1e4, unit: "m" }),
      "In metres. With slack, it starts as it would hang. Default: taut.",
    ),
    paths: optional(
      z.readonly(z.array(pointList("points", 2, MOST_POINTS))),
      'In place of "from" and "to", a flat list for each strand: x, y, z of points along it, from its root.',
    ),
    segments: optional(
      numberIn({ min: 1, max: MOST_SEGMENTS, whole: true }),
      `In each strand. Default: ${USUAL_SEGMENTS.rope}, or ${USUAL_SEGMENTS.paths} each if there are several.`,
    ),
    radius: defaulted(numberIn({ min: 1e-5, max: 10, unit: "m" }), 0.005, "In metres."),
    density: optional(density, "In kg/m³. Default: 1000."),
    mass: solidKeys.mass,
    youngsModulus: optional(
      youngsModulus,
      "In pascals. It then stretches and bends as a solid rod. Default: it is of fibres, and far limper.",
    ),
    stretch: optional(
      numberIn({ min: 1e-6, max: 1e15, unit: "N" }),
      "Tension over strain, EA, in newtons. Default: by its modulus, or by 1 GPa.",
    ),
    bend: optional(
      numberIn({ min: 0, max: 1e15, unit: "N·m²" }),
      "Moment over curvature, EI, in N·m². 0 is a chain. Default: by its modulus, or a rope's, or hair's if there are several.",
    ),
    ...softKeys(notation),
  });
}

export type StrandSettings = z.output<ReturnType<typeof strandFormat<number, ArrayLike<number>>>>;

export const isHair = ({ paths }: StrandSettings): boolean => (paths?.length ?? 1) > 1;

export const segmentsOf = (strand: StrandSettings): number =>
  strand.segments ?? (isHair(strand) ? USUAL_SEGMENTS.paths : USUAL_SEGMENTS.rope);

function findRopeFault({ from, to, length, segments }: StrandSettings): Refusal | undefined {
  if (!from || !to) {
    return new Refusal('is missing. Give "from" and "to", or "paths".', [from ? "to" : "from"]);
  }
  const span = vec3.distance(from, to);
  if (length === undefined) {
    return span > 0
      ? undefined
      : new Refusal('is where it starts. For a loop, give a "length".', ["to"]);
  }
  if (length < span * (1 - 1e-6)) {
    const reason = `${length} m does not reach: the ends are ${Number(span.toPrecision(4))} m apart.`;
    return new Refusal(reason, ["length"]);
  }
  const isSlack = length > span * (1 + 1e-6);
  return isSlack && segments === 1
    ? new Refusal("one segment cannot be slack.", ["segments"])
    : undefined;
}

function findPathsFault(strand: StrandSettings, count: number): Refusal | undefined {
  const ropeKey = (["from", "to", "length"] as const).find((key) => strand[key]);
  if (ropeKey) return new Refusal(`give "${ropeKey}" or "paths", not both.`, [ropeKey]);
  if (count === 0) return new Refusal("needs at least one path.", ["paths"]);
  const points = count * (segmentsOf(strand) + 1);
  if (points <= MOST_POINTS) return undefined;
  return new Refusal(
    `with their segments, they make ${points} points; the limit is ${MOST_POINTS}.`,
    ["paths"],
  );
}

export function findStrandFault(strand: StrandSettings): Refusal | undefined {
  const fault = strand.paths ? findPathsFault(strand, strand.paths.length) : findRopeFault(strand);
  return fault ?? findMassFault(strand);
}
