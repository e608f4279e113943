import {
  PARTICLE_BATCH,
  ParticleBlockLayout as Block,
  ParticleMoveLayout as Move,
  ParticleTrailLayout as Trail,
} from "../effects/generated/layout.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import type { ParticleCollider, SegmentBatch } from "./hooks.ts";
import { laneOf, readLane, readVector, writeLane } from "../effects/lanes.ts";
import type { Pool } from "./pool.ts";

/** A particle that has hit this often in one step waits where it is on the surface. */
const MOST_SWEEPS = 4;
/** The metres that a particle is left off a surface, so that rounding cannot put it behind. */
const SKIN = 2e-4;

/** Something that befell a particle, which may give birth to others. */
export interface Incident {
  /** In its pool. */
  readonly place: number;
  readonly age: number;
  /** Which of its impacts this is; 0 for its death. */
  readonly hits: number;
  readonly speed: number;
  readonly point: ReadonlyVec3;
  readonly normal: ReadonlyVec3;
  readonly velocity: ReadonlyVec3;
}

/** Stops the motion into a surface and gives back a share, with Coulomb's friction on that impulse. */
function rebound(
  velocity: Vec3,
  normal: ReadonlyVec3,
  restitution: number,
  friction: number,
): Vec3 {
  const speed = -vec3.dot(velocity, normal);
  if (speed <= 0) return velocity;
  const along = vec3.addScaled(velocity, normal, speed);
  const loss = (friction * speed * (1 + restitution)) / (vec3.length(along) + Number.MIN_VALUE);
  return vec3.addScaled(vec3.scale(along, Math.max(1 - loss, 0)), normal, speed * restitution);
}

/** Hands a pool's moves to a collider, and bounces the particles off what it finds. */
export class Collisions {
  readonly #pool: Pool;
  readonly #collider: ParticleCollider;
  readonly #batch: SegmentBatch & { count: number };
  /** For each segment, its particle's place in the kernel's batch. */
  readonly #owners = new Int32Array(PARTICLE_BATCH);

  constructor(pool: Pool, collider: ParticleCollider) {
    const floats = (width: number): Float32Array => new Float32Array(width * PARTICLE_BATCH);
    this.#pool = pool;
    this.#collider = collider;
    this.#batch = {
      count: 0,
      radius: pool.kind.radius,
      starts: floats(3),
      ends: floats(3),
      spans: floats(1),
      shares: floats(1),
      points: floats(3),
      normals: floats(3),
      velocities: floats(3),
      drifts: floats(3),
    };
  }

  /** For the batch that the kernel has just stepped up to `time`. */
  resolve(first: number, count: number, time: number, onImpact: (impact: Incident) => void): void {
    const batch = this.#batch;
    const origin = first - (first % 4);
    this.#gather(origin, first + count - origin);
    for (let sweep = 1; batch.count > 0; sweep++) {
      batch.shares.fill(Infinity, 0, batch.count);
      batch.velocities.fill(0, 0, 3 * batch.count);
      batch.drifts.fill(0, 0, 3 * batch.count);
      this.#collider.sweep(batch);
      const swept = batch.count;
      batch.count = 0;
      for (let i = 0; i < swept; i++) {
        if (batch.shares[i] <= 1) this.#bounce(i, origin, time, sweep === MOST_SWEEPS, onImpact);
      }
    }
  }

  #gather(origin: number, lanes: number): void {
    const [pool, batch] = [this.#pool, this.#batch];
    const { floats } = pool.kernel;
    const moves = pool.arrayAt("moves");
    batch.count = 0;
    for (let index = 0; index < lanes; index++) {
      const span = floats[laneOf(moves, Move.words, index) + Move.span];
      if (span <= 0) continue;
      const start = pool.trailOf(origin + index) + Trail.previous;
      const end = pool.blockOf(origin + index) + Block.position;
      for (let axis = 0; axis < 3; axis++) {
        batch.starts[3 * batch.count + axis] = floats[start + 4 * axis];
        batch.ends[3 * batch.count + axis] = floats[end + 4 * axis];
      }
      batch.spans[batch.count] = span;
      this.#owners[batch.count++] = index;
    }
  }

  /** Answers the hit of segment `i`, and puts what is left of the move in the batch. */
  #bounce(
    i: number,
    origin: number,
    time: number,
    isLast: boolean,
    onImpact: (impact: Incident) => void,
  ): void {
    const [pool, batch] = [this.#pool, this.#batch];
    const { floats } = pool.kernel;
    const { restitution, friction, killOnImpact } = pool.kind;
    const index = this.#owners[i];
    const place = origin + index;
    const [block, trail] = [pool.blockOf(place), pool.trailOf(place)];
    const move = laneOf(pool.arrayAt("moves"), Move.words, index);
    const pull = readLane(floats, move + Move.acceleration);
    const left = batch.spans[i] * (1 - Math.max(batch.shares[i], 0));
    const normal = readVector(batch.normals, 3 * i);
    const surface = readVector(batch.velocities, 3 * i);
    const point = vec3.addScaled(
      readVector(batch.points, 3 * i),
      normal,
      this.#collider.skin ?? SKIN,
    );

    // Velocities are relative to the surface from here on.
    const atEnd = vec3.subtract(readLane(floats, block + Block.velocity), surface);
    const arriving = vec3.addScaled(atEnd, pull, -left);
    const speed = -vec3.dot(arriving, normal);
    // What a step's fall alone could give is no bounce, or nothing would come to rest.
    const isHard = speed > -vec3.dot(pull, normal) * floats[move + Move.span];
    const leaving = rebound(arriving, normal, isHard ? restitution : 0, friction);
    let last = vec3.addScaled(leaving, pull, left);
    if (vec3.dot(vec3.add(leaving, last), normal) < 0) last = rebound(last, normal, 0, friction);
    const end = vec3.addScaled(point, vec3.add(vec3.lerp(leaving, last, 0.5), surface), left);

    const age = Math.min(time - pool.birthTimeOf(place), floats[trail + Trail.end]) - left;
    const hits = floats[trail + Trail.hits] < 0 ? -1 : ++floats[trail + Trail.hits];
    const velocity = vec3.add(leaving, surface);
    onImpact({ place, age, hits, speed, point, normal, velocity });
    const stays = killOnImpact || isLast;
    const waiting = killOnImpact ? point : vec3.add(point, readVector(batch.drifts, 3 * i));
    writeLane(floats, block + Block.position, stays ? waiting : end);
    writeLane(floats, block + Block.velocity, stays ? velocity : vec3.add(last, surface));
    if (killOnImpact) {
      floats[trail + Trail.end] = age;
      floats[trail + Trail.hits] = -1;
    }
    if (stays || left === 0) return;
    batch.starts.set(point, 3 * batch.count);
    batch.ends.set(end, 3 * batch.count);
    batch.spans[batch.count] = left;
    this.#owners[batch.count++] = index;
  }
}
