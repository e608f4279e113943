import { Die, PARTICLE_BATCH, ParticleBirthLayout as Birth } from "../effects/generated/layout.ts";
import { quat, vec3 } from "../math/index.ts";
import { keyOf, roll } from "./dice.ts";
import type { Emitter } from "./emitter.ts";
import type { BirthBatch, ParticleSource } from "./hooks.ts";
import { readVector, writeLane } from "../effects/lanes.ts";
import type { Pool } from "./pool.ts";

/** Describes the births of a system's own particles, at its emitter or on its source. */
export class Nursery {
  /** The caller fills this for the batch. */
  readonly times = new Float64Array(PARTICLE_BATCH);
  readonly #pool: Pool;
  readonly #emitter: Emitter;
  readonly #source: ParticleSource | undefined;
  #batch: (BirthBatch & { count: number }) | undefined;

  constructor(pool: Pool, emitter: Emitter, source: ParticleSource | undefined) {
    this.#pool = pool;
    this.#emitter = emitter;
    this.#source = source;
  }

  /** For the places from `first`, which are the births from `number` on that come of `seed`. */
  describe(first: number, count: number, seed: number, number: number): void {
    if (this.#source) return this.#describeOnSource(this.#source, first, count, seed, number);
    const [pool, emitter, times] = [this.#pool, this.#emitter, this.times];
    const still = emitter.isStill ? emitter.passage.to : undefined;
    for (let i = 0; i < count; i++) {
      const velocity = still ? vec3.ZERO : emitter.velocityAt(times[i], vec3.ZERO);
      const place = still ?? emitter.at(times[i]);
      pool.describeBirth(first, i, times[i], keyOf(seed, number + i), place, velocity);
    }
  }

  #describeOnSource(
    source: ParticleSource,
    first: number,
    count: number,
    seed: number,
    number: number,
  ): void {
    const [pool, emitter, times] = [this.#pool, this.#emitter, this.times];
    const floats = (width: number): Float32Array => new Float32Array(width * PARTICLE_BATCH);
    const batch = (this.#batch ??= {
      count,
      times,
      randoms: floats(4),
      positions: floats(3),
      normals: floats(3),
      velocities: floats(3),
    });
    batch.count = count;
    batch.velocities.fill(0, 0, 3 * count);
    for (let i = 0; i < count; i++) {
      const key = keyOf(seed, number + i);
      for (let die = 0; die < 4; die++) batch.randoms[4 * i + die] = roll(key, Die.Place0 + die);
    }
    source.sample(batch);
    for (let i = 0; i < count; i++) {
      const local = readVector(batch.positions, 3 * i);
      const { position, rotation } = emitter.at(times[i]);
      const place = { position: vec3.add(position, quat.rotate(rotation, local)), rotation };
      const own = quat.rotate(rotation, readVector(batch.velocities, 3 * i));
      const velocity = vec3.add(own, emitter.velocityAt(times[i], local));
      const at = pool.describeBirth(first, i, times[i], keyOf(seed, number + i), place, velocity);
      writeLane(pool.kernel.floats, at + Birth.normal, readVector(batch.normals, 3 * i));
    }
  }
}
