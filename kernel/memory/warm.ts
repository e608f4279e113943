import { addressOf } from "../math/scalar";
import { scratch } from "../state/scratch";

const LINE: usize = 64;
const UNLIKELY = 0x7fc35a19;

/**
 * Brings records into the cache. WebAssembly cannot prefetch, but the misses of a run of loads
 * that need nothing from each other overlap, where those of the real work would come one by one.
 */
export class Warmer {
  sum: i32;

  constructor() {
    this.sum = 0;
  }

  /** Up to five lines of it. */
  touch<T>(record: T): void {
    const address = addressOf(record);
    const last = address + min(sizeOf<T>(), 5 * LINE) - sizeof<i32>();
    this.sum += load<i32>(address) + load<i32>(last);
    if (sizeOf<T>() > LINE) this.sum += load<i32>(address + LINE);
    if (sizeOf<T>() > 2 * LINE) this.sum += load<i32>(address + 2 * LINE);
    if (sizeOf<T>() > 3 * LINE) this.sum += load<i32>(address + 3 * LINE);
    if (sizeOf<T>() > 4 * LINE) this.sum += load<i32>(address + 4 * LINE);
  }
  /** Keeps the compilers from dropping the loads. */
  finish(): void {
    if (this.sum == UNLIKELY) scratch.unread = this.sum;
  }
}
