import * as z from "zod/mini";
import type { Pose } from "../../clip/clip.ts";
import type { ReadonlyVec3 } from "../../math/index.ts";
import type { Actor, PoseOf } from "../../rules/actor.ts";
import { annotate, optional } from "../../schema/help.ts";
import { look, name, type Look, type Path, type Shape } from "../../schema/index.ts";
import type { DeformingMesh } from "../../simulation/mesh.ts";
import type { Part } from "../../simulation/simulation.ts";
import type { Body } from "../../world/bodies/body.ts";
import type { World } from "../../world/world.ts";
import { sceneShape } from "../format/shape.ts";
import { sceneWiggle } from "../format/wiggle.ts";

/** Only a rigid body has hits to be squashed by. */
const ruleLook = annotate(z.omit(look, { squash: true }), { id: "ruleLook" });

/** What every kind of rule takes. */
export const ruleKeys = {
  name: optional(name, "Unique among bodies, rigs and rules. Default: generated."),
  shape: optional(sceneShape, "What is drawn. It collides with nothing."),
  look: optional(ruleLook, "How it is drawn."),
  wiggle: optional(sceneWiggle, "Smooth random motion, laid over the rule's own."),
};

/** What a kind may know of the scene that one of its entries is in. */
export interface RuleContext {
  /** The entry's own, or a generated one. */
  readonly name: string;
  readonly gravity: ReadonlyVec3;
  readonly rate: number;
  /** The entry's name, shape and look, with these for what it leaves out. */
  appearance(shape: Shape, look?: Partial<Look>): Pick<Actor, "name" | "shape" | "look">;
  /**
   * Where a body or another rule's object starts. That object then steps first, and the actor's
   * `poseOf` finds it.
   *
   * @param path The key of the entry that names it.
   */
  follow(name: string, path: Path): Pose;
}

/** An object or a mesh at the end of the step under way; nothing once it is gone. */
export type SurfaceOf = (
  name: string,
) => Body | { shape: Shape; pose: Pose } | DeformingMesh | undefined;

/** Starts a kind that is a simulation of its own. It is called for each playing of the scene. */
export type PlayPart = (poseOf: PoseOf, world?: World, surfaceOf?: SurfaceOf) => Part;

export interface RuleKind<Format extends z.ZodMiniObject = z.ZodMiniObject> {
  readonly format: Format;
  /** An `InputError` from here, or from the actors as they play, has a path within the entry. */
  actors(settings: z.output<Format>, context: RuleContext): Actor | readonly Actor[] | PlayPart;
}

/** @param format An object with a literal `type`, the `ruleKeys` and its own keys. */
export function ruleKind<Format extends z.ZodMiniObject>(
  format: Format,
  actors: RuleKind<Format>["actors"],
): RuleKind<Format> {
  return { format, actors };
}
