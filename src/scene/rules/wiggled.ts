import { createWiggle, type Wiggle, type WiggleSettings } from "../../noise/wiggle.ts";
import { InputError } from "../../schema/index.ts";
import { readPose, writePose } from "../../simulation/poses.ts";
import type { Channels, Frame, Part } from "../../simulation/simulation.ts";

/** A part whose objects each wiggle in their own way. Its own state knows nothing of that. */
export class WiggledPart implements Part {
  readonly #part: Part;
  readonly #settings: WiggleSettings;
  #objects: Frame["objects"] | undefined;
  #wiggles: Wiggle[] = [];
  #poses = new Float64Array();

  constructor(part: Part, settings: WiggleSettings) {
    this.#part = part;
    this.#settings = settings;
  }

  get rate(): number {
    return this.#part.rate;
  }

  get stepCount(): number {
    return this.#part.stepCount;
  }

  step(): void {
    this.#part.step();
  }

  frame(blend: number): Frame {
    const frame = this.#part.frame(blend);
    if (frame.meshes?.length || frame.swarms?.length) {
      throw new InputError(
        ["wiggle"],
        "only rigid objects wiggle, and this rule shows a mesh or a swarm.",
      );
    }
    if (frame.objects !== this.#objects) {
      this.#objects = frame.objects;
      this.#wiggles = frame.objects.map(({ name }) => createWiggle(this.#settings, name));
      this.#poses = new Float64Array(frame.poses.length);
    }
    const time = Math.max(0, this.stepCount - 1 + blend) / this.rate;
    this.#wiggles.forEach((wiggle, i) => {
      const pose = readPose(frame.poses, i);
      writePose(this.#poses, i, { ...pose, ...wiggle.at(time, pose) });
    });
    return { ...frame, poses: this.#poses };
  }

  channels(name: string, blend: number): Channels {
    return this.#part.channels?.(name, blend) ?? {};
  }

  hash(): string {
    return this.#part.hash();
  }

  checkpoint(): unknown {
    return this.#part.checkpoint();
  }

  rewind(mark: unknown): void {
    this.#part.rewind(mark);
  }
}
