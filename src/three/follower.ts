import { Object3D, Quaternion, type Vector3 } from "three";
import { type Frame, POSE_SIZE } from "../simulation/simulation.ts";
import { turnInside, writeMatrix } from "./drawing/matrices.ts";

/** Has the pose of the object of its name, and is invisible while there is none. */
export class Follower extends Object3D {
  readonly #isRigid: boolean;
  readonly #inner = new Quaternion();

  constructor(name = "", isRigid = false) {
    super();
    this.name = name;
    this.#isRigid = isRigid;
    // A squash along axes that are not the object's own is a shear, which only a matrix can hold.
    this.matrixAutoUpdate = isRigid;
  }

  /** three.js's rays hit invisible things, but what follows an absent object is not there. */
  override raycast(): boolean {
    return this.visible;
  }

  /** For what has a place and no turn. */
  placeAt(point: Vector3): void {
    this.visible = true;
    this.position.copy(point);
    this.updateMatrix();
  }

  place({ poses, inner }: Frame, index: number): void {
    this.visible = index >= 0;
    if (index < 0) return;
    this.position.fromArray(poses, index * POSE_SIZE);
    this.quaternion.fromArray(poses, index * POSE_SIZE + 3);
    if (inner) this.quaternion.multiply(this.#inner.fromArray(inner, 4 * index));
    if (this.#isRigid) return;
    this.scale.fromArray(poses, index * POSE_SIZE + 7);
    writeMatrix(this.matrix.elements, poses, index);
    if (inner) turnInside(this.matrix.elements, inner, index);
    this.matrixWorldNeedsUpdate = true;
  }
}
