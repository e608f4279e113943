import * as z from "zod/mini";
import { quat, vec3 } from "../../math/index.ts";
import { emitterShapes } from "../../particles/format.ts";
import type { ParticleSource } from "../../particles/hooks.ts";
import { figureSource } from "../../particles/sources/character-source.ts";
import {
  MovingSurface,
  type PlacedSurface,
  stillSurface,
} from "../../particles/sources/moving-surface.ts";
import { patchworkOf } from "../../particles/sources/patchwork.ts";
import { patchworkOfShape, placeBody, shapePlacer } from "../../particles/sources/shape-source.ts";
import { defaulted, required } from "../../schema/help.ts";
import { InputError, name, type Path } from "../../schema/index.ts";
import type { DeformingMesh, MeshDescription } from "../../simulation/mesh.ts";
import { angleIn } from "../format/angles.ts";
import { sceneShape } from "../format/shape.ts";
import { characterEmitter } from "../models/load-character.ts";
import type { SurfaceOf } from "../rules/kind.ts";

export const POINT = { type: "point" } as const;

/** Checks that the scene starts with an object or a mesh of that name. */
export type Watch = (name: string, path: Path) => void;

export const sceneEmitter = defaulted(
  z.discriminatedUnion("type", [
    ...emitterShapes(angleIn),
    z.strictObject({
      type: required(z.literal("shape"), "The surface of a shape or a model, which is not drawn."),
      shape: required(sceneShape, "They leave along its normals."),
    }),
    z.strictObject({
      type: required(z.literal("surface"), "The surface of something in the scene, as it moves."),
      of: required(name, "A body, a soft body, a rule's object or an animated surface."),
    }),
    characterEmitter,
  ]),
  POINT,
  "Where they are born, evenly.",
);

type Emitter = z.output<typeof sceneEmitter>;
type BuiltIn = Exclude<Emitter, { type: "shape" | "surface" | "character" }>;

function placeMesh({ description, positions, normals }: DeformingMesh): PlacedSurface {
  const { indices, position = vec3.ZERO, rotation = quat.IDENTITY } = description;
  return {
    patchwork: patchworkOf(positions.slice(), indices, normals.slice()),
    position,
    rotation,
  };
}

function surfaceSource(name: string, surfaceOf: SurfaceOf): ParticleSource {
  const placeShape = shapePlacer();
  let last: { description: MeshDescription; placed: PlacedSurface } | undefined;
  function read(): PlacedSurface | undefined {
    const found = surfaceOf(name);
    if (!found) return undefined;
    if ("centerOfMass" in found) return placeBody(found, placeShape);
    if ("pose" in found) return placeShape(found.shape, found.pose);
    const { description } = found;
    if (description.moves || last?.description !== description) {
      last = { description, placed: placeMesh(found) };
    }
    return last.placed;
  }
  return new MovingSurface(read, read());
}

/** Gives a function that makes the emitter's settings for each playing. */
export function prepareEmitter(
  emitter: Emitter,
  watch: Watch,
): (surfaceOf?: SurfaceOf) => { emitter: BuiltIn; source?: ParticleSource | undefined } {
  const on = (source: ParticleSource | undefined) => ({ emitter: POINT, source });
  switch (emitter.type) {
    case "shape": {
      const source = stillSurface(patchworkOfShape(emitter.shape));
      return () => on(source);
    }
    case "surface":
      watch(emitter.of, ["emitter", "of"]);
      return (surfaceOf) => on(surfaceOf && surfaceSource(emitter.of, surfaceOf));
    case "character":
      try {
        const source = figureSource(emitter.file, emitter);
        return () => on(source);
      } catch (error) {
        throw error instanceof InputError
          ? new InputError(["emitter", ...error.path], error.reason)
          : error;
      }
    default:
      return () => ({ emitter });
  }
}
