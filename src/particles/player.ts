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
import type { Kind, SystemSettings } from "./settings.ts";

/** Seconds past its longest life for which a particle is still looked at, for rounding. */
const GRACE = 1e-3;

/** The most seconds from a birth to the death of its last descendant. */
function lineageOf({ life, onDeath, onImpact }: Kind): number {
  return life[1] + Math.max(0, ...[...onDeath, ...onImpact].map(lineageOf));
}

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

/** A frame that always has `swarms`. */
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
  /** In closed form, the pool lacks none that was born before its last and lives after this time. */
  #heldSince = Infinity;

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
    // Those born earlier still have left no trace by time 0.
    const earliest = settings.isTrial ? 0 : -lineageOf(settings);
    const first = Math.min(Math.floor(Math.max(settings.start, earliest) * rate), 0);
    this.#pool.restart(this.#schedule.countBy((first - 1) / rate));
    for (let step = first; step <= 0; step++) this.#stepTo(step);
  }

  get canJump(): boolean {
    return !this.#pool.isStepped;
  }

  jumpTo(step: number): void {
    this.stepCount = step;
  }

  step(): void {
    if (this.#pool.isStepped) this.#stepTo(this.stepCount + 1);
    this.stepCount++;
  }

  frame(blend: number): ParticleFrame {
    const time = Math.max(0, this.stepCount - 1 + blend) / this.rate;
    if (!this.#pool.isStepped) this.#holdLiving(time);
    const ahead = this.stepCount / this.rate - time;
    for (const { swarm } of this.#family) swarm.draw(time, ahead, 1 / this.rate);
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

  /** Takes the emitter to where it was sent between two times, counted in steps from the last. */
  travel(start: number, end: number): void {
    this.#emitter.travel((this.stepCount + start) / this.rate, (this.stepCount + end) / this.rate);
  }

  emit(count: number): void {
    this.#leaveClosedForm();
    const { passage } = this.#emitter;
    const { lastSent } = this.#emitter;
    if (lastSent !== passage.to)
      this.#emitter.passage = { from: lastSent, to: lastSent, end: passage.end };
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
    const time = this.stepCount / this.rate;
    if (!this.#pool.isStepped) this.#holdLiving(time);
    const pools = this.#family.map(({ pool }) => pool.hash(time));
    const { passage, lastSent } = this.#emitter;
    const places = [passage.to, lastSent].flatMap((at) => [...at.position, ...at.rotation]);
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
    this.#heldSince = Infinity;
  }

  #stepTo(step: number): void {
    const time = step / this.rate;
    this.#emitter.beginStep(time);
    this.#settings.source?.beginStep?.((step - 1) / this.rate, time);
    for (const { pool } of this.#family) pool.retire();
    this.#bear(this.#schedule.countBy(time) - (this.#pool.born - this.#emitted));
    this.#family[0].step(time, 1 / this.rate);
  }

  /** Makes the schedule's next births. */
  #bear(births: number): void {
    const { times } = this.#nursery;
    const born = this.#pool.born - this.#emitted;
    this.#pool.append(births, (first, count, before) => {
      for (let i = 0; i < count; i++) times[i] = this.#schedule.timeOf(born + before + i);
      this.#nursery.describe(first, count, this.#seed, born + before);
    });
  }

  /** In closed form: makes those that may be alive at `time` and are not held. */
  #holdLiving(time: number): void {
    const pool = this.#pool;
    // What it has of the last step is kept, since frames go to and fro within that.
    const since = Math.min(time, Math.max(this.#heldSince, time - 1 / this.rate));
    const next = this.#schedule.countBy(time);
    const expired = this.#schedule.countBy(since - this.#settings.life[1] - GRACE);
    const first = pool.sheds ? expired : Math.max(expired, next - pool.capacity);
    const isHeld = time >= this.#heldSince && first <= pool.born;
    // Nothing counts as held if the user's function throws part of the way.
    this.#heldSince = Infinity;
    if (!isHeld) pool.restart(first);
    const unborn = Math.max(pool.born - next, 0);
    pool.next -= unborn;
    pool.born -= unborn;
    pool.first = Math.max(pool.first, pool.next - (pool.born - first));
    pool.setTime(since - GRACE);
    while (pool.born < next) {
      const left = next - pool.born;
      this.#bear(Math.min(left, Math.max(pool.makeRoom(left), 1)));
    }
    this.#heldSince = first > expired ? time : since;
  }

  /** What the user does by hand follows from no formula, so the system is stepped from here on. */
  #leaveClosedForm(): void {
    const pool = this.#pool;
    if (pool.isStepped) return;
    const [time, span] = [this.stepCount / this.rate, 1 / this.rate];
    // Afresh, so that the state does not depend on which frames were drawn.
    this.#heldSince = Infinity;
    this.#holdLiving(time);
    const { first, next } = pool;
    pool.isStepped = true;
    pool.kernel.exports.startParticleTrails(pool.at * WORD, pool.slotOf(first), next - first);
    // In two moves, so that frames within the last step have its start.
    this.#family[0].step(time - span, Infinity);
    this.#family[0].step(time, span);
  }
}
