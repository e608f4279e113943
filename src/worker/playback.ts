import { type Frame, POSE_SIZE } from "../simulation/simulation.ts";
import { blendMeshes } from "./mesh-samples.ts";
import type { Sample } from "./samples.ts";
import { SwarmBlender } from "./swarm-samples.ts";

/** Writes the rotation `share` of the way between two that are a frame apart. */
function blendRotation(
  out: Float64Array,
  a: Float64Array,
  b: Float64Array,
  at: number,
  share: number,
): void {
  let agreement = 0;
  let squared = 0;
  for (let k = at; k < at + 4; k++) agreement += a[k] * b[k];
  const weight = agreement < 0 ? -share : share;
  for (let k = at; k < at + 4; k++) {
    out[k] = a[k] * (1 - share) + b[k] * weight;
    squared += out[k] * out[k];
  }
  const scale = 1 / Math.sqrt(squared);
  for (let k = at; k < at + 4; k++) out[k] *= scale;
}

/** The frames that have come from a worker, and the moment between them that the page shows. */
export class Playback {
  time = 0;
  /** In order of time. The first is not after `time`. */
  readonly #samples: Sample[] = [];
  readonly #spares: ArrayBuffer[] = [];
  readonly #swarms = new SwarmBlender();
  #frame: Frame = { objects: [], poses: new Float64Array() };
  #isStale = false;

  /** The time of the latest frame. */
  get end(): number {
    return this.#samples.at(-1)?.time ?? 0;
  }

  /** A buffer that is no longer needed, for the worker to fill again. */
  takeSpare(): ArrayBuffer | undefined {
    return this.#spares.pop();
  }

  /** Adds a frame to come, or replaces the latest with one of the same time. */
  add(sample: Sample): void {
    if (sample.time <= this.end) this.#recycle(this.#samples.pop());
    this.#samples.push(sample);
    this.#isStale = true;
  }

  jumpTo(sample: Sample): void {
    while (this.#samples.length > 0) this.#recycle(this.#samples.pop());
    this.add(sample);
    this.time = sample.time;
  }

  /** Moves on, but never past what has come. */
  advance(seconds: number): void {
    const time = Math.min(this.time + seconds, this.end);
    this.#isStale ||= time !== this.time;
    this.time = time;
    while (this.#samples[1]?.time <= time) this.#recycle(this.#samples.shift());
  }

  frame(): Frame {
    if (this.#isStale) this.#blend(this.#samples[0], this.#samples.at(1));
    this.#isStale = false;
    return this.#frame;
  }

  #recycle(sample: Sample | undefined): void {
    if (sample && this.#spares.length < 2) this.#spares.push(sample.buffer);
  }

  #blend(from: Sample, to: Sample | undefined): void {
    const { objects } = from;
    if (this.#frame.objects !== objects || !this.#frame.inner !== !from.inner) {
      this.#frame = { objects, poses: from.poses.slice(), inner: from.inner?.slice() };
    }
    if (this.#frame.meshes !== from.meshes) this.#frame = { ...this.#frame, meshes: from.meshes };
    const passed = to ? (this.time - from.time) / (to.time - from.time) : 0;
    blendMeshes(from, to, passed);
    const swarms = this.#swarms.blend(from.swarms, to?.swarms, passed, this.time - from.time);
    if (this.#frame.swarms !== swarms) this.#frame = { ...this.#frame, swarms };
    const { poses, inner } = this.#frame;
    const share = to?.objects === objects ? passed : 0;
    const nearer = to && share > 0.5 ? to : from;
    poses.set(nearer.poses);
    if (nearer.inner) inner?.set(nearer.inner);
    if (!to || share === 0) return;
    const a = from.poses;
    const b = to.poses;
    for (let i = 0, at = 0; i < objects.length; i++, at += POSE_SIZE) {
      for (let k = at; k < at + 3; k++) poses[k] = a[k] + (b[k] - a[k]) * share;
      // The axes of a dent jump when it starts, so what lies between two frames is no real pose.
      if (inner && objects[i].look.squash) continue;
      blendRotation(poses, a, b, at + 3, share);
      for (let k = at + 7; k < at + 10; k++) poses[k] = a[k] + (b[k] - a[k]) * share;
    }
  }
}
