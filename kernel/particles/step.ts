import { FloatWide, LANES } from "../math/float-wide";
import { TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { Die, roll } from "./dice";
import { ParticleFlight } from "./flight";
import { addParticleForces } from "./forces";
import { flyAmongPlanes, heightOver, ParticleJourney } from "./planes";
import { blocksInRun, lanesInRun, ParticleBlock, ParticlePool } from "./records";

/** Flies with no regard to planes, under `pull` and the pool's drag. */
export function flyFreely(
  pool: ParticlePool,
  block: ParticleBlock,
  pull: Vec3Wide,
  time: FloatWide,
): ParticleFlight {
  const flight = new ParticleFlight(block.position, block.velocity);
  if (pool.hasDrag) {
    const drag = pool.drag.pick(roll(block.key, Die.Drag));
    flight.drift(pull.addScaled(Vec3Wide.splat(pool.wind), drag), drag, time);
  } else {
    flight.fall(pull, time);
  }
  return flight;
}

/** The lanes whose arc, which bulges by at most |Δv| t / 8, may reach a plane. */
function nearPlanes(pool: ParticlePool, from: Vec3Wide, to: Vec3Wide, bulge: FloatWide): FloatWide {
  const near = FloatWide.zero();
  for (let i = 0; i < pool.planeCount; i++) {
    const plane = pool.planes.at(i);
    near.copy(near.or(heightOver(plane, from).min(heightOver(plane, to)).atMost(bulge)));
  }
  return near;
}

/** Brings up to a batch of particles to the pool's time, from `span` seconds before or their birth. */
export function stepParticles(pool: ParticlePool, first: i32, count: i32, span: f32): void {
  pool.impactCount = 0;
  for (let i = 0; i < blocksInRun(first, count); i++) {
    const index = ((first >> 2) + i) % pool.blockCount;
    const block = pool.blocks.at(index);
    const trail = pool.trails.at(index);
    const move = pool.moves.at(i);
    const lives = lanesInRun(i, first, count).where(FloatWide.zero().atMost(trail.hits));
    move.span = FloatWide.splat(-1);
    if (lives.bits() == 0) continue;
    const age = pool.ageOf(block).max(FloatWide.zero());
    const whole = age.min(FloatWide.splat(span));
    const time = whole.sub(age.sub(trail.end).max(FloatWide.zero())).max(FloatWide.zero());

    // Forces at the middle of the move make this the leapfrog, which keeps an orbit's energy.
    const pull = Vec3Wide.splat(pool.gravity);
    if (pool.forceCount > 0) {
      const middle = block.position.addScaled(block.velocity, time.times(0.5));
      addParticleForces(pool, middle, pool.second + pool.fraction - span / 2, pull);
    }
    const flight = flyFreely(pool, block, pull, time);
    const gained = flight.velocity.sub(block.velocity);
    if (pool.hasDrag) pull.copy(gained.scale(FloatWide.splat(1).div(time.plus(TINY))));

    const bulge = gained.length().mul(time).times(0.125);
    const near = nearPlanes(pool, block.position, flight.position, bulge).where(lives);
    if (near.bits() != 0) {
      const start = new ParticleFlight(block.position, block.velocity);
      const none = FloatWide.zero();
      const journey = new ParticleJourney(
        start,
        pull,
        time.where(near),
        age.sub(whole),
        trail.hits,
        none,
      );
      flyAmongPlanes(pool, journey, LANES * i);
      flight.position = flight.position.replace(near, journey.flight.position);
      flight.velocity = flight.velocity.replace(near, journey.flight.velocity);
      trail.end = journey.killed.choose(journey.age.min(age), trail.end);
      trail.hits = journey.hits;
    }
    trail.previous = trail.previous.replace(lives, block.position);
    trail.hits = lives.where(trail.end.atMost(age)).choose(FloatWide.splat(-1), trail.hits);
    block.position = block.position.replace(lives, flight.position);
    block.velocity = block.velocity.replace(lives, flight.velocity);
    move.acceleration = pull;
    move.span = lives.choose(time, move.span);
  }
}
