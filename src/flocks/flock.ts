import * as z from "zod/mini";
import { FlockLayout } from "../effects/generated/layout.ts";
import { vec3, type ReadonlyVec3 } from "../math/index.ts";
import { field, Refusal } from "../schema/field.ts";
import * as schema from "../schema/index.ts";
import { checkNumber, InputError, LIMITS, parse, quote, type Numbers } from "../schema/index.ts";
import { mustBe } from "../schema/wording.ts";
import { FixedStepClock } from "../simulation/clock.ts";
import { hashOf } from "../simulation/hash.ts";
import type { Frame, Part } from "../simulation/simulation.ts";
import type { Swarm } from "../simulation/swarm.ts";
import type { World } from "../world/world.ts";
import { DEFAULT_COUNT, flockFormat, type FlockDefinition } from "./format.ts";
import { Lookout } from "./lookout.ts";
import { FlockMemory } from "./memory.ts";
import { forgetLegs, placeBoids } from "./start.ts";
import { checkSteering, steeringFormat, steeringKeys } from "./steering-format.ts";
import type { FlockChanges, Steering } from "./steering-format.ts";
import { swarmOf } from "./swarm-of.ts";
import { writeSteering } from "./write-steering.ts";

/** A longer step is split, so that a flock behaves alike at any rate. */
const LEAST_RATE = 50;
/** A wandering boid changes its mind this often in a second. */
const WHIM_RATE = 1;
const EARTH: ReadonlyVec3 = [0, -9.81, 0];

/** What a `Flock` takes from its surroundings. */
export interface FlockOptions {
  /** Whose bodies it avoids, and may seek or flee by name. Step the flock after the world. */
  world?: World | undefined;
  /** Fixed steps per second. Default: the world's, or 60. */
  rate?: number | undefined;
  /** Says which way is up, and how far they bank. Default: the world's, or the Earth's. */
  gravity?: Numbers | undefined;
  /** Where a named target is now, if anywhere. Default: where the world's body of that name is. */
  locate?: ((name: string) => Numbers | undefined) | undefined;
}

const check = <Value>(wanted: string, holds: (value: Partial<World>) => boolean) =>
  z.optional(
    field<Value, Value>({}, (value) =>
      value && holds(value) ? (value as Value) : new Refusal(mustBe(wanted, value)),
    ),
  );

const optionsFormat = z.strictObject({
  world: check<World>("a World", (value) => typeof value.overlap === "function"),
  rate: z.optional(schema.numberIn(LIMITS.rate)),
  gravity: z.optional(schema.gravity),
  locate: check<FlockOptions["locate"]>(
    "a function of a name",
    (value) => typeof value === "function",
  ),
});

/** A moment that a flock can return to. */
export interface FlockCheckpoint {
  readonly stepCount: number;
  /** @internal */
  readonly owner: Flock;
  /** @internal */
  readonly steering: Steering;
  /** @internal */
  readonly boids: Float32Array;
  /** @internal */
  readonly previous: Float32Array;
}

/**
 * Boids that each steer by their neighbours, and by what they seek, flee, follow and avoid.
 *
 * @example
 * const flock = new Flock({ count: 1000, bounds: { type: "sphere", radius: 30 } });
 * flock.advance(elapsedSeconds);
 * flock.swarm.positions; // x, y, z for each boid
 */
export class Flock implements Part<FlockCheckpoint> {
  readonly count: number;
  readonly rate: number;
  readonly #memory: FlockMemory;
  readonly #frame: Frame & { swarms: [Swarm] };
  readonly #clock: FixedStepClock;
  readonly #substeps: number;
  readonly #isFlat: boolean;
  readonly #world: World | undefined;
  readonly #locate: FlockOptions["locate"];
  readonly #lookout: Lookout | undefined;
  #steering!: Steering;
  #stepCount = 0;
  /** Whether `advance`, and not `step`, moved it last. */
  #isClocked = false;

  constructor(definition: FlockDefinition = {}, options: FlockOptions = {}) {
    const settings = parse(flockFormat, definition);
    const { world, locate, ...given } = parse(optionsFormat, options);
    const { boids, flat, size } = settings;
    const count = settings.count ?? boids?.length ?? DEFAULT_COUNT;
    if (boids && boids.length !== count) {
      throw new InputError(["count"], `is ${count}, but "boids" lists ${boids.length}.`);
    }
    const rate = given.rate ?? world?.rate ?? 60;
    const pull = given.gravity ?? world?.gravity ?? EARTH;
    const gravity = vec3.length(pull) > 1e-6 ? pull : EARTH;
    const up = vec3.normalize(vec3.scale(gravity, -1));
    const keys = Object.keys(steeringKeys) as (keyof Steering)[];
    const steering = Object.fromEntries(keys.map((key) => [key, settings[key]])) as Steering;
    this.count = count;
    this.rate = rate;
    this.#world = world;
    this.#locate = locate;
    this.#check(steering, steering);

    const memory = new FlockMemory(count);
    this.#memory = memory;
    this.#frame = {
      objects: [],
      poses: new Float64Array(0),
      swarms: [swarmOf(memory, settings, count)],
    };
    this.#clock = new FixedStepClock(rate);
    this.#substeps = Math.ceil(LEAST_RATE / rate);
    this.#isFlat = flat;
    this.#lookout = world && new Lookout(memory, world, { size, rate, up: flat ? up : undefined });
    memory.ints[FlockLayout.seed] = settings.seed;
    memory.ints[FlockLayout.isFlat] = Number(flat);
    memory.floats[FlockLayout.dt] = 1 / (rate * this.#substeps);
    memory.floats[FlockLayout.gravity] = vec3.length(gravity);
    memory.floats.set(up, FlockLayout.up);
    this.#steerBy(steering);
    placeBoids(memory, settings, count, up);
    forgetLegs(memory);
    this.#lookout?.survey(steering);
    if (memory.ints[FlockLayout.avoids]) memory.exports.freeFlock(memory.address);
    memory.previous.set(memory.boids);
  }

