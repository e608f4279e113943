import {
  BoidsLayout,
  FLOCK_SURFACES,
  FlockLayout,
  NearSurfaceLayout,
} from "../effects/generated/layout.ts";
import { vec3, type ReadonlyVec3, type Vec3 } from "../math/index.ts";
import { LIMITS } from "../schema/index.ts";
import type { Body } from "../world/bodies/body.ts";
import type { World } from "../world/world.ts";
import { laneOf, readLane, writeLane, type FlockMemory } from "./memory.ts";
import type { Steering } from "./steering-format.ts";

const SPECK = { type: "sphere", radius: LIMITS.size.min } as const;
/** To a flat flock, a surface within 45° of level is ground or ceiling, and no obstacle. */
const LEVEL = Math.SQRT1_2;
/** A group this small is asked about boid by boid. */
const FEW = 6;

interface Surface {
  readonly body: Body;
  readonly point: Vec3;
  readonly normal: Vec3;
}

export interface LookoutSetup {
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
  #sight = 0;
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
    if (!avoids) return;
    const { clearance = this.#setup.size / 2, sight, layers } = avoid === true ? {} : avoid;
    // However short its sight, a boid knows of all that it could reach in this step.
    const stride = maxSpeed / this.#setup.rate;
    const wanted = Math.max(sight ?? (1.5 * maxSpeed * maxSpeed) / maxForce, stride);
    this.#sight = Math.min(wanted + clearance, LIMITS.length.max);
    this.#layers = layers;
    floats[FlockLayout.clearance] = clearance;
    surfaces.fill(0);
    this.#surveyGroup(Array.from({ length: ints[FlockLayout.count] }, (_, id) => id));
  }

  #near(position: ReadonlyVec3, margin: number): Surface[] {
    if (position.some((value) => Math.abs(value) > LIMITS.position.max)) return [];
    return this.#world.overlap({ shape: SPECK, position, margin, layers: this.#layers });
  }

  /** One question clears a whole group in open air. Any other is halved across its longest side. */
  #surveyGroup(ids: number[]): void {
    if (ids.length <= FEW) return ids.forEach((id) => this.#surveyBoid(id));
    const { boids } = this.#memory;
    const low: Vec3 = [Infinity, Infinity, Infinity];
    const high: Vec3 = [-Infinity, -Infinity, -Infinity];
    for (const id of ids) {
      const position = readLane(boids, laneOf(id) + BoidsLayout.position);
      for (let axis = 0; axis < 3; axis++) {
        low[axis] = Math.min(low[axis], position[axis]);
        high[axis] = Math.max(high[axis], position[axis]);
      }
    }
    const size = vec3.subtract(high, low);
    const middle = vec3.lerp(low, high, 0.5);
    const radius = vec3.length(size) / 2;
    if (radius < this.#sight / 8) return ids.forEach((id) => this.#surveyBoid(id));
    // A wide question about a large mesh would cost more than it saves.
    const margin = radius + this.#sight;
    const isWorthAsking = margin <= Math.min(4 * this.#sight, LIMITS.length.max);
    if (isWorthAsking && this.#near(middle, margin).length === 0) return;
    const axis = size.indexOf(Math.max(...size));
    const halves: [number[], number[]] = [[], []];
    for (const id of ids) {
      const position = readLane(boids, laneOf(id) + BoidsLayout.position);
      halves[Number(position[axis] > middle[axis])].push(id);
    }
    halves.forEach((half) => this.#surveyGroup(half));
  }

  #surveyBoid(id: number): void {
    const { boids, surfaces } = this.#memory;
    const position = readLane(boids, laneOf(id) + BoidsLayout.position);
    const near = this.#near(position, this.#sight);
    if (near.length === 0) return;
    const found = near.filter(this.#isObstacle).slice(0, FLOCK_SURFACES - 1);
    const ahead = this.#ahead(position, readLane(boids, laneOf(id) + BoidsLayout.velocity), near);
    if (ahead && this.#isObstacle(ahead)) found.push(ahead);

    let word = laneOf(id, FLOCK_SURFACES * NearSurfaceLayout.words);
    for (const { body, point, normal } of found) {
      const speed = body.type === "static" ? 0 : vec3.dot(body.velocityAt(point), normal);
      writeLane(surfaces, word + NearSurfaceLayout.point, point);
      writeLane(surfaces, word + NearSurfaceLayout.normal, normal);
      surfaces[word + NearSurfaceLayout.speed] = speed;
      word += NearSurfaceLayout.words;
    }
  }

  /** A hollow shape may have a wall in the way that is not its nearest. A convex one cannot. */
  #ahead(origin: Vec3, velocity: Vec3, near: readonly Surface[]): Surface | undefined {
    const isHollow = ({ body }: Surface): boolean =>
      ["compound", "mesh", "heightfield"].includes(body.shape.type);
    if (near.length < FLOCK_SURFACES && !near.some(isHollow)) return undefined;
    const direction = vec3.normalize(velocity, vec3.Z);
    const hit = this.#world.raycast({ origin, direction, maxDistance: this.#sight, layers: this.#layers });
    return hit && hit.distance > 0 ? hit : undefined;
  }

  readonly #isObstacle = ({ normal }: Surface): boolean => {
    const { up } = this.#setup;
    return !up || Math.abs(vec3.dot(normal, up)) < LEVEL;
  };
}
