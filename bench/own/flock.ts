import {
  Cell,
  CellSpacePartitioning,
  EntityManager,
  SteeringBehavior,
  Vector3,
  Vehicle,
} from "yuka";
import type * as Flocks from "../../src/flocks/index.ts";
import { Random } from "../../src/math/index.ts";
import { builtEntry } from "../engines/aplomb/index.ts";
import { timed } from "./timed.ts";

const RULES = { radius: 3, spacing: 1.5, maxSpeed: 8, maxForce: 16 };
/** Boids in a cubic metre at the start, which gives each about 17 neighbours. */
const DENSITY = 0.15;
const DT = 1 / 60;
const WARM_UP = 10;
/** Yuka tests every cell for every boid, so more cells are not always better. */
const CELL_COUNTS = [4, 5, 6, 7, 8, 10, 12];

type Boid = { position: number[]; velocity: number[] };

const [offset, push, toCenter, velocities] = Array.from({ length: 4 }, () => new Vector3());

/** Aplomb's three rules, in one pass over the neighbours, where Yuka's own make three. */
class ThreeRules extends SteeringBehavior {
  override calculate(boid: Vehicle, force: Vector3): Vector3 {
    const { radius, spacing, maxForce } = RULES;
    const neighbors = boid.neighbors as Vehicle[];
    if (neighbors.length === 0) return force;
    push.set(0, 0, 0);
    toCenter.set(0, 0, 0);
    velocities.set(0, 0, 0);
    for (const other of neighbors) {
      toCenter.add(offset.subVectors(other.position, boid.position));
      velocities.add(other.velocity);
      const strength = (spacing * spacing) / offset.squaredLength() - 1;
      if (strength > 0) push.sub(offset.multiplyScalar((strength * maxForce) / spacing));
    }
    const rest = velocities.divideScalar(neighbors.length).sub(boid.velocity).multiplyScalar(2);
    rest.add(toCenter.multiplyScalar((0.5 * maxForce) / (radius * neighbors.length)));
    shorten(push, maxForce);
    return force.addVectors(push, shorten(rest, Math.max(0, maxForce - push.length())));
  }
}

const shorten = (v: Vector3, limit: number): Vector3 =>
  v.length() > limit ? v.normalize().multiplyScalar(limit) : v;

function yukaFlock(boids: Boid[], side: number, cells: number): EntityManager {
  const manager = new EntityManager();
  const index = new CellSpacePartitioning(side, side, side, cells, cells, cells);
  // Yuka takes cell 0 for "in no cell", and would add its boids again in every step. The boids
  // beyond the grid go in its outer cells, whose boxes must reach them, or they would go unseen.
  const indexOf = index.getIndexForPosition.bind(index);
  index.getIndexForPosition = (position) => indexOf(position) + 1;
  index.cells.unshift(new Cell());
  for (const { aabb } of index.cells) {
    for (const axis of ["x", "y", "z"] as const) {
      if (aabb.min[axis] < -0.499 * side) aabb.min[axis] = -1e9;
      if (aabb.max[axis] > 0.499 * side) aabb.max[axis] = 1e9;
    }
  }
  manager.spatialIndex = index;
  const rules = new ThreeRules();
  for (const { position, velocity } of boids) {
    const vehicle = new Vehicle();
    vehicle.position.fromArray(position);
    vehicle.velocity.fromArray(velocity);
    vehicle.maxSpeed = RULES.maxSpeed;
    vehicle.maxForce = RULES.maxForce;
    vehicle.neighborhoodRadius = RULES.radius;
    vehicle.steering.add(rules);
    manager.add(vehicle);
  }
  // A step of no length fills the index.
  manager.update(0);
  for (const vehicle of manager.entities) vehicle.updateNeighborhood = true;
  return manager;
}

/** Yuka moves each boid before the next one looks, so the forces are compared with all at rest. */
function worstDisagreement(manager: EntityManager, after: Float32Array): number {
  return (manager.entities as Vehicle[]).reduce((worst, boid, id) => {
    manager.updateNeighborhood(boid);
    const force = boid.steering.calculate(DT, new Vector3());
    const expected = shorten(force.multiplyScalar(DT).add(boid.velocity), RULES.maxSpeed);
    return Math.max(worst, expected.distanceTo(new Vector3(...after.subarray(3 * id, 3 * id + 3))));
  }, 0);
}

export async function flockReport(count: number, steps: number): Promise<string> {
  const { Flock }: typeof Flocks = await import(builtEntry("aplomb/flocks").href);
  const random = new Random(1);
  const side = Math.cbrt(count / DENSITY);
  const within = (half: number) => [0, 1, 2].map(() => Math.fround(random.between(-half, half)));
  const boids = Array.from({ length: count }, () => ({
    position: within(side / 2),
    velocity: within(4),
  }));
  // A crowd of every boid means that none is ever left out of a sample.
  const crowd = Math.max(count, 16);
  const flock = new Flock({ ...RULES, boids, crowd, minSpeed: 0, cruise: 0, wander: 0 });
  const start = flock.checkpoint();
  flock.step();
  const disagreement = worstDisagreement(yukaFlock(boids, side, 7), flock.swarm.velocities);
  if (!(disagreement < 1e-3)) throw new Error(`The velocities differ by ${disagreement} m/s.`);
  flock.rewind(start);

  const trials = CELL_COUNTS.map((cells) => {
    const manager = yukaFlock(boids, side, cells);
    const times = Array.from({ length: 4 }, () => timed(() => manager.update(DT)));
    return { cells, time: Math.min(...times) };
  });
  const { cells } = trials.reduce((best, trial) => (trial.time < best.time ? trial : best));

  const manager = yukaFlock(boids, side, cells);
  let [ours, theirs] = [0, 0];
  for (let i = -WARM_UP; i < steps; i++) {
    if (i === 0) [ours, theirs] = [0, 0];
    theirs += timed(() => manager.update(DT));
    ours += timed(() => {
      flock.step();
      flock.frame(1);
    });
  }
  const neighbors = manager.entities.reduce((sum, boid) => sum + boid.neighbors.length, 0) / count;
  return [
    `${count} boids with ${neighbors.toFixed(0)} neighbours each at the end, for ${steps} steps`,
    `velocities after a step agree to ${disagreement.toExponential(0)} m/s`,
    `aplomb: ${(ours / steps).toFixed(2)} ms a step`,
    `yuka: ${(theirs / steps).toFixed(2)} ms a step, on its best grid, of ${cells}³ cells`,
    `flock: ratio ${(theirs / ours).toFixed(2)}`,
  ].join("\n");
}
