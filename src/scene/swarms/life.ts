import type { Pose, Span, Track } from "../../clip/clip.ts";
import { KeyReducer, VECTORS } from "../../clip/key-reducer.ts";
import type { ReductionOptions } from "../../clip/pose-reducer.ts";
import { RotationReducer } from "../../clip/rotation-reducer.ts";
import { quat, type ReadonlyVec3 } from "../../math/index.ts";

/** Of the tolerance, as for any object. What does not turn can give the rotation's share away. */
export const TURNING_SHARES = { position: 0.45, rotation: 0.45, scale: 0.05 };
export const ROUND_SHARES = { position: 0.7, rotation: 0, scale: 0.25 };

/** Red, green, blue and opacity, from 0 to 255. */
export type Paint = readonly number[];

/** One item, from the first frame that has it to the first that does not. */
export interface Life extends Span {
  readonly first: Pose;
  readonly tracks: { readonly [Part in keyof Pose]: Track | undefined };
  /** Its mean, in which the frames where it is faint count for less. */
  readonly paint: Paint;
}

export interface LifeOptions extends ReductionOptions {
  /** Of an item of size 1. */
  readonly reach: number;
  readonly turns: boolean;
}

export class LifeRecorder {
  /** The time of the last frame that had it. */
  latest: number;
  readonly #start: number;
  readonly #first: Pose;
  readonly #options: LifeOptions;
  readonly #position: KeyReducer<ReadonlyVec3>;
  readonly #scale: KeyReducer<ReadonlyVec3>;
  readonly #rotation: RotationReducer | undefined;
  readonly #paint = [0, 0, 0, 0];
  #weight = 0;

  /** The first pose must be added too. */
  constructor(time: number, pose: Pose, options: LifeOptions) {
    const { frameCount, turns } = options;
    this.latest = this.#start = time;
    this.#first = pose;
    this.#options = options;
    this.#position = new KeyReducer(VECTORS, frameCount, time, pose.position);
    this.#scale = new KeyReducer(VECTORS, frameCount, time, pose.scale);
    this.#rotation = turns ? new RotationReducer(frameCount, time, pose.rotation) : undefined;
  }

  add(time: number, { position, rotation, scale }: Pose, colors: Uint8Array, at: number): void {
    const { tolerance, reach, turns } = this.#options;
    const shares = turns ? TURNING_SHARES : ROUND_SHARES;
    this.latest = time;
    this.#position.add(time, position, tolerance * shares.position);
    // The reducer measures along the diagonal of three equal scales.
    this.#scale.add(time, scale, (Math.sqrt(3) * tolerance * shares.scale) / reach);
    const angle = Math.min((tolerance * shares.rotation) / (reach * scale[0]), 1);
    this.#rotation?.add(time, quat.normalize(rotation), angle);
    const weight = colors[at + 3] + 1;
    for (let k = 0; k < 4; k++) this.#paint[k] += weight * colors[at + k];
    this.#weight += weight;
  }

  finish(end: number): Life {
    return {
      start: this.#start,
      end,
      first: this.#first,
      tracks: {
        position: this.#position.finish(),
        rotation: this.#rotation?.finish(),
        scale: this.#scale.finish(),
      },
      paint: this.#paint.map((sum) => Math.round(sum / this.#weight)),
    };
  }
}
