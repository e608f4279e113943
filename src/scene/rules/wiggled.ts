import { createWiggle, type Wiggle, type WiggleSettings } from "../../noise/wiggle.ts";
import { type DeformingMesh, NO_MESHES } from "../../simulation/mesh.ts";
import { readPose, writePose } from "../../simulation/poses.ts";
import type { Channels, Frame, Part } from "../../simulation/simulation.ts";
import { WiggledMesh } from "./wiggled-mesh.ts";

/** A part whose objects and meshes each wiggle in their own way. Its own state knows nothing of that. */
export class WiggledPart implements Part {
  readonly #part: Part;
  readonly #settings: WiggleSettings;
  #objects: Frame["objects"] | undefined;
  #wiggles: Wiggle[] = [];
  #poses = new Float64Array();
  #steadyMeshes = NO_MESHES;
  #copies: WiggledMesh[] = [];
  #meshes: readonly DeformingMesh[] | undefined;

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

  get canJump(): boolean {
    return this.#part.canJump ?? false;
  }

  jumpTo(step: number): void {
    this.#part.jumpTo?.(step);
  }

  step(): void {
    this.#part.step();
  }

  frame(blend: number): Frame {
    const frame = this.#part.frame(blend);
    if (frame.objects !== this.#objects) {
      this.#objects = frame.objects;
      this.#wiggles = frame.objects.map(({ name }) => createWiggle(this.#settings, name));
      this.#poses = new Float64Array(frame.poses.length);
    }
    const { meshes = NO_MESHES } = frame;
    if (meshes !== this.#steadyMeshes) {
      this.#steadyMeshes = meshes;
      this.#copies = meshes.map(
        (mesh) => new WiggledMesh(mesh, createWiggle(this.#settings, mesh.description.name)),
      );
      this.#meshes = this.#copies.map(({ mesh }) => mesh);
    }
    const time = Math.max(0, this.stepCount - 1 + blend) / this.rate;
    this.#wiggles.forEach((wiggle, i) => {
      const pose = readPose(frame.poses, i);
      writePose(this.#poses, i, { ...pose, ...wiggle.at(time, pose) });
    });
    for (const copy of this.#copies) copy.update(time);
    return { ...frame, poses: this.#poses, meshes: this.#meshes };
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
