// Graph colouring. Constraints of one colour share no moving body, so they can be solved four to a
// block and on any number of threads with the same result.
import { LANES } from "../math/float-wide";
import { addressOf } from "../math/scalar";
import { List, NONE } from "../memory/list";
import { parallel, runTask, Task } from "../parallel";

export const COLORS = 32;
/** For constraints that find every colour taken. They are solved first, one at a time. */
export const OVERFLOW = 0;
/** Each colour is sorted into this many groups, so that the lanes of a block are alike. */
export const GROUPS_PER_COLOR = 4;
export const GROUPS = 128;

export function colorBit(color: i32): u32 {
  return color == OVERFLOW ? 0 : u32(1) << color;
}

/** Constraints to the ground go last, where nothing solved after them can push a body through. */
export function pickColor(taken: u32, grounded: bool): i32 {
  const free = ~taken & ~u32(1);
  if (free == 0) return OVERFLOW;
  return grounded ? COLORS - 1 - i32(clz(free)) : i32(ctz(free));
}

export class Batch {
  /** The constraint in each lane, or NONE. The first is never NONE. */
  members: Inline<i32, typeof LANES>;
  /** The solver's record for the four. */
  block: usize;
}

/** Sorts constraints into batches: `begin`, `count` each, `arrange`, then `place` each. */
export class Schedule {
  batches: List<Batch>;
  storage: List<v128>;
  /** The first batch of each colour, and the end of the last. */
  starts: Inline<i32, 33>;
  /** The size of each group, and later its next free lane. */
  cursors: Inline<i32, typeof GROUPS>;

  begin(): void {
    memory.fill(addressOf(this.cursors), 0, GROUPS * sizeof<i32>());
  }
  count(group: i32): void {
    this.cursors.put(group, this.cursors.at(group) + 1);
  }
  /** With `keepsGroupsApart`, no batch holds members of two groups. */
  arrange(keepsGroupsApart: bool): void {
    let lane = 0;
    for (let color = 0; color < COLORS; color++) {
      this.starts.put(color, lane / LANES);
      for (let group = color * GROUPS_PER_COLOR; group < (color + 1) * GROUPS_PER_COLOR; group++) {
        const size = this.cursors.at(group);
        this.cursors.put(group, lane);
        lane += size * this.stride(group);
        if (keepsGroupsApart) lane = (lane + LANES - 1) & -LANES;
      }
      lane = (lane + LANES - 1) & -LANES;
    }
    this.starts.put(COLORS, lane / LANES);
    this.batches.reset(lane / LANES);
    this.batches.fillBytes(NONE);
  }
  place(group: i32, member: i32): void {
    const lane = this.cursors.at(group);
    this.cursors.put(group, lane + this.stride(group));
    this.batches.at(lane >> 2).members.put(lane & 3, member);
  }
  stride(group: i32): i32 {
    return group / GROUPS_PER_COLOR == OVERFLOW ? LANES : 1;
  }
  /** Finds memory for the blocks, once each batch's `block` holds the bytes that it needs. */
  allocateBlocks(): void {
    let bytes: usize = 0;
    for (let i = 0; i < this.batches.length; i++) bytes += this.batches.at(i).block;
    this.storage.reset(i32(bytes / sizeof<v128>()));
    let address = this.storage.data;
    for (let i = 0; i < this.batches.length; i++) {
      const size = this.batches.at(i).block;
      this.batches.at(i).block = address;
      address += size;
    }
  }
}

/** Runs a task that changes bodies over every batch, colour by colour. */
export function sweep(schedule: Schedule, task: Task): void {
  if (schedule.batches.length == 0) return;
  runTask(task, 0, schedule.starts.at(OVERFLOW + 1));
  for (let color = OVERFLOW + 1; color < COLORS; color++) {
    parallel(task, schedule.starts.at(color), schedule.starts.at(color + 1));
  }
}
