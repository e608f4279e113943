// Writes the living particles, in order of birth, as the arrays that a GPU reads.
import { FloatWide } from "../math/float-wide";
import { TINY } from "../math/scalar";
import { Vec3Wide } from "../math/vec3-wide";
import { addCircling } from "./circle";
import { Die, roll } from "./dice";
import { ParticleFlight } from "./flight";
import { flyAmongPlanes, ParticleJourney } from "./planes";
import { blocksInRun, lanesInRun, ParticlePool } from "./records";
import { flyFreely } from "./step";
import { colorOfTint, opacityOfTint, packTint } from "./tint";

/** One born this many seconds after a frame is in it: their times differ only by rounding. */
const ROUNDING: f32 = 0.000001;

/** Moves the lanes of a mask to the front. */
class LanePacker {
  constructor(public order: v128) {}

  static of(mask: i32): LanePacker {
    // For each of the 16 masks, two bits for each place say which lane goes there.
    const table: u64 = mask < 8 ? 0x2409080204010000 : 0xe439380e340d0c03;
    const lanes = i32x4.mul(i32x4.splat(i32(table >> u64(8 * (mask & 7)))), i32x4(64, 16, 4, 1));
    const starts = i32x4.mul(
      v128.and(i32x4.shr_u(lanes, 6), i32x4.splat(3)),
      i32x4.splat(0x04040404),
    );
    return new LanePacker(i32x4.add(starts, i32x4.splat(0x03020100)));
  }
  pack(value: FloatWide): FloatWide {
    return new FloatWide(i8x16.swizzle(value.lanes, this.order));
  }
  write(array: usize, index: i32, value: FloatWide): void {
    v128.store(array + 4 * index, this.pack(value).lanes);
  }
  /** As x, y, z of one, then of the next. */
  writeVectors(array: usize, index: i32, vectors: Vec3Wide): void {
    const x = this.pack(vectors.x).lanes;
    const y = this.pack(vectors.y).lanes;
    const z = this.pack(vectors.z).lanes;
    const xy = v128.shuffle<f32>(x, y, 0, 2, 4, 6);
    const yz = v128.shuffle<f32>(y, z, 1, 3, 5, 7);
    const zx = v128.shuffle<f32>(z, x, 0, 2, 5, 7);
    const at = array + 12 * index;
    v128.store(at, v128.shuffle<f32>(xy, zx, 0, 2, 4, 6));
    v128.store(at + 16, v128.shuffle<f32>(yz, xy, 0, 2, 5, 7));
    v128.store(at + 32, v128.shuffle<f32>(zx, yz, 1, 3, 5, 7));
  }
}

/**
 * Draws `count` slots from `first` at the pool's time, and gives the number alive. A stepped pool
 * is `ahead` seconds past that time, after a step of `span`.
 */
export function drawParticles(
  pool: ParticlePool,
  first: i32,
  count: i32,
  firstId: i32,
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
    const ids = i32x4.add(i32x4.splat(firstId + 4 * i - (first & 3)), i32x4(0, 1, 2, 3));
    packer.write(pool.ids, drawn, new FloatWide(ids));
    packer.writeVectors(pool.positions, drawn, flight.position);
    packer.writeVectors(pool.velocities, drawn, flight.velocity);
    packer.write(pool.ages, drawn, share);
    packer.write(pool.sizes, drawn, block.size.mul(pool.sizeOverLife.numberAt(share)));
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
