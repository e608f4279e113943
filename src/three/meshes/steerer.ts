import { Matrix4 } from "three";
import { type Link, RigidPose, worldMatrixOf } from "./link.ts";

const [matrix, between] = [new Matrix4(), new RigidPose()];

/** Steers a kinematic body along the path of its object. */
export class Steerer {
  readonly #link: Link;
  #from = new RigidPose();
  #to = new RigidPose();

  constructor(link: Link) {
    this.#link = link;
    this.look();
  }

  /** Takes where the object is now as the end of the next stretch of the path. */
  look(): void {
    const { object, instance } = this.#link;
    const spare = this.#from;
    this.#from = this.#to;
    object.updateWorldMatrix(true, false);
    this.#to = spare.setFrom(worldMatrixOf(object, instance, matrix));
  }

  /** @param share Of that stretch, by the end of the next step. */
  steer(share: number): void {
    const { body } = this.#link;
    if (body.removed) return;
    const { position, rotation } = between;
    position.lerpVectors(this.#from.position, this.#to.position, share);
    rotation.slerpQuaternions(this.#from.rotation, this.#to.rotation, share);
    body.moveTo(position.toArray(), rotation.toArray());
  }
}
