import { WORD } from "../effects/effects-kernel.ts";
import {
  ParticleBirthLayout as Birth,
  ParticleBlockLayout as Block,
  ParticleImpactLayout as Impact,
  ParticleMoveLayout as Move,
  ParticlePoolLayout,
  ParticleTrailLayout as Trail,
} from "../effects/generated/layout.ts";
import { quat, vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import { Collisions, type Incident } from "./collide.ts";
import { keyOf } from "./dice.ts";
import type { Plan } from "./family.ts";
import type { ParticleCollider } from "./hooks.ts";
import { laneOf, readLane, readVector } from "../effects/lanes.ts";
import { addPath } from "./path.ts";
import { PoolSwarm } from "./pool-swarm.ts";
import { Pool } from "./pool.ts";
import type { Place } from "./settings.ts";

/** Where and when a parent gives birth. */
interface Litter extends Place {
  readonly time: number;
  readonly key: number;
  readonly tint: number;
  readonly velocity: ReadonlyVec3;
}

/** One kind of particle in a system, with the kinds that its deaths and impacts give birth to. */
export class Generation {
  readonly pool: Pool;
  readonly swarm: PoolSwarm;
  readonly #plan: Plan;
  readonly #children: readonly Generation[];
  readonly #collisions: Collisions | undefined;
  /** From the parent's step, for this one's. */
  #litters: Litter[] = [];

  constructor(plan: Plan, collider: ParticleCollider | undefined) {
    this.pool = new Pool(plan.kind, plan, plan);
    this.swarm = new PoolSwarm(this.pool, plan.name, plan.expectedCount);
    this.#plan = plan;
    this.#children = plan.children.map((child) => new Generation(child, collider));
    this.#collisions = collider && new Collisions(this.pool, collider);
  }

  /** Itself, and each descendant after its parent. */
  family(): Generation[] {
    return [this, ...this.#children.flatMap((child) => child.family())];
  }

  /** Brings it and its descendants up to `time`, from `span` seconds before. */
  step(time: number, span: number): void {
    const { pool } = this;
    this.#bearLitters();
    pool.setTime(time);
    pool.inBatches(pool.first, pool.next, (first, count) => {
      pool.kernel.exports.stepParticles(pool.at * WORD, pool.slotOf(first), count, span);
      this.#readImpacts(first - (first % 4));
      this.#collisions?.resolve(first, count, time, (impact) => this.#report(impact));
      if (pool.kind.onDeath.length > 0) this.#readDeaths(first, count);
    });
    for (const child of this.#children) child.step(time, span);
  }

  #readImpacts(origin: number): void {
    const { floats, ints } = this.pool.kernel;
    for (let i = 0; i < ints[this.pool.at + ParticlePoolLayout.impactCount]; i++) {
      const at = this.pool.arrayAt("impacts") + i * Impact.words;
      this.#report({
        place: origin + ints[at + Impact.index],
        age: floats[at + Impact.age],
        hits: floats[at + Impact.hits],
        speed: floats[at + Impact.speed],
        point: readVector(floats, at + Impact.point),
        normal: readVector(floats, at + Impact.normal),
        velocity: readVector(floats, at + Impact.velocity),
      });
    }
  }

  #readDeaths(first: number, count: number): void {
    const { pool } = this;
    const { floats } = pool.kernel;
    const moves = pool.arrayAt("moves");
    for (let i = 0; i < count; i++) {
      const [block, trail] = [pool.blockOf(first + i), pool.trailOf(first + i)];
      const hasMoved = floats[laneOf(moves, Move.words, (first % 4) + i) + Move.span] >= 0;
      if (!hasMoved || floats[trail + Trail.hits] >= 0) continue;
      this.#report({
        place: first + i,
        age: floats[trail + Trail.end],
        hits: 0,
        speed: 0,
        point: readLane(floats, block + Block.position),
        normal: vec3.Y,
        velocity: readLane(floats, block + Block.velocity),
      });
    }
  }

  #report(incident: Incident): void {
    for (const child of this.#children) {
      const { minSpeed, seed } = child.#plan;
      const isDeath = incident.hits === 0;
      const isWanted = minSpeed === undefined ? isDeath : !isDeath && incident.speed >= minSpeed;
      if (isWanted) child.#litters.push(this.#litterOf(incident, seed));
    }
  }

  /** At the place where the parent is drawn, with its circling and its path. */
  #litterOf({ place, age, hits, point, normal, velocity: flight }: Incident, seed: number): Litter {
    const { pool } = this;
    const { exports, floats, ints } = pool.kernel;
    const block = pool.blockOf(place);
    const key = ints[block + Block.key];
    if (pool.kind.circling) exports.circleOfOne(pool.at * WORD, key, age);
    const position = vec3.add(point, readVector(floats, pool.at + ParticlePoolLayout.circleOffset));
    const velocity: Vec3 = [...flight];
    const { path } = pool.kind;
    if (path) addPath(path, key, age, floats[block + Block.life], position, velocity, 0);
    return {
      time: pool.birthTimeOf(place) + age,
      key: keyOf(keyOf(key, seed), hits),
      tint: ints[block + Block.tint],
      position,
      rotation: quat.between(vec3.Y, normal),
      velocity,
    };
  }

  #bearLitters(): void {
    if (this.#litters.length === 0) return;
    const { pool } = this;
    // In order of birth, so that ids do not depend on how the steps fall.
    const litters = this.#litters.sort((a, b) => a.time - b.time);
    const size = this.#plan.litterSize;
    this.#litters = [];
    pool.append(litters.length * size, (first, count, before) => {
      for (let i = 0; i < count; i++) {
        const litter = litters[Math.floor((before + i) / size)];
        const key = keyOf(litter.key, (before + i) % size);
        const at = pool.describeBirth(first, i, litter.time, key, litter, litter.velocity);
        pool.kernel.ints[at + Birth.tint] = litter.tint;
      }
    });
  }
}
