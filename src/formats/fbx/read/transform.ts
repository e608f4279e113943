import { quat, type Quat, type ReadonlyQuat, type ReadonlyVec3 } from "../../../math/index.ts";
import { vec3, type Vec3 } from "../../../math/index.ts";
import { CHANNELS, type Part } from "../channels.ts";
import { fromAngles, type Order, ORDERS, toAngles } from "../euler.ts";
import type { Properties } from "./objects.ts";

/** `InheritType`: how a node takes its parent's scale. */
export const INHERITS = { alongOwnAxes: 0, asMatrix: 1, notFromParent: 2 };

export const times = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [
  a[0] * b[0],
  a[1] * b[1],
  a[2] * b[2],
];

export const over = (a: ReadonlyVec3, b: ReadonlyVec3): Vec3 => [
  a[0] / (b[0] || 1),
  a[1] / (b[1] || 1),
  a[2] / (b[2] || 1),
];

/**
 * The fixed links of a node's chain, which is, from the parent's end:
 * translation, rotation offset, rotation pivot, pre-rotation, rotation, post-rotation⁻¹,
 * rotation pivot⁻¹, scaling offset, scaling pivot, scaling, scaling pivot⁻¹.
 */
export class Transform {
  /** Translation, angles and scaling where no curve drives them. */
  readonly still: Readonly<Record<Part, Vec3>>;
  readonly order: Order;
  readonly inherits: number;
  /** Whether turning or scaling moves the node's origin. */
  readonly hasPivots: boolean;
  readonly #before: ReadonlyQuat;
  readonly #after: ReadonlyQuat;
  readonly #toPivot: Vec3;
  readonly #fromPivot: Vec3;
  readonly #scalingPivot: Vec3;

  constructor(properties: Properties) {
    this.still = {
      position: properties.vector(CHANNELS.position.property),
      rotation: properties.vector(CHANNELS.rotation.property),
      scale: properties.vector(CHANNELS.scale.property, 1),
    };
    const isActive = properties.number("RotationActive") !== 0;
    const fixedTurn = (name: string): ReadonlyQuat =>
      isActive ? fromAngles(properties.vector(name)) : quat.IDENTITY;
    this.order = ORDERS[isActive ? properties.number("RotationOrder") : 0] ?? ORDERS[0];
    this.inherits = properties.number("InheritType");
    this.#before = fixedTurn("PreRotation");
    this.#after = quat.conjugate(fixedTurn("PostRotation"));
    const pivot = properties.vector("RotationPivot");
    this.#scalingPivot = properties.vector("ScalingPivot");
    this.#toPivot = vec3.add(properties.vector("RotationOffset"), pivot);
    const toScalingPivot = vec3.add(properties.vector("ScalingOffset"), this.#scalingPivot);
    this.#fromPivot = vec3.subtract(toScalingPivot, pivot);
    this.hasPivots = vec3.length(this.#fromPivot) + vec3.length(this.#scalingPivot) > 0;
  }

  rotation(angles: ReadonlyVec3): Quat {
    return quat.multiply(quat.multiply(this.#before, fromAngles(angles, this.order)), this.#after);
  }

  angles(rotation: ReadonlyQuat, near: ReadonlyVec3): Vec3 {
    const own = quat.multiply(quat.conjugate(this.#before), rotation);
    return toAngles(quat.multiply(own, quat.conjugate(this.#after)), near, this.order);
  }

  /** From the translation to the node's origin. */
  shift(rotation: ReadonlyQuat, scaling: ReadonlyVec3): Vec3 {
    if (!this.hasPivots) return this.#toPivot;
    const arm = vec3.subtract(this.#fromPivot, times(scaling, this.#scalingPivot));
    return vec3.add(this.#toPivot, quat.rotate(rotation, arm));
  }
}
