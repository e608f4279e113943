import type { Pose } from "../../clip/clip.ts";
import { quat, vec3, type Quat, type ReadonlyVec3, type Vec3 } from "../../math/index.ts";

/** A node's axes and origin in the world. Under an uneven scale the axes may be sheared. */
export interface Space {
  readonly axes: readonly ReadonlyVec3[];
  readonly origin: ReadonlyVec3;
}

export const WORLD: Space = { axes: [vec3.X, vec3.Y, vec3.Z], origin: vec3.ZERO };

function toWorld({ axes }: Space, local: ReadonlyVec3): Vec3 {
  return axes.reduce<Vec3>((sum, axis, i) => vec3.addScaled(sum, axis, local[i]), [0, 0, 0]);
}

/** By Cramer's rule, without the division: a direction needs none, and a scale may be zero. */
function directionToLocal({ axes: [x, y, z] }: Space, world: ReadonlyVec3): Vec3 {
  const normals = [vec3.cross(y, z), vec3.cross(z, x), vec3.cross(x, y)];
  const handedness = Math.sign(vec3.dot(x, normals[0]));
  return normals.map((normal) => handedness * vec3.dot(normal, world)) as Vec3;
}

/** A vector of a node's own space, in its parent's axes. */
function toParent({ rotation, scale }: Pose, local: ReadonlyVec3): Vec3 {
  return quat.rotate(rotation, local.map((length, i) => length * scale[i]) as Vec3);
}

export function enter(parent: Space, pose: Pose): Space {
  return {
    axes: WORLD.axes.map((axis) => toWorld(parent, toParent(pose, axis))),
    origin: vec3.add(parent.origin, toWorld(parent, pose.position)),
  };
}

/** A chain at one moment of its animation. */
export interface ChainPose {
  readonly parent: Space;
  readonly bones: readonly Pose[];
  /** Where the last bone ends, in its own space. */
  readonly tip: ReadonlyVec3;
}

/** Its joints and its tip, in the world. */
export function pointsOf({ parent, bones, tip }: ChainPose): ReadonlyVec3[] {
  let space = parent;
  const joints = bones.map((bone) => (space = enter(space, bone)).origin);
  return [...joints, vec3.add(space.origin, toWorld(space, tip))];
}

/** The local rotations that point the bones along `directions`, which are in the world. */
export function aimBones(
  { parent, bones, tip }: ChainPose,
  directions: readonly ReadonlyVec3[],
): Quat[] {
  let space = parent;
  return bones.map((bone, i) => {
    const animated = toParent(bone, bones.at(i + 1)?.position ?? tip);
    const swing = quat.between(animated, directionToLocal(space, directions[i]));
    const rotation = quat.multiply(swing, bone.rotation);
    space = enter(space, { ...bone, rotation });
    return rotation;
  });
}
