import { quat, vec3, type ReadonlyQuat, type ReadonlyVec3 } from "../math/index.ts";

export interface Pose {
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
}

/** `inner`, which is given in the frame of `outer`, as seen from outside. */
export function compose(outer: Pose, inner: Pose): Pose {
  return {
    position: vec3.add(outer.position, quat.rotate(outer.rotation, inner.position)),
    rotation: quat.multiply(outer.rotation, inner.rotation),
  };
}

export function invert({ position, rotation }: Pose): Pose {
  const back = quat.conjugate(rotation);
  return { position: quat.rotate(back, vec3.scale(position, -1)), rotation: back };
}

export function shift(position: ReadonlyVec3): Pose {
  return { position, rotation: quat.IDENTITY };
}
