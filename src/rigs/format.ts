import * as z from "zod/mini";
import { convert, type Refusal } from "../schema/field.ts";
import { PLAIN_NOTATION, type Notation } from "../schema/notation.ts";
import { carFormat, findCarFault } from "./car/format.ts";
import { characterFormat, findCharacterFault } from "./character/format.ts";
import { ragdollFormat } from "./ragdoll/format.ts";
import { findRopeFault, ropeFormat } from "./rope/format.ts";

function writtenRig<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return z.discriminatedUnion("type", [
    ragdollFormat(notation),
    carFormat(notation),
    ropeFormat("rope", "A rope of capsules."),
    ropeFormat("chain", "A chain of steel rings."),
    characterFormat(notation),
  ]);
}

type PlainRig = ReturnType<typeof writtenRig<number, ArrayLike<number>>>;

/** A rig as users write it: the argument of `addRig()`, or an entry of a scene's `rigs`. */
export type RigDefinition = z.input<PlainRig>;
export type RigSettings = z.output<PlainRig>;

function findFault(rig: RigSettings): Refusal | undefined {
  if (rig.type === "ragdoll") return undefined;
  if (rig.type === "car") return findCarFault(rig);
  return rig.type === "character" ? findCharacterFault(rig) : findRopeFault(rig);
}

export function rigFormat<Angle, Rotation>(notation: Notation<Angle, Rotation>) {
  return convert(writtenRig(notation), (written): RigSettings | Refusal => {
    const rig = written as RigSettings;
    return findFault(rig) ?? rig;
  });
}

export const plainRig = rigFormat(PLAIN_NOTATION);
