import { quat, vec3, type Vec3 } from "../../math/index.ts";
import { InputError, type Path } from "../../schema/index.ts";
import type { RepeatOf } from "../format/repeat.ts";
import { shift, type Pose } from "../pose.ts";
import type { Layout } from "./layout.ts";

// In each of these, `size` is the full extents of what is repeated.

/** Levels from the bottom up, each a rectangle of copies centred on the Y axis. */
function* layers(
  levels: number,
  spacing: Vec3,
  countsAt: (level: number) => [x: number, z: number],
): Generator<Pose> {
  for (let level = 0; level < levels; level++) {
    const [columns, rows] = countsAt(level);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const [x, z] = [column - (columns - 1) / 2, row - (rows - 1) / 2];
        yield shift([x * spacing[0], level * spacing[1], z * spacing[2]]);
      }
    }
  }
}

export function grid({ count, spacing, gap }: RepeatOf<"grid">, size: Vec3, path: Path): Layout {
  if (spacing && gap !== undefined) {
    throw new InputError([...path, "gap"], 'give "spacing" or "gap", not both.');
  }
  const [x, y, z] = count;
  const apart = spacing ?? (size.map((extent) => extent + (gap ?? 0)) as Vec3);
  return { count: x * y * z, poses: () => layers(y, apart, () => [x, z]) };
}

export function tower({ levels, twist }: RepeatOf<"tower">, size: Vec3): Layout {
  const poseOf = (_: unknown, level: number): Pose => ({
    position: [0, level * size[1], 0],
    rotation: quat.fromAxisAngle(vec3.Y, level * twist),
  });
  return { count: levels, poses: () => Array.from({ length: levels }, poseOf) };
}

export function wall({ columns, levels, gap }: RepeatOf<"wall">, size: Vec3): Layout {
  // The ends of a full level overhang by half, and stay up only with a level on top of them.
  const columnsAt = (level: number): number =>
    Math.max(1, columns - (level % 2 || (level > 0 && level === levels - 1 ? 2 : 0)));
  const counts = Array.from({ length: levels }, (_, level) => columnsAt(level));
  return {
    count: counts.reduce((sum, count) => sum + count),
    poses: () => layers(levels, vec3.add(size, [gap, 0, gap]), (level) => [counts[level], 1]),
  };
}

export function pyramid({ levels, square, gap }: RepeatOf<"pyramid">, size: Vec3): Layout {
  const triangle = (levels * (levels + 1)) / 2;
  const countsAt = (level: number): [number, number] => [
    levels - level,
    square ? levels - level : 1,
  ];
  return {
    count: square ? (triangle * (2 * levels + 1)) / 3 : triangle,
    poses: () => layers(levels, vec3.add(size, [gap, 0, gap]), countsAt),
  };
}
