import { FloatWide } from "../math/float-wide";
import { Vec3Wide } from "../math/vec3-wide";
import { avoidForce, keepClear } from "./avoid";
import { boundsForce, keepWithin } from "./bounds";
import { Boids, Flock, FlockBounds } from "./flock";
import { sortIntoBuckets } from "./grid";
import { senseNeighbors } from "./neighbors";
import { bankInto, faceVelocity } from "./orient";
import { fleeForce, pathForce, seekForce, wanderForce } from "./steering";
import { ALIGNMENT_RATE, COHESION_SHARE, CRUISE_RATE } from "./tuning";

/** A boid's force, of which the more urgent wishes are served first. */
class ForceBudget {
  constructor(
    public sum: Vec3Wide,
    public left: FloatWide,
  ) {}

  spend(wish: Vec3Wide): void {
    const granted = wish.clampLength(this.left);
    this.sum = this.sum.add(granted);
    this.left = this.left.sub(granted.length()).max(FloatWide.zero());
  }
}

/** Along the velocity, or along the nose of a boid at rest. */
function headingOf(flock: Flock, boids: Boids): Vec3Wide {
  const isMoving = boids.velocity.lengthSquared().above(FloatWide.splat(1e-12));
  return flock.level(boids.rotation.matrix().z).replace(isMoving, boids.velocity).normalize();
}

function steer(flock: Flock, block: i32, budget: ForceBudget): void {
  const boids = flock.boids.at(block);
  const senses = flock.senses.at(block);
  if (flock.avoids) budget.spend(avoidForce(flock, block));
  if (flock.bounds != FlockBounds.None) budget.spend(flock.level(boundsForce(flock, boids)));

  const safety = senses.push.times(flock.separation * flock.maxForce);
  if (flock.flee.weight > 0) safety.copy(safety.add(fleeForce(flock, boids)));
  budget.spend(flock.level(safety));

  const slowness = boids.velocity.length().negate().plus(flock.cruiseSpeed);
  const rest = senses.toVelocity
    .times(flock.alignment * ALIGNMENT_RATE)
    .add(senses.toCenter.times((flock.cohesion * COHESION_SHARE * flock.maxForce) / flock.radius))
    .addScaled(headingOf(flock, boids), slowness.times(flock.cruise * CRUISE_RATE));
  if (flock.wander > 0) rest.copy(rest.add(wanderForce(flock, block)));
  if (flock.seek.weight > 0) rest.copy(rest.add(seekForce(flock, boids)));
  if (flock.pathWeight > 0) rest.copy(rest.add(pathForce(flock, boids)));
  budget.spend(flock.level(rest));
}

/** Braking that the least speed forbids goes into a turn, or a boid would fly straight into a wall. */
function accelerate(flock: Flock, boids: Boids, force: Vec3Wide): void {
  const heading = headingOf(flock, boids);
  const speed = boids.velocity.length();
  if (flock.minSpeed > 0) {
    const along = force.dot(heading);
    const leastAlong = speed
      .negate()
      .plus(flock.minSpeed)
      .times(1 / flock.dt);
    const allowed = along.max(leastAlong.min(FloatWide.zero()));
    const aside = force.reject(heading);
    const wing = flock.level(boids.rotation.matrix().x).reject(heading);
    const side = aside.addScaled(wing, along.times(1e-4)).normalize();
    const turn = aside
      .lengthSquared()
      .add(along.mul(along).sub(allowed.mul(allowed)))
      .sqrt();
    force.copy(heading.scale(allowed).addScaled(side, turn));
  }
  const free = flock.level(boids.velocity.add(force.times(flock.dt)));
  const freeSpeed = free.length();
  const limited = freeSpeed
    .max(FloatWide.splat(flock.minSpeed))
    .min(FloatWide.splat(flock.maxSpeed));
  boids.velocity = heading
    .times(flock.minSpeed)
    .replace(freeSpeed.above(FloatWide.splat(1e-12)), free.scale(limited.div(freeSpeed)));
}

function move(flock: Flock, block: i32): void {
  const boids = flock.boids.at(block);
  const before = boids.velocity.clone();
  const budget = new ForceBudget(Vec3Wide.zero(), FloatWide.splat(flock.maxForce));
  steer(flock, block, budget);
  accelerate(flock, boids, budget.sum);
  const acceleration = boids.velocity.sub(before).times(1 / flock.dt);
  const from = boids.position.clone();
  boids.position = from.add(boids.velocity.times(flock.dt));
  if (flock.bounds != FlockBounds.None) keepWithin(flock, boids, from);
  if (flock.avoids) keepClear(flock, block, boids);
  faceVelocity(flock, boids);
  bankInto(flock, boids, acceleration);
}

/** Every boid senses the others before any of them moves. */
export function stepFlock(flock: Flock): void {
  if (flock.separation + flock.alignment + flock.cohesion > 0) {
    sortIntoBuckets(flock);
    senseNeighbors(flock);
  }
  for (let block = 0; block < flock.blockCount; block++) move(flock, block);
}

/** For boids that start inside obstacles. */
export function freeFlock(flock: Flock): void {
  for (let block = 0; block < flock.blockCount; block++) {
    keepClear(flock, block, flock.boids.at(block));
  }
}
