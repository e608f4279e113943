import * as z from "zod/mini";
import { rigFormat } from "../../rigs/format.ts";
import { convert } from "../../schema/field.ts";
import { checkField, dataFields } from "../../schema/force-field.ts";
import { annotate } from "../../schema/help.ts";
import { parse, type JointChangeSettings, type JointType, type Path } from "../../schema/index.ts";
import { adjustableKeys } from "../../schema/joint-keys.ts";
import { checkJoint, writtenJoint } from "../../schema/joint.ts";
import { SCENE_NOTATION } from "./notation.ts";

export const jointEntry = annotate(convert(writtenJoint(SCENE_NOTATION), checkJoint), {
  id: "joint",
});

export const fieldEntry = annotate(
  convert(z.discriminatedUnion("type", dataFields()), checkField),
  { id: "field" },
);

export const rigEntry = annotate(rigFormat(SCENE_NOTATION), { id: "rig" });

export type FieldEntry = z.output<typeof fieldEntry>;

const adjustable = adjustableKeys(SCENE_NOTATION);

/** What `joint.set()` takes. JSON has no `undefined`, so `null` takes a part away. */
export function readJointChanges(
  type: JointType,
  written: Record<string, unknown>,
  path: Path,
): JointChangeSettings {
  const entries = Object.entries(written).map(([key, value]) => [key, value ?? undefined]);
  return parse(z.strictObject(adjustable[type]), Object.fromEntries(entries), path);
}
