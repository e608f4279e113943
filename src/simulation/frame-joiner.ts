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
      this.#joined = { objects, poses: new Float64Array(objects.length * POSE_SIZE) };
    }
    let start = 0;
    for (const { objects, poses } of frames) {
      this.#joined.poses.set(poses, start * POSE_SIZE);
      start += objects.length;
    }
    return this.#joined;
  }
}
