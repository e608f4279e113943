import { InputError, type Path } from "../../schema/index.ts";
import type { DeformingMesh } from "../../simulation/mesh.ts";
import type { Frame, Part } from "../../simulation/simulation.ts";
import type { World } from "../../world/world.ts";
import type { CastRule } from "../rules/enter-rules.ts";
import type { Cast } from "../timeline/cast.ts";
import type { CharacterEntry } from "./format.ts";
import { playedLimbs } from "./limbs.ts";
import { poserOf } from "./poser.ts";
import { skinMesh } from "./skin-mesh.ts";

/** A character's mesh, and the bodies that it is shown in place of. */
export interface CastSkin extends CastRule {
  readonly covers: readonly string[];
}

const NOTHING: Frame = { objects: [], poses: new Float64Array() };

/** Shows a mesh for as long as any of some bodies is in the world. */
function skinPart(
  meshAt: (time: number) => DeformingMesh,
  bodies: readonly string[],
  world: World,
): Part<number> {
  const frame = { ...NOTHING, meshes: [meshAt(0)] };
  const part = {
    rate: world.rate,
    stepCount: 0,
    step: () => void part.stepCount++,
    frame(blend: number): Frame {
      if (!bodies.some((name) => world.has(name))) return NOTHING;
      meshAt(Math.max(0, part.stepCount - 1 + blend) / part.rate);
      return frame;
    },
    checkpoint: () => part.stepCount,
    rewind: (mark: number) => void (part.stepCount = mark),
    hash: () => "",
  };
  return part;
}

function prepare(entry: CharacterEntry, path: Path) {
  try {
    const poser = poserOf(entry.file, entry);
    return { poser, limbs: playedLimbs(entry.file, entry, poser) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError([...path, ...error.path], error.reason);
  }
}

/** Takes a character's bones in as bodies that follow tracks, and gives its skin if it has one. */
export function enterCharacter(entry: CharacterEntry, cast: Cast, path: Path): CastSkin[] {
  const { file: performer, name } = entry;
  const { poser, limbs } = prepare(entry, path);
  cast.layers.addBody(entry, path);
  cast.admit(limbs, name, path);
  if (!performer.hasMesh) return [];
  const covers = limbs.map(({ definition }) => definition.name);
  const play: CastRule["play"] = (_, world) =>
    skinPart(skinMesh(performer, entry, poser), covers, world!);
  return [{ path, names: [name], covers, play }];
}
