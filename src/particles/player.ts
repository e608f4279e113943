import { WORD } from "../effects/effects-kernel.ts";
import type { ReadonlyQuat, ReadonlyVec3 } from "../math/index.ts";
import { hashOf } from "../simulation/hash.ts";
import type { Frame, Part } from "../simulation/simulation.ts";
import type { Swarm } from "../simulation/swarm.ts";
import { hasClosedForm } from "./closed-form.ts";
import { Emitter, type Passage } from "./emitter.ts";
import { planSystem } from "./family.ts";
import { Generation } from "./generation.ts";
import { Nursery } from "./nursery.ts";
import type { Pool, PoolMark } from "./pool.ts";
import { Schedule } from "./schedule.ts";
import type { SystemSettings } from "./settings.ts";

/** Seconds past its longest life for which a particle is still looked at, for rounding. */
const GRACE = 1e-3;

/** A moment that a system can return to. */
export interface ParticleCheckpoint {
  readonly stepCount: number;
  /** @internal */
  readonly emitted: number;
  /** @internal */
  readonly passage: Passage;
  /** @internal */
  readonly source: unknown;
  /** A closed form needs none. @internal */
  readonly pools: readonly PoolMark[] | undefined;
}

export interface ParticleFrame extends Frame {
  /** The system's own particles, and then each kind of their children. */
  readonly swarms: readonly Swarm[];
}

/**
 * A system in motion. With a closed form, a step only counts: the pool keeps particles as they were
 * born, and a frame works out the rest. Otherwise the pool holds the state at the step's end.
 */
export class ParticlePlayer implements Part<ParticleCheckpoint> {
  readonly rate: number;
  stepCount = 0;
  readonly #settings: SystemSettings;
  readonly #seed: number;
  readonly #schedule: Schedule;
  readonly #emitter: Emitter;
  readonly #family: readonly Generation[];
  readonly #pool: Pool;
  readonly #nursery: Nursery;
  readonly #frame: ParticleFrame;
  /** By `emit`. The pool's other ids are the schedule's. */
  #emitted = 0;

