import { quat, type ReadonlyQuat, type ReadonlyVec3 } from "../math/index.ts";
import { type ClipNode, IDENTITY_POSE, type NestedPose, type Pose } from "./clip.ts";
import { KeyReducer, VECTORS } from "./key-reducer.ts";
import { sameNumbers } from "./packed.ts";
import { RotationReducer } from "./rotation-reducer.ts";

/**
 * A point's error is at most the sum of those from the three tracks, so they share the tolerance.
 * What is left over covers a file's rounding to single precision.
 */
const SHARES = { position: 0.45, rotation: 0.45, scale: 0.05 };
/** With an inner rotation there are four tracks, and the scale is a busy one. */
const NESTED_SHARES = { position: 0.3, rotation: 0.225, scale: 0.2 };

type Motion = Pick<ClipNode, "rest" | "tracks">;

export interface ReductionOptions {
  /** How far any point of a shape may stray from where it was sampled, in metres. */
  readonly tolerance: number;
  /** How many frames the clip has. Only sizes memory. */
  readonly frameCount: number;
}

/**
 * Reduces the poses of one object to tracks, judged by the error of its farthest point.
 * `reach` is that point's distance from the object's origin, before scaling.
 */
export class PoseReducer {
  readonly #tolerance: number;
  readonly #rest: Pose;
  readonly #position: KeyReducer<ReadonlyVec3>;
  readonly #rotation: RotationReducer;
  readonly #scale: KeyReducer<ReadonlyVec3>;
  readonly #frameCount: number;
  #inner: { readonly rest: Pose; readonly keys: RotationReducer } | undefined;
  #pose: NestedPose;
  #reach: number;
  /** The time of the last sample that the tracks were given. */
  #latest: number;
  /** The last time at which the object was seen, unmoved, in `#pose`. */
  #heldUntil: number | undefined;

  constructor(time: number, pose: NestedPose, reach: number, options: ReductionOptions) {
    this.#tolerance = options.tolerance;
    this.#pose = pose;
    this.#reach = reach;
    this.#latest = time;
    this.#frameCount = options.frameCount;
    const { position, rotation, scale } = pose;
    this.#rest = { position, rotation: quat.normalize(rotation), scale };
    if (pose.inner) this.#beginInner(time, quat.normalize(pose.inner));
    this.#position = new KeyReducer(VECTORS, options.frameCount, time, pose.position);
    this.#rotation = new RotationReducer(options.frameCount, time, this.#rest.rotation);
    this.#scale = new KeyReducer(VECTORS, options.frameCount, time, pose.scale);
  }

  add(time: number, pose: NestedPose, reach: number): void {
    if (reach === this.#reach && samePose(pose, this.#pose)) return this.hold(time);
    this.#endHold();
    // It has come back in a look that squashes, and was unturned inside until now.
    if (pose.inner && !this.#inner) this.#beginInner(this.#latest, quat.IDENTITY);
    this.#pose = pose;
    this.#reach = reach;
    this.#submit(time);
  }

  /** Keeps the last pose until `time`. A line that is near both ends of a rest is near all of it. */
  hold(time: number): void {
    this.#heldUntil = time;
  }

  /** Notes a pose between frames, so that a fast spin can be followed. */
  pass(time: number, pose: NestedPose): void {
    if (this.#heldUntil !== undefined && sameRotations(pose, this.#pose)) return;
    this.#endHold();
    this.#rotation.pass(time, quat.normalize(pose.rotation), this.#angleTolerance());
    this.#inner?.keys.pass(time, innerOf(pose), this.#angleTolerance());
  }

  finish(): Motion & { inner: Motion | undefined } {
    this.#endHold();
    return {
      rest: this.#rest,
      tracks: {
        position: this.#position.finish(),
        rotation: this.#rotation.finish(),
        scale: this.#scale.finish(),
      },
      inner: this.#inner && {
        rest: this.#inner.rest,
        tracks: { rotation: this.#inner.keys.finish() },
      },
    };
  }

  get #shares(): typeof SHARES {
    return this.#inner ? NESTED_SHARES : SHARES;
  }

  #beginInner(time: number, rotation: ReadonlyQuat): void {
    const keys = new RotationReducer(this.#frameCount, time, rotation);
    this.#inner = { rest: { ...IDENTITY_POSE, rotation }, keys };
  }

  #endHold(): void {
    if (this.#heldUntil !== undefined) this.#submit(this.#heldUntil);
    this.#heldUntil = undefined;
  }

  #submit(time: number): void {
    const { position, rotation, scale } = this.#pose;
    this.#position.add(time, position, this.#tolerance * this.#shares.position);
    this.#rotation.add(time, quat.normalize(rotation), this.#angleTolerance());
    this.#scale.add(time, scale, (this.#tolerance * this.#shares.scale) / this.#reach);
    this.#inner?.keys.add(time, innerOf(this.#pose), this.#angleTolerance());
    this.#latest = time;
  }

  #angleTolerance(): number {
    const [x, y, z] = this.#pose.scale;
    const radius = this.#reach * Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    // A radian at most, so that an object scaled to nothing still has a finite tolerance.
    return Math.min((this.#tolerance * this.#shares.rotation) / radius, 1);
  }
}

function innerOf({ inner = quat.IDENTITY }: NestedPose): ReadonlyQuat {
  return quat.normalize(inner);
}

function sameRotations(a: NestedPose, b: NestedPose): boolean {
  if (!sameNumbers(a.rotation, b.rotation)) return false;
  return a.inner && b.inner ? sameNumbers(a.inner, b.inner) : a.inner === b.inner;
}

function samePose(a: NestedPose, b: NestedPose): boolean {
  return (
    sameNumbers(a.position, b.position) && sameRotations(a, b) && sameNumbers(a.scale, b.scale)
  );
}
