import { Skeleton } from "../../anatomy/mapping/skeleton.ts";
import { samplePose } from "../../clip/sample.ts";
import type { Take } from "../../clip/take.ts";
import type { BodyOptions } from "../../motion/body/options.ts";
import type { DollPart } from "../../motion/ragdoll/doll.ts";
import { dollOn } from "../../motion/ragdoll/hand-over.ts";
import { type Figure, spaceOf } from "../../particles/sources/character-source.ts";
import { framesOf, type NodeFrame, skinner } from "../../particles/sources/skinning.ts";
import type { Shape } from "../../schema/index.ts";
import { measureFigure } from "../models/measure-figure.ts";
import { compose, invert } from "../pose.ts";
import { fitLimbs } from "./fit-limbs.ts";
import { poseOfFrame } from "./poser.ts";

/** Half of what a body's name may have. */
const LONGEST_NAME = 128;

export interface Bone {
  readonly name: string;
  readonly node: number;
  /** In the bone's own axes, in metres at the figure's usual unit. One with no flesh has none. */
  readonly shape?: Shape | undefined;
}

/** All of a take that a character needs, as plain data. */
export interface Performer extends Figure {
  /** A node may be listed twice: by its name, and by its role. */
  readonly bones: readonly Bone[];
  /** The node whose way over the ground is the character's. */
  readonly root: number;
}

type Part = Pick<DollPart, "node" | "shape" | "position" | "rotation">;

/** The parts that each node carries, as one shape in its own axes. */
function shapesOf(parts: readonly Part[], frames: readonly NodeFrame[]): Map<number, Shape> {
  const byNode = new Map<number, Part[]>();
  for (const part of parts) byNode.set(part.node, [...(byNode.get(part.node) ?? []), part]);
  return new Map(
    Array.from(byNode, ([node, own]) => {
      const intoBone = invert(poseOfFrame(frames[node]));
      const children = own.map((part) => ({ shape: part.shape, ...compose(intoBone, part) }));
      return [node, { type: "compound", children } as Shape];
    }),
  );
}

/** Gives each node a name of its own: the file's where that is one, and else its number. */
function namesOf({ clip }: Take, nodes: readonly number[]): string[] {
  const names = nodes.map((node) => clip.nodes[node].name.slice(0, LONGEST_NAME));
  const uses = new Map<string, number>();
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  return names.map((name, i) => (name && uses.get(name) === 1 ? name : `${name}#${nodes[i]}`));
}

/** Finds a take's bones, and fits limbs to its mesh or, if it has none, to its skeleton. */
export async function performerOf(take: Take, options: BodyOptions): Promise<Performer> {
  const { figure, body } = await measureFigure(take, options);
  const { clip, skin, usual, hasMesh } = figure;
  const frames = framesOf(clip, (node) => samplePose(node, usual.from), spaceOf(usual));
  // A ragdoll's parts have a person's girth, which bare bones say nothing of.
  const parts =
    body && !hasMesh
      ? dollOn(body, new Skeleton(take), body.firstFrame).parts
      : fitLimbs({ ...skin, positions: skinner(clip, skin)(frames) }, clip.nodes);
  const shapes = shapesOf(parts, frames);
  const nodes = [...new Set([...take.bones, ...shapes.keys()])].sort((a, b) => a - b);
  const names = namesOf(take, nodes);
  const bones: Bone[] = nodes.map((node, i) => ({ name: names[i], node, shape: shapes.get(node) }));
  for (const [name, node] of Object.entries(body?.roles ?? {})) {
    if (node !== undefined && !names.includes(name)) bones.push({ name, node });
  }
  return { ...figure, bones, root: body?.root ?? nodes[0] };
}
