import { quatAt } from "../clip/packed.ts";
import type { Wiggle } from "../noise/wiggle.ts";
import { readPose, writePose } from "../simulation/poses.ts";
import type { Frame } from "../simulation/simulation.ts";

/** Draws dynamic bodies off their places. The world knows nothing of it. */
export class WiggledBodies {
  readonly #wiggles: ReadonlyMap<string, Wiggle>;
  #objects: Frame["objects"] | undefined;
  #shown: { index: number; wiggle: Wiggle }[] = [];

  constructor(wiggles: ReadonlyMap<string, Wiggle>) {
    this.#wiggles = wiggles;
  }

  /** Changes the poses of a frame that has just been written. */
  draw({ objects, poses, inner }: Frame, time: number): void {
    if (this.#wiggles.size === 0) return;
    if (objects !== this.#objects) {
      this.#objects = objects;
      this.#shown = objects.flatMap(({ name }, index) => {
        const wiggle = this.#wiggles.get(name);
        return wiggle ? [{ index, wiggle }] : [];
      });
    }
    for (const { index, wiggle } of this.#shown) {
      const pose = readPose(poses, index);
      if (inner && objects[index].look.squash) {
        // It turns inside its dent, which keeps facing what it hit.
        const own = { position: pose.position, rotation: quatAt(inner, 4 * index) };
        const { position, rotation } = wiggle.at(time, own);
        writePose(poses, index, { ...pose, position });
        inner.set(rotation, 4 * index);
      } else writePose(poses, index, { ...pose, ...wiggle.at(time, pose) });
    }
  }
}
