import { EffectsKernel, WORD } from "../effects/effects-kernel.ts";
import {
  BoidsLayout,
  FLOCK_SURFACES,
  FlockLayout,
  NearSurfaceLayout,
  PathLegLayout,
  SensesLayout,
} from "../effects/generated/layout.ts";
import { laneOf } from "../effects/lanes.ts";
import { MAX_PATH_POINTS } from "./steering-format.ts";

const LANES = 4;

/** A flock's records in a kernel of its own. All is allocated at once, so views of it last. */
export class FlockMemory {
  readonly exports: EffectsKernel["exports"];
  /** The kernel's `Flock`: its address, and its fields. */
  readonly address: number;
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  /** The count, made up to whole blocks of four. */
  readonly room: number;
  readonly boids: Float32Array;
  readonly previous: Float32Array;
  readonly surfaces: Float32Array;
  readonly legs: Float32Array;
  readonly positions: Float32Array;
  readonly velocities: Float32Array;
  readonly rotations: Float32Array;

  constructor(count: number) {
    const kernel = new EffectsKernel();
    const record = kernel.allocate(FlockLayout.words);
    const blocks = Math.ceil(count / LANES);
    const room = blocks * LANES;
    // With few boids to a bucket, distant cells seldom share one.
    let bucketCount = 1024;
    while (bucketCount < 4 * count) bucketCount *= 2;

    /** Kernel loops may run up to four items past the end. */
    function allocate(field: number, words: number): [start: number, end: number] {
      const start = kernel.allocate(words + LANES);
      kernel.ints[record + field] = start * WORD;
      return [start, start + words];
    }

    const boids = allocate(FlockLayout.boids, blocks * BoidsLayout.words);
    const previous = allocate(FlockLayout.previous, blocks * BoidsLayout.words);
    const surfaces = allocate(
      FlockLayout.surfaces,
      blocks * FLOCK_SURFACES * NearSurfaceLayout.words,
    );
    const legs = allocate(FlockLayout.legs, MAX_PATH_POINTS * PathLegLayout.words);
    const positions = allocate(FlockLayout.positions, 3 * room);
    const velocities = allocate(FlockLayout.velocities, 3 * room);
    const rotations = allocate(FlockLayout.rotations, 4 * room);
    allocate(FlockLayout.senses, blocks * SensesLayout.words);
    allocate(FlockLayout.starts, bucketCount + 1);
    allocate(FlockLayout.buckets, room);
    for (const rows of [FlockLayout.sorted, FlockLayout.nearby]) {
      for (const row of ["x", "y", "z", "vx", "vy", "vz", "id"] as const) allocate(rows[row], room);
    }

    const { floats, ints } = kernel;
    this.exports = kernel.exports;
    this.address = record * WORD;
    this.floats = floats.subarray(record, record + FlockLayout.words);
    this.ints = ints.subarray(record, record + FlockLayout.words);
    this.room = room;
    this.boids = floats.subarray(...boids);
    this.previous = floats.subarray(...previous);
    this.surfaces = floats.subarray(...surfaces);
    this.legs = floats.subarray(...legs);
    this.positions = floats.subarray(...positions).subarray(0, 3 * count);
    this.velocities = floats.subarray(...velocities).subarray(0, 3 * count);
    this.rotations = floats.subarray(...rotations).subarray(0, 4 * count);
    this.ints[FlockLayout.count] = count;
    this.ints[FlockLayout.bucketCount] = bucketCount;
  }
}

/** The word at which a boid's lane starts, in a list with `size` words for each four boids. */
export const boidLane = (id: number, size: number = BoidsLayout.words): number =>
  laneOf(0, size, id);
