import { unturned } from "./poses.ts";
import { POSE_SIZE, type Frame } from "./simulation.ts";

/** Shows the frames of several simulations as one, in their order. */
export class FrameJoiner {
  #sources: readonly Frame["objects"][] = [];
  #joined: Frame = { objects: [], poses: new Float64Array() };

  join(frames: readonly Frame[]): Frame {
    if (frames.length === 1) return frames[0];
    if (frames.some(({ objects }, i) => objects !== this.#sources[i])) {
      this.#sources = frames.map(({ objects }) => objects);
      const objects = this.#sources.flat();
      const inner = frames.some((frame) => frame.inner) ? unturned(objects.length) : undefined;
      this.#joined = { objects, poses: new Float64Array(objects.length * POSE_SIZE), inner };
    }
    let start = 0;
    for (const { objects, poses, inner } of frames) {
      this.#joined.poses.set(poses, start * POSE_SIZE);
      if (inner) this.#joined.inner!.set(inner, 4 * start);
      start += objects.length;
    }
    return this.#joined;
  }
}