  constructor(settings: SystemSettings, rate: number, gravity: ReadonlyVec3) {
    this.rate = rate;
    this.#settings = settings;
    this.#schedule = new Schedule(settings);
    this.#emitter = new Emitter(settings, rate);
    const plan = planSystem(settings, this.#schedule, rate, gravity);
    this.#seed = plan.seed;
    this.#family = new Generation(plan, settings.collider).family();
    this.#pool = this.#family[0].pool;
    this.#nursery = new Nursery(this.#pool, this.#emitter, settings.source);
    const swarms = this.#family.map(({ swarm }) => swarm);
    this.#frame = { objects: [], poses: new Float64Array(), swarms };
    if (hasClosedForm(settings, plan.gravity)) return;
    for (const { pool } of this.#family) pool.isStepped = true;
    for (let step = Math.min(Math.floor(settings.start * rate), 0); step <= 0; step++) {
      this.#stepTo(step, 1);
    }
  }

  get canJump(): boolean {
    return !this.#pool.isStepped;
  }

  jumpTo(step: number): void {
    this.stepCount = step;
  }

  /** @param stepsLeft With this one, in which the emitter is to reach where it was sent. */
  step(stepsLeft = 1): void {
    if (this.#pool.isStepped) this.#stepTo(this.stepCount + 1, stepsLeft);
    this.stepCount++;
  }

  frame(blend: number): ParticleFrame {
    const time = Math.max(0, this.stepCount - 1 + blend) / this.rate;
    if (this.#pool.isStepped) {
      const ahead = this.stepCount / this.rate - time;
      for (const { pool, swarm } of this.#family) {
        swarm.draw(pool.first, pool.next, time, ahead, 1 / this.rate);
      }
    } else {
      const [first, next] = this.#holdLiving(time);
      this.#family[0].swarm.draw(first, next, time, 0, 0);
    }
    return this.#frame;
  }

  moveEmitter(position: ReadonlyVec3, rotation: ReadonlyQuat | undefined, atOnce: boolean): void {
    const { passage } = this.#emitter;
    this.#emitter.send(position, rotation, atOnce);
    const sent = this.#emitter.passage;
    // Those already born are where the emitter was.
    this.#emitter.passage = passage;
    this.#leaveClosedForm();
    this.#emitter.passage = sent;
  }

  emit(count: number): void {
    this.#leaveClosedForm();
    const { passage } = this.#emitter;
    const { target, end } = passage;
    if (target) this.#emitter.passage = { from: target, to: target, end };
    try {
      this.#pool.append(count, (first, size, before) => {
        this.#nursery.times.fill(this.stepCount / this.rate, 0, size);
        this.#nursery.describe(first, size, ~this.#seed, this.#emitted + before);
      });
      this.#emitted += count;
    } finally {
      this.#emitter.passage = passage;
    }
  }

  hash(): string {
    const pools = this.#pool.isStepped
      ? this.#family.map(({ pool }) => pool.hash())
      : this.#pool.hash(...this.#holdLiving(this.stepCount / this.rate));
    const { to, target } = this.#emitter.passage;
    const places = [to, target].flatMap((at) => (at ? [...at.position, ...at.rotation] : []));
    return hashOf([this.stepCount, this.#emitted, places, pools]);
  }

  checkpoint(): ParticleCheckpoint {
    return {
      stepCount: this.stepCount,
      emitted: this.#emitted,
      passage: this.#emitter.passage,
      source: this.#settings.source?.checkpoint?.(),
      pools: this.#pool.isStepped ? this.#family.map(({ pool }) => pool.checkpoint()) : undefined,
    };
  }

  rewind({ stepCount, emitted, passage, source, pools }: ParticleCheckpoint): void {
    this.stepCount = stepCount;
    this.#emitted = emitted;
    this.#emitter.passage = passage;
    this.#settings.source?.rewind?.(source);
    pools?.forEach((mark, i) => this.#family[i].pool.rewind(mark));
    if (pools || !this.#pool.isStepped) return;
    this.#pool.isStepped = false;
    this.#pool.first = this.#pool.next = 0;
  }

  #stepTo(step: number, stepsLeft: number): void {
    const time = step / this.rate;
    this.#emitter.beginStep(time, stepsLeft);
    this.#settings.source?.beginStep?.((step - 1) / this.rate, time);
    for (const { pool } of this.#family) pool.retire();
    const born = this.#pool.next - this.#emitted;
    this.#pool.append(this.#schedule.countBy(time) - born, (first, count, before) =>
      this.#describe(first, count, born + before),
    );
    this.#family[0].step(time, 1 / this.rate);
  }

  /** For the ids from `first`, which are the schedule's births from `number` on. */
  #describe(first: number, count: number, number: number): void {
    const { times } = this.#nursery;
    for (let i = 0; i < count; i++) times[i] = this.#schedule.timeOf(number + i);
    this.#nursery.describe(first, count, this.#seed, number);
  }

  /** In closed form: makes those that may be alive at `time` and are not held, and gives their ids. */
  #holdLiving(time: number): [first: number, next: number] {
    const pool = this.#pool;
    const next = this.#schedule.countBy(time);
    const expired = this.#schedule.countBy(time - this.#settings.life[1] - GRACE);
    const first = Math.max(expired, next - pool.capacity);
    const bear = (from: number, count: number): void => {
      this.#describe(from, count, from);
      pool.bear(from, count);
    };
    // Only what is kept counts as held, in case the user's function throws part of the way.
    const overlaps = pool.first < next && pool.next > first;
    pool.first = overlaps ? Math.max(pool.first, first) : first;
    pool.next = overlaps ? Math.min(pool.next, next) : first;
    pool.inBatches(first, pool.first, bear);
    pool.inBatches(pool.next, next, bear);
    pool.first = first;
    pool.next = next;
    return [first, next];
  }

  /** What the user does by hand follows from no formula, so the system is stepped from here on. */
  #leaveClosedForm(): void {
    const pool = this.#pool;
    if (pool.isStepped) return;
    const [time, span] = [this.stepCount / this.rate, 1 / this.rate];
    const [first, next] = this.#holdLiving(time);
    pool.isStepped = true;
    pool.kernel.exports.startParticleTrails(pool.at * WORD, pool.slotOf(first), next - first);
    // In two moves, so that frames within the last step have its start.
    this.#family[0].step(time - span, Infinity);
    this.#family[0].step(time, span);
  }
}
