import { clamp, quat, vec3, type Vec3 } from "../../math/index.ts";
import type { DollPart } from "./doll.ts";

/** A capsule that holds the part. */
function coreOf({ shape, position, rotation }: DollPart): { ends: Vec3[]; radius: number } {
  const isBox = shape.type === "box";
  const half = quat.rotate(rotation, isBox ? [0, 0, shape.size[2] / 2] : [0, shape.height / 2, 0]);
  return {
    ends: [vec3.add(position, half), vec3.subtract(position, half)],
    radius: isBox ? Math.hypot(shape.size[0], shape.size[1]) / 2 : shape.radius,
  };
}

/** Whether two parts may overlap, which the engine would end with a jolt. */
export function overlap(a: DollPart, b: DollPart): boolean {
  const [first, second] = [coreOf(a), coreOf(b)];
  const nearest = ([from, to]: Vec3[], point: Vec3): Vec3 => {
    const along = vec3.subtract(to, from);
    return vec3.addScaled(
      from,
      along,
      clamp(vec3.dot(vec3.subtract(point, from), along) / vec3.dot(along, along), 0, 1),
    );
  };
  let point = first.ends[0];
  for (let round = 0; round < 16; round++) point = nearest(first.ends, nearest(second.ends, point));
  return vec3.distance(point, nearest(second.ends, point)) < 1.05 * (first.radius + second.radius);
}

/** The part with its shape, but not its mass or its bone, raised clear of the floor. */
export function clearOfFloor(part: DollPart, floor: number): DollPart {
  const { shape, position, rotation } = part;
  const up = quat.rotate(quat.conjugate(rotation), vec3.Y);
  const depth =
    shape.type === "box"
      ? shape.size.reduce((sum, side, i) => sum + Math.abs(side * up[i]) / 2, 0)
      : shape.radius + Math.abs(shape.height * up[1]) / 2;
  return {
    ...part,
    position: vec3.addScaled(position, vec3.Y, Math.max(0, floor + depth - position[1])),
  };
}
