import { pointAt } from "../../geometry/points.ts";
import { clamp, quat, vec3, type ReadonlyQuat, type ReadonlyVec3 } from "../../math/index.ts";
import type { BirthBatch, ParticleSource } from "../hooks.ts";
import { type Patchwork, placeBirth } from "./patchwork.ts";

/** Triangles in their own axes, and where those are. */
export interface PlacedSurface {
  readonly patchwork: Patchwork;
  readonly position: ReadonlyVec3;
  readonly rotation: ReadonlyQuat;
  /** Of its origin, if known. It serves until time 0, when there is no earlier place to tell by. */
  readonly motion?: { readonly velocity: ReadonlyVec3; readonly spin: ReadonlyVec3 } | undefined;
}

export const unplaced = (patchwork: Patchwork): PlacedSurface => ({
  patchwork,
  position: vec3.ZERO,
  rotation: quat.IDENTITY,
});

/** A surface that is read at the end of each step. Births fall between one reading and the next. */
export class MovingSurface implements ParticleSource {
  readonly #read: (time: number) => PlacedSurface | undefined;
  #from: PlacedSurface | undefined;
  #to: PlacedSurface | undefined;
  #start = 0;
  #end = NaN;

  /**
   * @param read Gives nothing while the surface is gone, and then it stays where it last was.
   * @param first Where it is at time 0, if `read` knows only the present.
   */
  constructor(read: (time: number) => PlacedSurface | undefined, first?: PlacedSurface) {
    this.#read = read;
    this.#to = first;
  }

  beginStep(start: number, end: number): void {
    const from = this.#to ?? this.#read(start);
    this.#to = this.#read(end) ?? from;
    [this.#from, this.#start, this.#end] = [from, start, end];
  }

  sample(batch: BirthBatch): void {
    const [before, after] = [this.#from ?? this.#to!, this.#to!];
    const pace = this.#end > this.#start ? 1 / (this.#end - this.#start) : 0;
    const to = after.patchwork;
    // Where the triangles have changed, no vertex has a past.
    const from = before.patchwork.indices === to.indices ? before.patchwork : to;
    const passage = { from, to, pace };
    const move = vec3.subtract(after.position, before.position);
    const turn = quat.multiply(after.rotation, quat.conjugate(before.rotation));
    const { velocity, spin } = (this.#end <= 0 && after.motion) || {
      velocity: vec3.scale(move, pace),
      spin: vec3.scale(quat.toRotationVector(turn), pace),
    };
    const isPlaced = [before, after].some(
      ({ position, rotation }) => position !== vec3.ZERO || rotation !== quat.IDENTITY,
    );
    const turns = vec3.length(spin) > 0;
    for (let i = 0; i < batch.count; i++) {
      const blend = clamp((batch.times[i] - this.#start) * pace, 0, 1);
      placeBirth(passage, blend, batch, i);
      if (!isPlaced) continue;
      const rotation = turns ? quat.slerp(before.rotation, after.rotation, blend) : after.rotation;
      const arm = quat.rotate(rotation, pointAt(batch.positions, i));
      const own = quat.rotate(rotation, pointAt(batch.velocities, i));
      const carried = vec3.add(vec3.cross(spin, arm), velocity);
      batch.positions.set(vec3.add(vec3.addScaled(before.position, move, blend), arm), 3 * i);
      batch.velocities.set(vec3.add(own, carried), 3 * i);
      batch.normals.set(quat.rotate(rotation, pointAt(batch.normals, i)), 3 * i);
    }
  }

  checkpoint(): PlacedSurface | undefined {
    return this.#to;
  }

  rewind(mark: unknown): void {
    this.#from = this.#to = mark as PlacedSurface | undefined;
  }
}

/** Triangles that never move. */
export function stillSurface(patchwork: Patchwork): ParticleSource {
  const passage = { from: patchwork, to: patchwork, pace: 0 };
  return {
    sample(batch) {
      for (let i = 0; i < batch.count; i++) placeBirth(passage, 0, batch, i);
    },
  };
}
