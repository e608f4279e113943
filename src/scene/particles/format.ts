import * as z from "zod/mini";
import { particleKeys } from "../../particles/format.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { name } from "../../schema/index.ts";
import { swarmDrawingWith } from "../../schema/swarm-drawing.ts";
import { angleIn } from "../format/angles.ts";
import { formulaRotation, formulaVector, parameters } from "../format/formulas.ts";
import { sceneShape } from "../format/shape.ts";

export const particleEntry = z.strictObject({
  ...particleKeys({ angleIn, drawing: swarmDrawingWith(sceneShape), path: formulaVector }),
  position: defaulted(formulaVector, [0, 0, 0], "Of the emitter: numbers, or formulas of t."),
  rotation: defaulted(formulaRotation, {}, 'Of the emitter, as in { "z": "30deg * sin(t)" }.'),
  follow: optional(name, "A body or a rule's object, in whose space the emitter is."),
  followRotation: defaulted(z.boolean(), true, "Whether the emitter turns with what it follows."),
  parameters,
});

export type ParticleEntry = z.output<typeof particleEntry>;
