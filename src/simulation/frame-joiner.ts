import { unturned } from "./poses.ts";
import { POSE_SIZE, type Frame } from "./simulation.ts";

/** Shows the frames of several simulations as one, in their order. It allocates only for new objects. */
export class FrameJoiner {
  #sources: readonly Frame["objects"][] = [];
  #meshSources: readonly Frame["meshes"][] = [];
  #swarmSources: readonly Frame["swarms"][] = [];
  #joined: Frame = { objects: [], poses: new Float64Array() };

  join(frames: readonly Frame[]): Frame {
    if (frames.length === 1) return frames[0];
    if (!this.#isCurrent(frames)) this.#gather(frames);
    for (let i = 0, start = 0; i < frames.length; i++) {
      const { objects, poses, inner } = frames[i];
      this.#joined.poses.set(poses, start * POSE_SIZE);
      if (inner) this.#joined.inner!.set(inner, 4 * start);
      start += objects.length;
    }
    return this.#joined;
  }

  #isCurrent(frames: readonly Frame[]): boolean {
    for (let i = 0; i < frames.length; i++) {
      if (frames[i].objects !== this.#sources[i]) return false;
      if (frames[i].meshes !== this.#meshSources[i]) return false;
      if (frames[i].swarms !== this.#swarmSources[i]) return false;
    }
    return true;
  }

  #gather(frames: readonly Frame[]): void {
    const objects = frames.every((frame, i) => frame.objects === this.#sources[i])
      ? this.#joined.objects
      : frames.flatMap((frame) => frame.objects);
    const meshes = frames.every((frame, i) => frame.meshes === this.#meshSources[i])
      ? this.#joined.meshes
      : frames.flatMap((frame) => frame.meshes ?? []);
    this.#sources = frames.map((frame) => frame.objects);
    this.#meshSources = frames.map((frame) => frame.meshes);
    this.#swarmSources = frames.map((frame) => frame.swarms);
    const swarms = this.#swarmSources.some(Boolean)
      ? frames.flatMap((frame) => frame.swarms ?? [])
      : undefined;
    const inner = frames.some((frame) => frame.inner) ? unturned(objects.length) : undefined;
    this.#joined = {
      objects,
      poses: new Float64Array(objects.length * POSE_SIZE),
      inner,
      meshes,
      swarms,
    };
  }
}
