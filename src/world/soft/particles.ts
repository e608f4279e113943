import { type ReadonlyVec3, vec3, type Vec3 } from "../../math/index.ts";
import { MAX_SPEED, PointLayout, SoftBodyLayout, StateLayout } from "../generated/layout.ts";
import type { Kernel, ListLayout } from "../kernel.ts";
import type { SoftModel } from "./model.ts";
import type { SoftStore } from "./store.ts";

const STRIDE = PointLayout.words;
/** In m/s². It brings a particle to the highest speed within any step, and keeps squares finite. */
const MAX_ACCELERATION = 1e7;

function vectorAt(points: Float32Array, particle: number): Vec3 {
  const at = particle * STRIDE;
  return [points[at], points[at + 1], points[at + 2]];
}

function setVector(points: Float32Array, particle: number, vector: ReadonlyVec3): void {
  for (let axis = 0; axis < 3; axis++) points[particle * STRIDE + axis] = vector[axis];
}

/** The indices of some distances, the least first. */
export const rising = (distances: Float64Array): number[] =>
  [...distances.keys()].sort((a, b) => distances[a] - distances[b]);

/** One soft body's particles in the kernel. It is good until the world next changes. */
export class Particles {
  readonly masses: Float32Array;
  /** In the world. The kernel measures positions from here. */
  readonly origin: Vec3;
  readonly #list: (list: ListLayout) => Float32Array;

  constructor(kernel: Kernel, store: SoftStore, index: number, model: SoftModel) {
    this.masses = model.masses;
    this.origin = kernel.readVec3(store.record(index) + SoftBodyLayout.origin);
    this.#list = (list) => store.points(index, list);
  }

  /** One of the state's lists, with three numbers a particle, each plus `shift`. */
  read(list: ListLayout, shift: ReadonlyVec3 = vec3.ZERO): Float32Array {
    const points = this.#list(list);
    const flat = new Float32Array(3 * this.masses.length);
    for (let from = 0, to = 0; to < flat.length; from += STRIDE) {
      for (let axis = 0; axis < 3; axis++) flat[to++] = points[from + axis] + shift[axis];
    }
    return flat;
  }

  write(list: ListLayout, vectorOf: (particle: number, before: Vec3) => ReadonlyVec3): void {
    const points = this.#list(list);
    for (let i = 0; i < this.masses.length; i++)
      setVector(points, i, vectorOf(i, vectorAt(points, i)));
  }

  /** In the world. */
  positionOf(particle: number): Vec3 {
    return vec3.add(this.origin, vectorAt(this.#list(StateLayout.softPoints), particle));
  }

  /** Weighted by mass. */
  mean(list: ListLayout): Vec3 {
    const points = this.#list(list);
    let [sum, mass]: [Vec3, number] = [[0, 0, 0], 0];
    for (let i = 0; i < this.masses.length; i++) {
      sum = vec3.addScaled(sum, vectorAt(points, i), this.masses[i]);
      mass += this.masses[i];
    }
    return vec3.scale(sum, 1 / mass);
  }

  /** Writes their places in the world, `blend` of the way through the last step. True if any changed. */
  blendInto(flat: Float32Array, blend: number): boolean {
    const [now, before] = [StateLayout.softPoints, StateLayout.softPrevious].map(this.#list);
    const { origin } = this;
    const lag = 1 - blend;
    let hasChanged = false;
    for (let from = 0, to = 0; to < flat.length; from += STRIDE) {
      for (let axis = 0; axis < 3; axis++, to++) {
        const part = now[from + axis];
        const value = Math.fround(origin[axis] + (part + lag * (before[from + axis] - part)));
        hasChanged ||= flat[to] !== value;
        flat[to] = value;
      }
    }
    return hasChanged;
  }

  /** From each to a point in the world. */
  distancesTo(point: ReadonlyVec3): Float64Array {
    const points = this.#list(StateLayout.softPoints);
    const local = vec3.subtract(point, this.origin);
    return Float64Array.from(this.masses, (_, i) => vec3.distance(vectorAt(points, i), local));
  }

  setVelocities(velocityOf: (particle: number, before: Vec3) => ReadonlyVec3): void {
    this.write(StateLayout.softVelocities, (particle, before) =>
      vec3.clampLength(velocityOf(particle, before), MAX_SPEED),
    );
  }

  /** Sets each one's acceleration, gravity aside, for the next step. */
  accelerate(
    accelerationOf: (position: Vec3, velocity: Vec3, before: Vec3, particle: number) => Vec3,
  ): void {
    const points = this.#list(StateLayout.softPoints);
    const velocities = this.#list(StateLayout.softVelocities);
    this.write(StateLayout.softAccelerations, (i, before) => {
      const position = vec3.add(this.origin, vectorAt(points, i));
      const acceleration = accelerationOf(position, vectorAt(velocities, i), before, i);
      return vec3.clampLength(acceleration, MAX_ACCELERATION);
    });
  }
}
