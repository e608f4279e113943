// Closes the gaps that the dead leave in a pool's ring, and keeps the order of birth.
import { FloatWide, LANES } from "../math/float-wide";
import { addressOf } from "../math/scalar";
import { LanePacker } from "./lane-packer";
import { blocksInRun, lanesInRun, ParticleBlock, ParticlePool, ParticleTrail } from "./records";

/** Takes the kept lanes of a block to the first free slots, which may reach into a second block. */
class LaneMove {
  constructor(
    public order: v128,
    /** A mask: the lanes of the first block that are already filled. */
    public filled: v128,
    /** The lane after the last that is written. */
    public end: i32,
  ) {}

  copy(from: usize, to: usize, spill: usize, bytes: usize): void {
    for (let at: usize = 0; at < bytes; at += sizeof<v128>()) {
      const lanes = i8x16.swizzle(v128.load(from + at), this.order);
      v128.store(to + at, v128.bitselect(v128.load(to + at), lanes, this.filled));
      if (this.end > LANES) v128.store(spill + at, lanes);
    }
  }
}

/** Of `count` slots from `first`, keeps those that live at the pool's time, and gives their number. */
export function shedParticles(pool: ParticlePool, first: i32, count: i32): i32 {
  let kept = 0;
  let from = first >> 2;
  let to = from;
  for (let i = 0; i < blocksInRun(first, count); i++) {
    const block = pool.blocks.at(from);
    const lives = block.life.above(pool.ageOf(block));
    if (pool.isStepped) lives.copy(FloatWide.zero().atMost(pool.trails.at(from).hits));
    const mask = lives.where(lanesInRun(i, first, count)).bits();
    const lane = (first + kept) & 3;
    const end = lane + popcnt(mask);
    const back = i32x4.sub(i32x4(0, 1, 2, 3), i32x4.splat(lane));
    const starts = i32x4.mul(v128.and(back, i32x4.splat(3)), i32x4.splat(0x04040404));
    const order = i8x16.swizzle(
      LanePacker.of(mask).order,
      i32x4.add(starts, i32x4.splat(0x03020100)),
    );
    const move = new LaneMove(order, i32x4.lt_s(back, i32x4.splat(0)), end);
    const next = to + 1 == pool.blockCount ? 0 : to + 1;
    const blocks = pool.blocks;
    move.copy(
      addressOf(block),
      addressOf(blocks.at(to)),
      addressOf(blocks.at(next)),
      sizeOf<ParticleBlock>(),
    );
    if (pool.isStepped) {
      const trails = pool.trails;
      move.copy(
        addressOf(trails.at(from)),
        addressOf(trails.at(to)),
        addressOf(trails.at(next)),
        sizeOf<ParticleTrail>(),
      );
    }
    kept += popcnt(mask);
    if (end >= LANES) to = next;
    from = from + 1 == pool.blockCount ? 0 : from + 1;
  }
  return kept;
}
