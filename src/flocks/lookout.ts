import {
  BoidsLayout,
  FLOCK_SURFACES,
  FlockLayout,
  NearSurfaceLayout as SURFACE,
} from "../effects/generated/layout.ts";
import { readLane, writeLane } from "../effects/lanes.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import { LIMITS } from "../schema/index.ts";
import type { Body } from "../world/bodies/body.ts";
import type { Overlap } from "../world/queries/types.ts";
import type { World } from "../world/world.ts";
import { boidLane, type FlockMemory } from "./memory.ts";
import type { Steering } from "./steering-format.ts";

const SPECK = { type: "sphere", radius: LIMITS.size.min } as const;
/** To a flat flock, a surface within 45° of level is ground or ceiling, and no obstacle. */
const LEVEL = Math.SQRT1_2;
/** A group this small is asked about boid by boid. */
const FEW = 2;
/** Seen from a shape this many of its radii away, a group has nearly one direction. */
const FAR = 2;

interface Surface {
  readonly body: Body;
  readonly point: Vec3;
  readonly normal: Vec3;
}

interface LookoutSetup {
  readonly size: number;
  readonly rate: number;
  /** Only for a flat flock. */
  readonly up: ReadonlyVec3 | undefined;
}

/** Finds the world's surfaces near each boid, and gives the kernel their tangent planes. */
export class Lookout {
  readonly #memory: FlockMemory;
  readonly #world: World;
  readonly #setup: LookoutSetup;
  readonly #nearHollows: number[] = [];
  #sight = 0;
  #clearance = 0;
  /** The farthest that a boid goes in a step. */
  #stride = 0;
  #layers: readonly string[] | undefined;

  constructor(memory: FlockMemory, world: World, setup: LookoutSetup) {
    this.#memory = memory;
    this.#world = world;
    this.#setup = setup;
  }

