import { vec3 } from "../../math/index.ts";
import { InputError, LIMITS, type Path, type Shape } from "../../schema/index.ts";
import type { Repeat } from "../format/repeat.ts";
import { SCENE_LIMITS } from "../limits.ts";
import { compose, shift, type Pose } from "../pose.ts";
import type { Layout } from "./layout.ts";
import { row } from "./row.ts";
import { scatter } from "./scatter.ts";
import { grid, pyramid, tower, wall } from "./stacks.ts";
import { enclose, extentsOf, place, volumeOf, type Volume } from "./volume.ts";

export interface Copy extends Pose {
  readonly color?: string | undefined;
}

/** A body as far as its place and the room that it takes go. */
export interface Solid extends Pose {
  readonly shape: Shape;
}

export interface Surroundings {
  /** What a scatter keeps clear of. */
  readonly obstacles: Iterable<Solid>;
  /** How many more bodies the scene may have. */
  readonly allowance: number;
}

function layOut(repeat: Repeat, piece: Volume, obstacles: Iterable<Volume>, path: Path): Layout {
  switch (repeat.type) {
    case "row":
      return row(repeat, path);
    case "grid":
      return grid(repeat, extentsOf(piece), path);
    case "tower":
      return tower(repeat, extentsOf(piece));
    case "wall":
      return wall(repeat, extentsOf(piece));
    case "pyramid":
      return pyramid(repeat, extentsOf(piece));
    case "scatter":
      return { count: repeat.count, poses: () => scatter(repeat, piece, obstacles, path) };
  }
}

function moved(copy: Copy, by: Pose, color = copy.color): Copy {
  const { position, rotation } = compose(by, copy);
  return { position, rotation, color };
}

function* volumesSeenFrom(origin: Pose["position"], solids: Iterable<Solid>): Generator<Volume> {
  for (const { shape, position, rotation } of solids) {
    yield place(volumeOf(shape), { position: vec3.subtract(position, origin), rotation });
  }
}

/** Every copy that `written`, one repeat or a list of them, makes of `original`. */
export function makeCopies(
  original: Solid,
  written: Repeat | Repeat[],
  { obstacles, allowance }: Surroundings,
  path: Path,
): Copy[] {
  if (original.shape.type === "plane")
    throw new InputError(path, "a plane is endless: it cannot repeat.");
  const repeats = Array.isArray(written) ? written : [written];
  const volume = volumeOf(original.shape);
  // Until the end, copies are measured from the original's position.
  let copies: Copy[] = [{ position: vec3.ZERO, rotation: original.rotation }];

  repeats.forEach((repeat, depth) => {
    const here = Array.isArray(written) ? [...path, depth] : path;
    const volumes = copies.map((copy) => place(volume, copy));
    const piece = volumes.length === 1 ? volumes[0] : enclose(volumes);
    // Only the last repeat decides where copies end up, so only it can avoid other bodies.
    const avoided = depth === repeats.length - 1 ? obstacles : [];
    const layout = layOut(repeat, piece, volumesSeenFrom(original.position, avoided), here);
    const total = layout.count * copies.length;
    if (total > allowance) {
      const reason = `${total} copies would take the scene past its limit of ${SCENE_LIMITS.bodies} bodies.`;
      throw new InputError(here, reason);
    }
    const turn = repeat.type === "scatter" ? undefined : repeat.rotation?.quaternion;
    copies = [...layout.poses()].flatMap((pose, i) => {
      const outer = turn ? compose({ position: vec3.ZERO, rotation: turn }, pose) : pose;
      const color = repeat.colors?.[i % repeat.colors.length];
      return copies.map((copy) => moved(copy, outer, color));
    });
  });

  return copies.map((copy, i) => {
    const placed = moved(copy, shift(original.position));
    if (placed.position.some((value) => Math.abs(value) > LIMITS.position.max)) {
      throw new InputError(path, `copy ${i} lies over ${LIMITS.position.max} m from the origin.`);
    }
    return placed;
  });
}
