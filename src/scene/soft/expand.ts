import { boundsOf } from "../../geometry/points.ts";
import type { Finish } from "../../geometry/surface.ts";
import { vec3 } from "../../math/index.ts";
import { InputError, type Path, type Shape } from "../../schema/index.ts";
import type { SoftBodySettings } from "../../soft/format.ts";
import { lower } from "../../soft/kinds.ts";
import type { Lowered } from "../../soft/lowered.ts";
import { withMiddles } from "../../soft/solid/refine.ts";
import type { SoftModel } from "../../world/soft/model.ts";
import type { Namer } from "../names.ts";
import { type Copy, makeCopies, type Solid, type Surroundings } from "../repeats/copies.ts";
import type { SoftEntry } from "./format.ts";

/** One soft body of a scene. The copies of a repeat share what was lowered. */
export interface SoftActor {
  readonly definition: SoftBodySettings & { readonly name: string };
  readonly lowered: Lowered;
  /** That of its model file. */
  readonly finish: Finish | undefined;
  /** The room that it takes at the start. */
  readonly solid: Solid;
}

function lowerAt(entry: SoftEntry, path: Path): Lowered {
  try {
    return lower(entry);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The scene's text has no lists of a file's triangles to point at.
    const inner = entry.model && error.path[0] === "mesh" ? ["mesh", "file"] : error.path;
    throw new InputError([...path, ...inner], error.reason);
  }
}

function painted(lowered: Lowered, given: Float32Array | undefined): Lowered {
  if (!given) return lowered;
  const { model, halved } = lowered;
  const shown = { ...model.shown, colors: withMiddles(given, 3, halved) };
  return { ...lowered, model: { ...model, shown } };
}

function boxRound({ positions, radii }: SoftModel): Shape {
  const { low, high } = boundsOf(positions);
  const skin = radii.reduce((a, b) => Math.max(a, b));
  const corners = [vec3.addScaled(low, [1, 1, 1], -skin), vec3.addScaled(high, [1, 1, 1], skin)];
  return { type: "hull", points: Float64Array.from(corners.flat()) };
}

/** The soft bodies that one entry stands for. */
export function expandSoftBody(
  entry: SoftEntry,
  context: Surroundings & { readonly namer: Namer },
  path: Path,
): SoftActor[] {
  const { repeat, model, ...settings } = entry;
  const lowered = painted(lowerAt(entry, path), model?.colors);
  const shape = boxRound(lowered.model);
  const original = { shape, position: entry.position, rotation: entry.rotation };
  const copies: Copy[] = repeat
    ? makeCopies(original, repeat, context, [...path, "repeat"])
    : [original];
  return copies.map(({ position, rotation, color }, index) => {
    const name = context.namer.nameOf(entry, entry.type, index, path);
    const look = color ? { ...entry.look, color } : entry.look;
    const definition = { ...settings, name, position, rotation, look } as SoftActor["definition"];
    return { definition, lowered, finish: model?.finish, solid: { shape, position, rotation } };
  });
}
