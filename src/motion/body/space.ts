import { childBasis, IDENTITY_BASIS, intoBasis } from "../../clip/basis.ts";
import { localPose } from "../../clip/local-pose.ts";
import { quat, vec3 } from "../../math/index.ts";
import type { ReadonlyVec3, Vec3 } from "../../math/index.ts";
import type { Kinematics, Space } from "./kinematics.ts";
import { vectorAt } from "./series.ts";

export function pointFromFile({ rotation, scale }: Space, point: ReadonlyVec3): Vec3 {
  return vec3.scale(quat.rotate(rotation, point), scale);
}

export function pointToFile({ rotation, scale }: Space, point: ReadonlyVec3): Vec3 {
  return vec3.scale(quat.rotate(quat.conjugate(rotation), point), 1 / scale);
}

/** The position key that puts `node` at `point` of the world, if the nodes above it stay. */
export function worldToLocal(
  body: Kinematics,
  node: number,
  frame: number,
  point: ReadonlyVec3,
): Vec3 {
  const { nodes } = body.take.clip;
  const { parent } = nodes[node];
  if (parent === undefined) return pointToFile(body.space, point);
  const above = [];
  for (let at: number | undefined = parent; at !== undefined; at = nodes[at].parent) {
    above.push(localPose(nodes[at], frame));
  }
  const offset = vec3.subtract(point, vectorAt(body.world(parent).positions, frame));
  return intoBasis(above.reduceRight(childBasis, IDENTITY_BASIS), pointToFile(body.space, offset));
}