  survey({ avoid, maxSpeed, maxForce }: Steering): void {
    const { floats, ints, surfaces } = this.#memory;
    const avoids = avoid !== false && this.#world.bodies.length > 0;
    ints[FlockLayout.avoids] = Number(avoids);
    this.#nearHollows.length = 0;
    if (!avoids) return;
    const { clearance = this.#setup.size / 2, sight, layers } = avoid === true ? {} : avoid;
    this.#clearance = clearance;
    this.#stride = maxSpeed / this.#setup.rate;
    // However short its sight, a boid knows of all that it could reach in this step.
    const wanted = Math.max(sight ?? (1.5 * maxSpeed * maxSpeed) / maxForce, this.#stride);
    this.#sight = Math.min(wanted + clearance, LIMITS.length.max);
    this.#layers = layers;
    floats[FlockLayout.clearance] = clearance;
    floats[FlockLayout.sight] = wanted;
    surfaces.fill(0);
    this.#surveyGroup(Array.from({ length: ints[FlockLayout.count] }, (_, id) => id));
  }

  /** Tangent planes cannot fence a hollow shape's corners, so the step itself is checked there. */
  stopAtWalls(): void {
    const { boids, previous } = this.#memory;
    for (const id of this.#nearHollows) {
      const lane = boidLane(id);
      const from = readLane(previous, lane + BoidsLayout.position);
      const way = vec3.subtract(this.#positionOf(id), from);
      const hit = this.#cast(from, way, vec3.length(way) + 0.1 * this.#clearance);
      if (!hit) continue;
      const velocity = readLane(boids, lane + BoidsLayout.velocity);
      const sliding = vec3.subtract(velocity, vec3.project(velocity, hit.normal));
      writeLane(boids, lane + BoidsLayout.position, from);
      writeLane(boids, lane + BoidsLayout.velocity, sliding);
    }
  }

  #positionOf(id: number): Vec3 {
    return readLane(this.#memory.boids, boidLane(id) + BoidsLayout.position);
  }

  #near(position: ReadonlyVec3, margin: number): Overlap[] {
    if (position.some((value) => Math.abs(value) > LIMITS.position.max)) return [];
    return this.#world.overlap({ shape: SPECK, position, margin, layers: this.#layers });
  }

  #cast(origin: Vec3, way: Vec3, maxDistance: number): Surface | undefined {
    const ray = { origin, direction: vec3.normalize(way, vec3.Z), maxDistance };
    const hit = this.#world.raycast(this.#layers ? { ...ray, layers: this.#layers } : ray);
    return hit && hit.distance > 0 ? hit : undefined;
  }

  /** One question serves a group that is small for its distance. Any other group is halved. */
  #surveyGroup(ids: number[]): void {
    if (ids.length <= FEW) return ids.forEach((id) => this.#surveyBoid(id));
    const { low, high } = boxAround(this.#memory.boids, ids);
    const size = vec3.subtract(high, low);
    const middle = vec3.lerp(low, high, 0.5);
    const radius = vec3.length(size) / 2;
    // Halving may never part boids that are all but in one point.
    if (radius < this.#sight / 64) return ids.forEach((id) => this.#surveyBoid(id));
    // A wide question about a large mesh would cost more than it saves.
    if (radius + this.#sight <= Math.min(4 * this.#sight, LIMITS.length.max)) {
      const near = this.#near(middle, radius + this.#sight);
      const isShared = (surface: Overlap): boolean =>
        surface.body.shape.type === "plane" ||
        (!isHollow(surface) && -surface.depth > FAR * radius + this.#clearance + this.#stride);
      if (near.length <= FLOCK_SURFACES && near.every(isShared)) return this.#tell(ids, near);
    }
    const axis = size.indexOf(Math.max(...size));
    const halves: [number[], number[]] = [[], []];
    for (const id of ids) halves[Number(this.#positionOf(id)[axis] > middle[axis])].push(id);
    halves.forEach((half) => this.#surveyGroup(half));
  }

  #surveyBoid(id: number): void {
    const position = this.#positionOf(id);
    const near = this.#near(position, this.#sight);
    if (near.length <= FLOCK_SURFACES && !near.some(isHollow)) return this.#tell([id], near);
    // The wall in the way may not be among the nearest surfaces.
    this.#nearHollows.push(id);
    const velocity = readLane(this.#memory.boids, boidLane(id) + BoidsLayout.velocity);
    const ahead = this.#cast(position, velocity, this.#sight);
    this.#tell([id], ahead ? [...near.slice(0, FLOCK_SURFACES - 1), ahead] : near);
  }

  #tell(ids: readonly number[], near: readonly Surface[]): void {
    const { surfaces } = this.#memory;
    const { up } = this.#setup;
    let slot = 0;
    for (const { body, point, normal } of near) {
      if (up && Math.abs(vec3.dot(normal, up)) >= LEVEL) continue;
      const speed = body.type === "static" ? 0 : vec3.dot(body.velocityAt(point), normal);
      for (const id of ids) {
        const word = boidLane(id, FLOCK_SURFACES * SURFACE.words) + slot * SURFACE.words;
        writeLane(surfaces, word + SURFACE.point, point);
        writeLane(surfaces, word + SURFACE.normal, normal);
        surfaces[word + SURFACE.speed] = speed;
      }
      if (++slot === FLOCK_SURFACES) return;
    }
  }
}

/** A convex shape lies wholly behind each of its tangent planes. These do not. */
function isHollow({ body: { shape } }: Surface): boolean {
  return shape.type === "compound" || shape.type === "mesh" || shape.type === "heightfield";
}

function boxAround(boids: Float32Array, ids: readonly number[]): { low: Vec3; high: Vec3 } {
  const low: Vec3 = [Infinity, Infinity, Infinity];
  const high: Vec3 = [-Infinity, -Infinity, -Infinity];
  for (const id of ids) {
    const position = readLane(boids, boidLane(id) + BoidsLayout.position);
    for (let axis = 0; axis < 3; axis++) {
      low[axis] = Math.min(low[axis], position[axis]);
      high[axis] = Math.max(high[axis], position[axis]);
    }
  }
  return { low, high };
}
