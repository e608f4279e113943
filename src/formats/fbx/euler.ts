import { quatAt } from "../../clip/packed.ts";
import type { Quat, ReadonlyQuat, ReadonlyVec3, Vec3 } from "../../math/index.ts";
import { anglesOf, turnAbout } from "../bvh/euler.ts";

/** A node's own axes, in the order in which it turns about them. */
export type Order = readonly number[];

/** By `RotationOrder`. FBX names fixed axes, so its XYZ turns about a node's own Z first. */
export const ORDERS: readonly Order[] = ["XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"].map((name) =>
  [...name].reverse().map((axis) => "XYZ".indexOf(axis)),
);

const turned = new Float64Array(4);

/** Angles are degrees about X, Y and Z, whatever their order. */
export function fromAngles(angles: ReadonlyVec3, order = ORDERS[0]): Quat {
  turned.fill(0)[3] = 1;
  for (const axis of order) turnAbout(turned, 0, axis, angles[axis]);
  return quatAt(turned, 0);
}

export function toAngles(rotation: ReadonlyQuat, near: ReadonlyVec3, order = ORDERS[0]): Vec3 {
  const nearInOrder = order.map((axis) => near[axis]);
  const inOrder = anglesOf(rotation, order, nearInOrder);
  return [0, 1, 2].map((axis) => inOrder[order.indexOf(axis)]) as Vec3;
}
