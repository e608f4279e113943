import * as z from "zod/mini";
import { particleKeys } from "../../particles/format.ts";
import { preset, withPreset } from "../../particles/with-preset.ts";
import { colliderOptions } from "../../particles/world-collider/collider.ts";
import { defaulted, optional } from "../../schema/help.ts";
import { name } from "../../schema/index.ts";
import { swarmDrawingWith } from "../../schema/swarm-drawing.ts";
import { angleIn } from "../format/angles.ts";
import { formulaRotation, formulaVector, parameters } from "../format/formulas.ts";
import { sceneShape } from "../format/shape.ts";
import { refuseWiggle } from "../format/wiggle.ts";
import { sceneEmitter } from "./emitters.ts";

const keys = z.strictObject(
  {
    preset,
    ...particleKeys({ angleIn, drawing: swarmDrawingWith(sceneShape), path: formulaVector }),
    emitter: sceneEmitter,
    collide: defaulted(
      z.union([z.boolean(), colliderOptions]),
      false,
      "Whether they hit the scene's bodies, or which ones. The bodies feel nothing.",
    ),
    position: defaulted(formulaVector, [0, 0, 0], "Of the emitter: numbers, or formulas of t."),
    rotation: defaulted(formulaRotation, {}, 'Of the emitter, as in { "z": "30deg * sin(t)" }.'),
    follow: optional(name, "A body or a rule's object, in whose space the emitter is."),
    followRotation: defaulted(z.boolean(), true, "Whether the emitter turns with what it follows."),
    parameters,
  },
  refuseWiggle(
    'particles have no one pose to wiggle. Use a "turbulence" force, or "follow" an object that wiggles.',
  ),
);

export const particleEntry = z.pipe(z.transform(withPreset<z.input<typeof keys>>), keys);

export type ParticleEntry = z.output<typeof particleEntry>;
