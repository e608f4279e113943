import { type InstancedMesh, Matrix4, type Object3D, Quaternion, Vector3 } from "three";
import type { Body } from "../../world/bodies/body.ts";

const UNIT_SCALE = new Vector3(1, 1, 1);

/** A place and a turn, with no scale. */
export class RigidPose {
  readonly position = new Vector3();
  readonly rotation = new Quaternion();
  readonly #scale = new Vector3();

  /** Whatever this leaves of the matrix, such as scale, shear and mirroring, goes into the shape. */
  setFrom(matrix: Matrix4): this {
    matrix.decompose(this.position, this.rotation, this.#scale);
    this.rotation.normalize();
    return this;
  }

  toMatrix(target: Matrix4): Matrix4 {
    return target.compose(this.position, this.rotation, UNIT_SCALE);
  }
}

/** A body, and the object or the instance that it stands for. */
export interface Link {
  readonly body: Body;
  readonly object: Object3D;
  readonly instance: number | undefined;
  /** From the object's axes to the body's. */
  readonly stretch: Matrix4;
}

/** The object's `matrixWorld` must be current. */
export function worldMatrixOf(
  object: Object3D,
  instance: number | undefined,
  target: Matrix4,
): Matrix4 {
  if (instance === undefined) return target.copy(object.matrixWorld);
  (object as InstancedMesh).getMatrixAt(instance, target);
  return target.premultiply(object.matrixWorld);
}

const [signs, unsigned] = [new Vector3(), new Matrix4()];

/** Gives an object a local matrix, through its position, quaternion and scale if they can hold it. */
export function setLocalMatrix(object: Object3D, matrix: Matrix4): void {
  const { position, quaternion, scale } = object;
  // Left alone, `decompose` would move any mirroring to X.
  signs.set(scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1);
  unsigned.copy(matrix).scale(signs).decompose(position, quaternion, scale);
  scale.multiply(signs);
  object.updateMatrix();
  let error = 0;
  for (let i = 0; i < 16; i++) error += Math.abs(object.matrix.elements[i] - matrix.elements[i]);
  // Under an unevenly scaled parent, only a sheared matrix keeps a turning object rigid.
  object.matrixAutoUpdate = error < 1e-5 * scale.length();
  object.matrix.copy(matrix);
}
