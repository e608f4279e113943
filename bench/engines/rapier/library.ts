import R from "@dimforge/rapier3d-simd-compat";
import type { Pose, Quat, Vec3 } from "../../vectors.ts";

await R.init();

export { R };

export const vec = ([x, y, z]: Vec3): R.Vector => ({ x, y, z });
export const quat = ([x, y, z, w]: Quat): R.Rotation => ({ x, y, z, w });
export const list = ({ x, y, z }: R.Vector): Vec3 => [x, y, z];

export function poseOf(body: R.RigidBody): Pose {
  const { x, y, z, w } = body.rotation();
  return { position: list(body.translation()), rotation: [x, y, z, w] };
}
