import { quat, type ReadonlyVec3 } from "../math/index.ts";
import type { ClipNode, Pose } from "./clip.ts";
import { KeyReducer, VECTORS } from "./key-reducer.ts";
import { sameNumbers } from "./packed.ts";
import { RotationReducer } from "./rotation-reducer.ts";

/**
 * A point's error is at most the sum of those from the three tracks, so they share the tolerance.
 * What is left over covers a file's rounding to single precision.
 */
const SHARES = { position: 0.45, rotation: 0.45, scale: 0.05 };

export interface ReductionOptions {
  /** How far any point of a shape may stray from where it was sampled, in metres. */
  readonly tolerance: number;
  /** How many frames the clip has. Only sizes memory. */
  readonly frameCount: number;
}

/**
 * Reduces the poses of one object to three tracks, judged by the error of its farthest point.
 * `reach` is that point's distance from the object's origin, before scaling.
 */
export class PoseReducer {
  readonly #tolerance: number;
  readonly #rest: Pose;
  readonly #position: KeyReducer<ReadonlyVec3>;
  readonly #rotation: RotationReducer;
  readonly #scale: KeyReducer<ReadonlyVec3>;
  #pose: Pose;
  #reach: number;
  /** The last time at which the object was seen, unmoved, in `#pose`. */
  #heldUntil: number | undefined;

  constructor(time: number, pose: Pose, reach: number, options: ReductionOptions) {
    this.#tolerance = options.tolerance;
    this.#pose = pose;
    this.#reach = reach;
    this.#rest = { ...pose, rotation: quat.normalize(pose.rotation) };
    this.#position = new KeyReducer(VECTORS, options.frameCount, time, pose.position);
    this.#rotation = new RotationReducer(options.frameCount, time, this.#rest.rotation);
    this.#scale = new KeyReducer(VECTORS, options.frameCount, time, pose.scale);
  }

  add(time: number, pose: Pose, reach: number): void {
    if (reach === this.#reach && samePose(pose, this.#pose)) return this.hold(time);
    this.#endHold();
    this.#pose = pose;
    this.#reach = reach;
    this.#submit(time);
  }

  /** Keeps the last pose until `time`. A line that is near both ends of a rest is near all of it. */
  hold(time: number): void {
    this.#heldUntil = time;
  }

  /** Notes a pose between frames, so that a fast spin can be followed. */
  pass(time: number, { rotation }: Pose): void {
    if (sameNumbers(rotation, this.#pose.rotation) && this.#heldUntil !== undefined) return;
    this.#endHold();
    this.#rotation.pass(time, quat.normalize(rotation), this.#angleTolerance());
  }

  finish(): Pick<ClipNode, "rest" | "tracks"> {
    this.#endHold();
    return {
      rest: this.#rest,
      tracks: {
        position: this.#position.finish(),
        rotation: this.#rotation.finish(),
        scale: this.#scale.finish(),
      },
    };
  }

  #endHold(): void {
    if (this.#heldUntil !== undefined) this.#submit(this.#heldUntil);
    this.#heldUntil = undefined;
  }

  #submit(time: number): void {
    const { position, rotation, scale } = this.#pose;
    this.#position.add(time, position, this.#tolerance * SHARES.position);
    this.#rotation.add(time, quat.normalize(rotation), this.#angleTolerance());
    this.#scale.add(time, scale, (this.#tolerance * SHARES.scale) / this.#reach);
  }

  #angleTolerance(): number {
    const [x, y, z] = this.#pose.scale;
    const radius = this.#reach * Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    // A radian at most, so that an object scaled to nothing still has a finite tolerance.
    return Math.min((this.#tolerance * SHARES.rotation) / radius, 1);
  }
}

function samePose(a: Pose, b: Pose): boolean {
  return (
    sameNumbers(a.position, b.position) &&
    sameNumbers(a.rotation, b.rotation) &&
    sameNumbers(a.scale, b.scale)
  );
}
