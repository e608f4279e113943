import { quat, vec3, type ReadonlyQuat } from "../math/index.ts";
import type { Track } from "./clip.ts";
import { KeyReducer, type ValueSpace } from "./key-reducer.ts";

/** Players take the shorter way between two keys, which is the wrong one from half a turn on. */
const LONGEST_TURN = 0.9 * Math.PI;

/**
 * glTF asks for a steady turn between keys, but Blender and many game engines blend the four
 * numbers. Over θ radians, up to a quarter turn, that is ahead or behind by at most θ³/240.
 */
const ROTATIONS: ValueSpace<ReadonlyQuat> = {
  offset: (key, value) => quat.toRotationVector(quat.multiply(quat.conjugate(key), value)),
  canSpan(offset, tolerance) {
    const angle = vec3.length(offset);
    return angle <= Math.PI / 2 && (angle * angle * angle) / 240 <= tolerance;
  },
};

/** Of the two quaternions for a rotation, the one that is nearer to `neighbor`. */
export function nearestSign(rotation: ReadonlyQuat, neighbor: ReadonlyQuat): ReadonlyQuat {
  const [x, y, z, w] = rotation;
  return quat.dot(rotation, neighbor) < 0 ? [-x, -y, -z, -w] : rotation;
}

/** Key reduction for rotations: signs never flip, and a fast spin keeps its direction and turns. */
export class RotationReducer {
  readonly #reducer: KeyReducer<ReadonlyQuat>;
  #time: number;
  #rotation: ReadonlyQuat;
  /** Radians turned since the reducer's last sample. */
  #turned = 0;

  constructor(frameCount: number, time: number, rotation: ReadonlyQuat) {
    this.#time = time;
    this.#rotation = rotation;
    this.#reducer = new KeyReducer(ROTATIONS, frameCount, time, rotation);
  }

  /** Takes the next sample. `tolerance` is in radians. */
  add(time: number, rotation: ReadonlyQuat, tolerance: number): void {
    if (this.#turned > 0) this.pass(time, rotation, tolerance);
    else this.#moveOn(time, rotation);
    this.#submit(tolerance);
  }

  /** Notes a rotation between samples. It becomes one only where a turn would be lost without it. */
  pass(time: number, rotation: ReadonlyQuat, tolerance: number): void {
    const turn = vec3.length(ROTATIONS.offset(this.#rotation, rotation));
    if (this.#turned + turn > LONGEST_TURN) this.#submit(tolerance);
    this.#turned += turn;
    this.#moveOn(time, rotation);
  }

  finish(): Track | undefined {
    return this.#reducer.finish();
  }

  #moveOn(time: number, rotation: ReadonlyQuat): void {
    this.#time = time;
    this.#rotation = nearestSign(rotation, this.#rotation);
  }

  #submit(tolerance: number): void {
    // Half for the fit to the samples, and half for players that do not turn steadily.
    this.#reducer.add(this.#time, this.#rotation, tolerance / 2);
    this.#turned = 0;
  }
}
