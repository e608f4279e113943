import * as z from "zod/mini";
import { convert, Refusal } from "../../schema/field.ts";
import { annotate, optional } from "../../schema/help.ts";
import { findSoftBodyFault, softBodyKinds, type SoftBodySettings } from "../../soft/format.ts";
import { softMesh } from "../../soft/mesh/format.ts";
import { SCENE_NOTATION } from "../format/notation.ts";
import { repeats } from "../format/repeat.ts";
import { meshFile, type ModelMesh } from "../models/load-mesh.ts";

/** An entry of `softBodies`, with a model's triangles in place of its file. */
export type SoftEntry = SoftBodySettings & {
  readonly repeat?: z.output<typeof repeats> | undefined;
  readonly model?: ModelMesh | undefined;
};

const kinds = softBodyKinds(SCENE_NOTATION);
const sceneMesh = annotate(z.union([softMesh, meshFile]), { id: "softMesh" });
const repeat = optional(repeats, "Makes copies of it. In a list, each repeats all before it.");

type InScene<Kind> = Kind extends unknown
  ? Omit<Kind, "mesh"> & {
      repeat?: z.input<typeof repeats> | undefined;
      mesh?: "mesh" extends keyof Kind ? z.input<typeof sceneMesh> | undefined : never;
    }
  : never;

type Written = SoftEntry & { mesh?: z.output<typeof sceneMesh> };

function withSceneKeys({ shape }: z.ZodMiniObject): z.ZodMiniObject {
  if (!shape.mesh) return z.strictObject({ ...shape, repeat });
  const help = 'Triangles in its own axes, or { "file" } for those of an OBJ or glTF file.';
  return z.strictObject({ ...shape, mesh: optional(sceneMesh, help), repeat });
}

function readEntry(written: Written): SoftEntry | Refusal {
  const model = written.mesh && "file" in written.mesh ? written.mesh.file : undefined;
  const entry = (model ? { ...written, model, mesh: model.mesh } : written) as SoftEntry;
  return findSoftBodyFault(entry) ?? entry;
}

const written = z.discriminatedUnion("type", kinds.map(withSceneKeys) as [z.ZodMiniObject]);

export const softEntry = annotate(
  convert(
    written as z.ZodMiniType as z.ZodMiniType<Written, InScene<z.input<(typeof kinds)[number]>>>,
    readEntry,
  ),
  { id: "softBody" },
);
