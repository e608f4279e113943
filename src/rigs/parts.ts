import type { Quat, Vec3 } from "../math/index.ts";
import type { BodyDefinition, BodyType, JointDefinition, Shape } from "../schema/index.ts";

interface Settled {
  name: string;
  type: BodyType;
  shape: Shape;
  position: Vec3;
  rotation: Quat;
}

export type RigBody = Omit<BodyDefinition, keyof Settled> & Settled;

export type RigJoint = JointDefinition & { name: string };

/** A rig as plain definitions, which a `World` takes as they are. */
export interface RigParts {
  bodies: RigBody[];
  joints: RigJoint[];
}

export function partName(rig: { readonly name: string }, part: string): string {
  return `${rig.name}.${part}`;
}
