import * as z from "zod/mini";
import {
  checkNumber,
  ELAPSED,
  gravity,
  InputError,
  LIMITS,
  numberIn,
  parse,
  position,
  rotation,
  type Numbers,
} from "../schema/index.ts";
import { FixedStepClock } from "../simulation/clock.ts";
import { Scrubber } from "../simulation/scrubber.ts";
import type { Simulation } from "../simulation/simulation.ts";
import { parseParticles, type ParticleDefinition } from "./definition.ts";
import { particleCount } from "./format.ts";
import { ROOM_TO_EMIT } from "./limits.ts";
import { ParticlePlayer, type ParticleCheckpoint, type ParticleFrame } from "./player.ts";

/** What a `ParticleSystem` takes from its surroundings. */
export interface ParticleSystemOptions {
  /** Fixed steps a second. Default 60. */
  rate?: number;
  /** For each kind of particle that gives none of its own. Default [0, -9.81, 0]. */
  gravity?: Numbers;
}

const optionsFormat = z.strictObject({
  rate: z._default(numberIn(LIMITS.rate), 60),
  gravity: z._default(gravity, [0, -9.81, 0]),
});

/**
 * Particles from one emitter, and all that they give birth to.
 *
 * @example
 * const fountain = new ParticleSystem({ birthRate: 2000, speed: [5, 6], spread: 0.2, planes: [{}] });
 * fountain.seek(3600);
 * const { count, positions } = fountain.frame().swarms[0];
 */
export class ParticleSystem implements Simulation<ParticleCheckpoint> {
  readonly #player: ParticlePlayer;
  readonly #clock: FixedStepClock;
  readonly #marks = new WeakSet<ParticleCheckpoint>();
  /** A change by hand cannot be replayed, so it ends this one, and the next `seek` starts another. */
  #scrubber: Scrubber<ParticleCheckpoint> | undefined;
  #isChanged = false;
  #blend = 1;

  constructor(definition: ParticleDefinition = {}, options: ParticleSystemOptions = {}) {
    const { rate, gravity } = parse(optionsFormat, options);
    this.#player = new ParticlePlayer(
      { ...parseParticles(definition), leastCapacity: ROOM_TO_EMIT },
      rate,
      gravity,
    );
    this.#clock = new FixedStepClock(rate);
    this.#scrubber = new Scrubber(this.#player);
  }

  get rate(): number {
    return this.#player.rate;
  }

  get stepCount(): number {
    return this.#player.stepCount;
  }

  /** How far `time` is from the previous step to the latest. */
  get blend(): number {
    return this.#blend;
  }

  /** The moment that `frame()` shows, in seconds. */
  get time(): number {
    return Math.max(0, this.stepCount - 1 + this.#blend) / this.rate;
  }

  /** Whether the motion has a closed form, so that `seek` reaches any time at once. */
  get canJump(): boolean {
    return this.#player.canJump;
  }

  /** @internal */
  jumpTo(step: number): void {
    this.#player.jumpTo(step);
    this.#blend = 1;
  }

  step(): void {
    this.#player.step();
    this.#blend = 1;
  }

  /** Takes as many fixed steps as are due, for at most a quarter of a second, and gives their number. */
  advance(seconds: number): number {
    const { blend } = this.#clock;
    const due = this.#clock.advance(checkNumber(seconds, ELAPSED, "seconds"));
    this.#player.travel(blend, due + this.#clock.blend);
    for (let i = 0; i < due; i++) this.#player.step();
    this.#blend = this.#clock.blend;
    return due;
  }

  /** Goes to a time, either way: at once if it `canJump`, and otherwise by replaying from checkpoints. */
  seek(seconds: number): void {
    this.#scrubber ??= new Scrubber(this.#player);
    this.#scrubber.seek(seconds);
    this.#blend = this.#scrubber.blend;
  }

  /** The particles at `time`, or `blend` of the way through the last step. */
  frame(blend = this.#blend): ParticleFrame {
    return this.#player.frame(checkNumber(blend, LIMITS.fraction, "blend"));
  }

  /** Takes the emitter evenly to a pose in the next `step` or `advance`, giving birth on the way. */
  moveTo(position: Numbers, rotation?: Numbers): void {
    this.#move(position, rotation, false);
  }

  /** Puts the emitter at a pose at once, with no trail. */
  placeAt(position: Numbers, rotation?: Numbers): void {
    this.#move(position, rotation, true);
  }

  /** Gives birth to `count` now, where the emitter was last sent. */
  emit(count: number): void {
    this.#player.emit(parse(particleCount, count, ["count"]));
    this.#noteChange();
  }

  /** Equal exactly when the simulated state is equal. */
  hash(): string {
    return this.#player.hash();
  }

  checkpoint(): ParticleCheckpoint {
    const mark = this.#player.checkpoint();
    this.#marks.add(mark);
    return mark;
  }

  rewind(mark: ParticleCheckpoint): void {
    if (!this.#marks.has(mark)) {
      throw new InputError(["mark"], "is not a checkpoint of this particle system.");
    }
    this.#player.rewind(mark);
    this.#blend = 1;
    if (this.#isChanged) this.#scrubber = undefined;
  }

  #move(to: Numbers, turn: Numbers | undefined, atOnce: boolean): void {
    const place = parse(position, to, ["position"]);
    this.#player.moveEmitter(place, parse(z.optional(rotation), turn, ["rotation"]), atOnce);
    this.#noteChange();
  }

  #noteChange(): void {
    this.#scrubber = undefined;
    this.#isChanged = true;
  }
}
