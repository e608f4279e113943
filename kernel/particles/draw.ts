// Writes the living particles, in order of birth, as the arrays that a GPU reads.
import { FloatWide } from "../math/float-wide";
import { TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { addCircling } from "./circle";
import { Die, roll } from "./dice";
import { ParticleFlight } from "./flight";
import { LanePacker } from "./lane-packer";
import { flyAmongPlanes, ParticleJourney } from "./planes";
import { blocksInRun, lanesInRun, ParticlePool } from "./records";
import { flyFreely } from "./step";
import { colorOfTint, opacityOfTint, packTint } from "./tint";

/** One born this many seconds after a frame is in it: their times differ only by rounding. */
const ROUNDING: f32 = 0.000001;

/**
 * Draws `count` slots from `first` at the pool's time, and gives the number alive. A stepped pool
 * is `ahead` seconds past that time, after a step of `span`.
 */
export function drawParticles(
  pool: ParticlePool,
  first: i32,
  count: i32,
  ahead: f32,
  span: f32,
): i32 {
  const zero = FloatWide.zero();
  const gravity = Vec3Wide.splat(pool.gravity);
  const blocks = blocksInRun(first, count);
  let drawn = 0;
  let index = (first >> 2) - 1;
  for (let i = 0; i < blocks; i++) {
    index = index + 1 == pool.blockCount ? 0 : index + 1;
    const block = pool.blocks.at(index);
    const signedAge = pool.ageOf(block);
    const age = signedAge.max(zero);
    const lives = lanesInRun(i, first, count).where(block.life.above(age));
    if (lives.bits() == 0) continue;

    const flight = new ParticleFlight(block.position, block.velocity);
    if (pool.isStepped) {
      const trail = pool.trails.at(index);
      lives.copy(lives.where(signedAge.plus(ROUNDING).positive()).where(trail.end.above(age)));
      const to = signedAge.plus(ahead).min(trail.end);
      const from = signedAge.plus(ahead - span).max(zero);
      const back = to.sub(age).div(to.sub(from).plus(TINY)).max(zero).min(FloatWide.splat(1));
      flight.position = block.position.addScaled(trail.previous.sub(block.position), back);
    } else if (pool.planeCount > 0) {
      const journey = new ParticleJourney(flight, gravity, age.where(lives), zero, zero, zero);
      flyAmongPlanes(pool, journey, 0);
      assign<ParticleFlight>(flight, journey.flight);
      lives.copy(lives.unless(journey.killed));
    } else {
      assign<ParticleFlight>(flight, flyFreely(pool, block, gravity, age));
    }
    if (pool.hasCircling) {
      const position = flight.position.clone();
      const velocity = flight.velocity.clone();
      addCircling(pool, block.key.clone(), age.clone(), position, velocity);
      flight.position = position;
      flight.velocity = velocity;
    }

    const mask = lives.bits();
    const packer = LanePacker.of(mask);
    const share = age.div(block.life);
    packer.write(pool.ids, drawn, block.id);
    packer.writeVectors(pool.positions, drawn, flight.position);
    packer.writeVectors(pool.velocities, drawn, flight.velocity);
    packer.write(pool.ages, drawn, share);
    const size = pool.size.pick(roll(block.key, Die.Size));
    packer.write(pool.sizes, drawn, size.mul(pool.sizeOverLife.numberAt(share)));
    const color = colorOfTint(block.tint).mul(pool.colorOverLife.colorAt(share));
    const opacity = opacityOfTint(block.tint).mul(pool.opacityOverLife.numberAt(share));
    packer.write(pool.colors, drawn, packTint(color, opacity));
    if (pool.spins != 0) {
      const start = pool.spin.pick(roll(block.key, Die.Spin));
      const spin = start.addScaled(pool.spinSpeed.pick(roll(block.key, Die.SpinSpeed)), age);
      packer.write(pool.spins, drawn, spin.add(pool.spinOverLife.numberAt(share)));
    }
    if (pool.keys != 0) {
      packer.write(pool.keys, drawn, block.key);
      packer.write(pool.lives, drawn, block.life);
    }
    drawn += popcnt(mask);
  }
  return drawn;
}
