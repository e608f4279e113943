import { vec3At } from "../../clip/packed.ts";
import type { ReadonlyVec3, Vec3 } from "../../math/index.ts";
import type { FrameSpan } from "../contacts/analysis.ts";
import { fillSmoothest, type Bounds } from "./smoothest.ts";
import { framesOf, type Timeline } from "./timeline.ts";

const [UNTOUCHED, BLENDED, SET] = [0, 1, 2];

/** A vector for each frame: set on some, blended smoothly on those beside them, and zero elsewhere. */
export class Correction {
  readonly #timeline: Timeline;
  readonly #states: Uint8Array;
  readonly #values: Float64Array;
  readonly #kinks: Float64Array;

  constructor(timeline: Timeline) {
    this.#timeline = timeline;
    this.#states = new Uint8Array(timeline.frameCount);
    this.#values = new Float64Array(3 * timeline.frameCount);
    this.#kinks = new Float64Array(3 * timeline.frameCount);
  }

  at(frame: number): Vec3 {
    return vec3At(this.#values, 3 * this.#timeline.slot(frame));
  }

  set(frame: number, value: ReadonlyVec3): void {
    const slot = this.#timeline.slot(frame);
    this.#states[slot] = SET;
    this.#values.set(value, 3 * slot);
  }

  kinkAt(frame: number): Vec3 {
    return vec3At(this.#kinks, 3 * this.#timeline.slot(frame));
  }

  /** Asks for a corner at a frame, as a second difference, to cancel one in the motion. */
  kink(frame: number, value: ReadonlyVec3): void {
    this.#kinks.set(value, 3 * this.#timeline.slot(frame));
  }

  /** Blends `count` frames from `frame` on, in a direction, up to one that is set or `barred`. */
  open(frame: number, direction: number, count: number, barred?: Uint8Array): void {
    for (let i = 0; i < count && this.#timeline.has(frame + i * direction); i++) {
      const slot = this.#timeline.slot(frame + i * direction);
      if (this.#states[slot] === SET || barred?.[slot]) return;
      this.#states[slot] = BLENDED;
    }
  }

  /** Blends `count` frames on each side of spans that are set. */
  openAround(spans: readonly FrameSpan[], count: number, barred: Uint8Array): void {
    for (const { startFrame, endFrame } of spans) {
      this.open(startFrame - 1, -1, count, barred);
      this.open(endFrame + 1, 1, count, barred);
    }
  }

  /** Works out one axis of the blends. Two that meet become one. */
  blend(axis: number, boundsAt?: (slot: number) => Bounds): void {
    const timeline = this.#timeline;
    for (const run of timeline.runs((slot) => this.#states[slot] === BLENDED)) {
      const frames = framesOf({ startFrame: run.startFrame - 2, endFrame: run.endFrame + 2 });
      const slots = frames.map((frame) => timeline.slot(frame));
      const read = (series: Float64Array): Float64Array =>
        Float64Array.from(slots, (slot, i) =>
          timeline.has(frames[i]) && this.#states[slot] !== UNTOUCHED ? series[3 * slot + axis] : 0,
        );
      const values = read(this.#values);
      fillSmoothest(values, read(this.#kinks), boundsAt && slots.map(boundsAt));
      for (let i = 2; i < slots.length - 2; i++) this.#values[3 * slots[i] + axis] = values[i];
    }
  }

  blendAll(): void {
    for (const axis of [0, 1, 2]) this.blend(axis);
  }
}
