import { boundsOf } from "../../geometry/points.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";
import { LIMITS, type Shape } from "../../schema/index.ts";
import type { Pose } from "../pose.ts";

/** The room that something takes: a box, grown all round by `rounding`. */
export interface Volume {
  readonly center: ReadonlyVec3;
  readonly axes: readonly ReadonlyVec3[];
  readonly halfSize: ReadonlyVec3;
  readonly rounding: number;
  /** Of the sphere about its centre that holds it. */
  readonly radius: number;
}

const WORLD_AXES = [vec3.X, vec3.Y, vec3.Z];

/** Rounding error must not turn a body that rests on the floor into one that overlaps it. */
const TOUCHING = 1e-7;

function roundedBox(halfSize: ReadonlyVec3, rounding: number, center = vec3.ZERO): Volume {
  return { center, axes: WORLD_AXES, halfSize, rounding, radius: vec3.length(halfSize) + rounding };
}

function boxFrom({ low, high }: { low: Vec3; high: Vec3 }): Volume {
  return roundedBox(vec3.scale(vec3.subtract(high, low), 0.5), 0, vec3.lerp(low, high, 0.5));
}

const measured = new WeakMap<Shape, Volume>();

export function volumeOf(shape: Shape): Volume {
  if (!measured.has(shape)) measured.set(shape, measure(shape));
  return measured.get(shape)!;
}

function measure(shape: Shape): Volume {
  switch (shape.type) {
    case "sphere":
      return roundedBox(vec3.ZERO, shape.radius);
    case "box":
      return roundedBox(vec3.scale(shape.size, 0.5), 0);
    case "capsule":
      return roundedBox([0, shape.height / 2, 0], shape.radius);
    case "cylinder":
    case "cone":
      return roundedBox([shape.radius, shape.height / 2, shape.radius], 0);
    case "hull":
      return boxFrom(boundsOf(shape.points));
    case "mesh":
      return boxFrom(boundsOf(shape.positions));
    case "heightfield": {
      const [x, z] = [shape.size[0] / 2, shape.size[1] / 2];
      const bottom = shape.heights.reduce((a, b) => Math.min(a, b));
      const top = shape.heights.reduce((a, b) => Math.max(a, b));
      return boxFrom({ low: [-x, bottom, -z], high: [x, top, z] });
    }
    case "compound":
      return enclose(shape.children.map((child) => place(volumeOf(child.shape), child)));
    case "plane": {
      const far = 4 * LIMITS.position.max;
      return roundedBox([far, far, far], 0, [0, -far, 0]);
    }
  }
}

export function place(volume: Volume, { position, rotation }: Pose): Volume {
  return {
    center: vec3.add(position, quat.rotate(rotation, volume.center)),
    axes: volume.axes.map((axis) => quat.rotate(rotation, axis)),
    halfSize: volume.halfSize,
    rounding: volume.rounding,
    radius: volume.radius,
  };
}

/** How far it extends from its centre along a unit `direction`. */
function reach({ axes, halfSize, rounding }: Volume, direction: ReadonlyVec3): number {
  let sum = rounding;
  for (let i = 0; i < 3; i++) sum += Math.abs(vec3.dot(axes[i], direction)) * halfSize[i];
  return sum;
}

/** Full extents along the world's axes. */
export function extentsOf(volume: Volume): Vec3 {
  return WORLD_AXES.map((axis) => 2 * reach(volume, axis)) as Vec3;
}

/** The smallest box on the world's axes that holds them all. */
export function enclose(volumes: readonly Volume[]): Volume {
  const low: Vec3 = [Infinity, Infinity, Infinity];
  const high: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const volume of volumes) {
    extentsOf(volume).forEach((extent, axis) => {
      low[axis] = Math.min(low[axis], volume.center[axis] - extent / 2);
      high[axis] = Math.max(high[axis], volume.center[axis] + extent / 2);
    });
  }
  return boxFrom({ low, high });
}

/** True only if they are `gap` apart. It tries few axes, so a near miss may count as too close. */
export function areApart(a: Volume, b: Volume, gap: number): boolean {
  const between = vec3.subtract(b.center, a.center);
  if (vec3.length(between) >= a.radius + b.radius + gap) return true;
  const separates = (axis: ReadonlyVec3): boolean =>
    Math.abs(vec3.dot(between, axis)) - reach(a, axis) - reach(b, axis) >= gap - TOUCHING;
  return (
    separates(vec3.normalize(between, vec3.Y)) || a.axes.some(separates) || b.axes.some(separates)
  );
}
