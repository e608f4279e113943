import * as z from "zod/mini";
import { convert, type Refusal } from "../schema/field.ts";
import { type Notation, PLAIN_NOTATION } from "../schema/notation.ts";
import { balloonFormat } from "./balloon/format.ts";
import { clothFormat, findClothFault } from "./cloth/format.ts";
import { jellyFormat } from "./jelly/format.ts";
import { findSolidFault } from "./solid/format.ts";
import { findStrandFault, strandFormat } from "./strand/format.ts";

export function softBodyKinds<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return [
    clothFormat(notation),
    balloonFormat(notation),
    jellyFormat(notation),
    strandFormat(notation),
  ] as const;
}

const written = z.discriminatedUnion("type", softBodyKinds(PLAIN_NOTATION));

/** A soft body as users write it: the argument of `addSoftBody()`, or an entry of `softBodies`. */
export type SoftBodyDefinition = z.input<typeof written>;
export type SoftBodySettings = z.output<typeof written>;

/** Keys that are each fine, but not together. */
export function findSoftBodyFault(soft: SoftBodySettings): Refusal | undefined {
  switch (soft.type) {
    case "cloth":
      return findClothFault(soft);
    case "balloon":
    case "jelly":
      return findSolidFault(soft);
    case "strand":
      return findStrandFault(soft);
  }
}

export const plainSoftBody = convert(written, (soft) => findSoftBodyFault(soft) ?? soft);