  get stepCount(): number {
    return this.#stepCount;
  }

  /** Simulated seconds since the start. */
  get time(): number {
    return this.#stepCount / this.rate;
  }

  /** How far `advance` has gone towards the next step, from 0 to 1. After `step` it is 1. */
  get blend(): number {
    return this.#isClocked ? this.#clock.blend : 1;
  }

  /** The boids as they are to be drawn now. A boid's id is its index, and the arrays are reused. */
  get swarm(): Swarm {
    return this.frame().swarms[0];
  }

  /**
   * Changes the steering from the next step on. A key that is `undefined` returns to its default.
   *
   * @example
   * flock.set({ seek: { target: [0, 5, 0] }, flee: undefined });
   */
  set(changes: FlockChanges): void {
    const changed = parse(steeringFormat, changes);
    const steering = { ...this.#steering };
    for (const key of Object.keys(changes) as (keyof Steering)[]) {
      Object.assign(steering, { [key]: changed[key] });
    }
    this.#check(steering, changed);
    if (changed.path && hashOf(changed.path.points) !== hashOf(this.#steering.path?.points)) {
      forgetLegs(this.#memory);
    }
    this.#steerBy(steering);
  }

  step(): void {
    const { exports, address, floats, ints, boids, previous } = this.#memory;
    this.#aim("seek");
    this.#aim("flee");
    this.#lookout?.survey(this.#steering);
    previous.set(boids);
    for (let i = 0; i < this.#substeps; i++) {
      const tick = this.#stepCount * this.#substeps + i;
      const whims = (WHIM_RATE * tick) / (this.rate * this.#substeps);
      ints[FlockLayout.tick] = tick;
      ints[FlockLayout.whim] = Math.floor(whims);
      floats[FlockLayout.whimShare] = whims % 1;
      exports.stepFlock(address);
    }
    this.#lookout?.stopAtWalls();
    this.#stepCount++;
    this.#isClocked = false;
  }

  /** Takes the steps that fall due, a quarter of a second's at most, and gives their number. */
  advance(seconds: number): number {
    const due = this.#clock.advance(checkNumber(seconds, schema.ELAPSED, "seconds"));
    for (let i = 0; i < due; i++) this.step();
    this.#isClocked = true;
    return due;
  }

  /** The flock `blend` of the way (0 to 1) from the previous step to the latest. */
  frame(blend = this.blend): Frame & { swarms: [Swarm] } {
    const { exports, address } = this.#memory;
    exports.showFlock(address, checkNumber(blend, LIMITS.fraction, "blend"));
    return this.#frame;
  }

  /** Equal exactly when the boids and their steering are equal. */
  hash(): string {
    const { boids, ints } = this.#memory;
    return hashOf([this.#stepCount, ints[FlockLayout.seed], this.#steering, boids]);
  }

  checkpoint(): FlockCheckpoint {
    const { boids, previous } = this.#memory;
    return {
      stepCount: this.#stepCount,
      owner: this,
      steering: this.#steering,
      boids: boids.slice(),
      previous: previous.slice(),
    };
  }

  /** Returns to a checkpoint of this flock, and to the steering that it had then. */
  rewind(mark: FlockCheckpoint): void {
    if (mark?.owner !== this) throw new InputError([], "that is not a checkpoint of this flock.");
    this.#stepCount = mark.stepCount;
    this.#memory.boids.set(mark.boids);
    this.#memory.previous.set(mark.previous);
    this.#steerBy(mark.steering);
  }

  /** A name must be known when it is given. What it names may go later. */
  #check(steering: Steering, given: Steering): void {
    checkSteering(steering);
    for (const key of ["seek", "flee"] as const) {
      const target = given[key]?.target;
      if (typeof target !== "string" || this.#locate || this.#world?.has(target)) continue;
      const names = this.#world?.bodies.map(({ name }) => name);
      const hint = names ? schema.didYouMean(target, names) : " The flock was given no world.";
      throw new InputError([key, "target"], `no body is named ${quote(target)}.${hint}`);
    }
  }

  #steerBy(steering: Steering): void {
    this.#steering = steering;
    writeSteering(this.#memory, steering, this.#isFlat);
  }

  #aim(key: "seek" | "flee"): void {
    const { floats } = this.#memory;
    const goal = this.#steering[key];
    const point = typeof goal?.target === "string" ? this.#find(goal.target) : goal?.target;
    floats[FlockLayout[key].weight] = 0;
    if (!goal || !point) return;
    floats.set(parse(schema.position, point, [key, "target"]), FlockLayout[key].point);
    floats[FlockLayout[key].radius] = goal.radius;
    floats[FlockLayout[key].weight] = goal.weight;
  }

  #find(name: string): Numbers | undefined {
    if (this.#locate) return this.#locate(name);
    return this.#world?.has(name) ? this.#world.body(name).position : undefined;
  }
}
