import { WORD } from "../effects/effects-kernel.ts";
import type { Swarm, SwarmDescription } from "../simulation/swarm.ts";
import { addPath } from "./path.ts";
import type { Pool } from "./pool.ts";

/** A pool as it is drawn. The kernel writes these arrays, so nothing is copied. */
export class PoolSwarm implements Swarm {
  readonly description: SwarmDescription;
  readonly expectedCount: (seconds: number) => number;
  count = 0;
  ids!: Uint32Array;
  positions!: Float32Array;
  velocities!: Float32Array;
  sizes!: Float32Array;
  colors!: Uint8Array;
  ages!: Float32Array;
  spins: Float32Array | undefined;
  readonly #pool: Pool;

  constructor(pool: Pool, name: string, expectedCount: (seconds: number) => number) {
    const { capacity, kind } = pool;
    this.description = { name, drawing: kind.draw, capacity };
    this.expectedCount = expectedCount;
    this.#pool = pool;
    // The kernel writes four at a time.
    const room = capacity + 4;
    for (const array of ["positions", "velocities"] as const) pool.attach(array, 3 * room);
    for (const array of ["ids", "sizes", "colors", "ages"] as const) pool.attach(array, room);
    if (kind.spinOverLife || [...kind.spin, ...kind.spinSpeed].some(Boolean)) {
      pool.attach("spins", room);
    }
    if (kind.path) for (const array of ["keys", "lives"] as const) pool.attach(array, room);
    this.#makeViews();
  }

  /** A stepped pool is `ahead` of `time` by part of `span`. */
  draw(time: number, ahead: number, span: number): void {
    const pool = this.#pool;
    const { exports, floats, ints } = pool.kernel;
    if (this.ids.buffer !== floats.buffer) this.#makeViews();
    pool.setTime(time);
    const slot = pool.slotOf(pool.first);
    this.count = exports.drawParticles(pool.at * WORD, slot, pool.next - pool.first, ahead, span);
    const { path } = pool.kind;
    if (!path) return;
    const [keys, lives] = [pool.arrayAt("keys"), pool.arrayAt("lives")];
    for (let i = 0; i < this.count; i++) {
      const life = floats[lives + i];
      const age = this.ages[i] * life;
      addPath(path, ints[keys + i], age, life, this.positions, this.velocities, 3 * i);
    }
  }

  #makeViews(): void {
    const pool = this.#pool;
    const { buffer } = pool.kernel.floats;
    const { capacity } = pool;
    const floats = (array: Parameters<Pool["arrayAt"]>[0], width = 1): Float32Array =>
      new Float32Array(buffer, pool.arrayAt(array) * WORD, width * capacity);
    this.ids = new Uint32Array(buffer, pool.arrayAt("ids") * WORD, capacity);
    this.colors = new Uint8Array(buffer, pool.arrayAt("colors") * WORD, 4 * capacity);
    this.positions = floats("positions", 3);
    this.velocities = floats("velocities", 3);
    this.sizes = floats("sizes");
    this.ages = floats("ages");
    this.spins = pool.arrayAt("spins") ? floats("spins") : undefined;
  }
}
