import { Quaternion, Vector3 } from "three";
import type { Pose } from "../../clip/clip.ts";
import {
  type Armature,
  flipOf,
  POSITION,
  ROTATION,
  SCALE,
  type Stance,
  STRIDE,
} from "./armature.ts";

const [place, turn, flip] = [new Vector3(), new Quaternion(), new Quaternion()];

/** A stance, and the seconds since the one before it. */
export interface Moment {
  readonly stance: Stance;
  seconds: number;
}

/**
 * The pose that the animation gives, kept apart from the one that is shown. A mixer writes only
 * the values that it has changed, so what still holds the last blend is not the animation's.
 */
export class AnimatedPose {
  /** The last three, the latest first. */
  readonly moments: Moment[];
  readonly #armature: Armature;
  readonly #shown: Stance;
  readonly #found: Stance;
  #isRecorded = false;

  constructor(armature: Armature) {
    this.#armature = armature;
    this.moments = [0, 1, 2].map(() => ({ stance: armature.read(), seconds: 0 }));
    this.#shown = armature.read();
    this.#found = armature.read();
  }

  get latest(): Stance {
    return this.moments[0].stance;
  }

  /** With 0 seconds it corrects the latest moment. */
  record(seconds: number): void {
    const [before, found, shown] = [this.latest, this.#armature.read(this.#found), this.#shown];
    if (seconds > 0) {
      this.moments.unshift(this.moments.pop()!);
      // Nothing is known of the time before the first frame.
      this.moments[0].seconds = this.#isRecorded ? seconds : 0;
      this.#isRecorded = true;
    }
    const { latest } = this;
    for (let i = 0; i < latest.length; i++)
      latest[i] = found[i] === shown[i] ? before[i] : found[i];
    shown.set(found);
  }

  /** Shows the animation `weight` of the way to the poses that `poseOf` gives. */
  show(weight: number, poseOf?: (node: number) => Pose): void {
    const { latest } = this;
    for (const node of this.#armature.bones) {
      const bone = this.#armature.nodes[node];
      bone.position.fromArray(latest, STRIDE * node + POSITION);
      bone.quaternion.fromArray(latest, STRIDE * node + ROTATION);
      if (poseOf) {
        const { position, rotation } = poseOf(node);
        bone.position.lerp(place.fromArray(position), weight);
        turn.set(...rotation).multiply(flipOf(latest, node, flip).invert());
        bone.quaternion.slerp(turn, weight);
      }
      if (bone.matrixAutoUpdate) continue;
      bone.scale.fromArray(latest, STRIDE * node + SCALE);
      bone.updateMatrix();
    }
    this.#armature.read(this.#shown);
  }
}
