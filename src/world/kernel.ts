import { compileKernel } from "../effects/compile-kernel.ts";
import type { Quat, Vec3 } from "../math/index.ts";
import { binary } from "./generated/binary.ts";
import {
  HEAP_RECORD,
  HEAP_START,
  HeapLayout,
  type KernelExports,
  ListLayout as List,
  NeighborsLayout,
  SCRATCH_RECORD,
  ScratchLayout,
  STACK_BYTES,
  STATE_RECORD,
} from "./generated/layout.ts";
import { type Profile, Stopwatch } from "./profile.ts";

/** The bytes in a word. JavaScript addresses the kernel's memory by words. */
export const WORD = 4;
export const STATE = STATE_RECORD / WORD;
export const SCRATCH = SCRATCH_RECORD / WORD;
const PAGE = 65536;

/** Where a kernel `List` lies, as the generated layouts give it. */
export interface ListLayout {
  readonly data: number;
  readonly length: number;
  readonly capacity: number;
  readonly itemSize: number;
}

export interface KernelSetup {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  /** Bytes at the start of the heap that it must leave alone. */
  reserved: number;
}

export const pagesFor = (reserved: number): number => Math.ceil((HEAP_START + reserved) / PAGE);

let compiled: WebAssembly.Module | undefined;

/** What a retired kernel left, all zeros. A large one would take longer to clear than to make. */
let spare: WebAssembly.Memory | undefined;
const MAX_SPARE_BYTES = 64 << 20;

function plainSetup(): KernelSetup {
  const module = (compiled ??= compileKernel(binary));
  const memory = spare ?? new WebAssembly.Memory({ initial: pagesFor(0) });
  spare = undefined;
  return { module, memory, reserved: 0 };
}

function outOfMemory(): never {
  throw new RangeError(
    "The world needs more than its 2 GB of memory. Is a mesh huge, or are thousands of bodies in one place?",
  );
}

/** One instance of the WebAssembly kernel, with a memory of its own. */
export class Kernel {
  readonly exports: KernelExports;
  // Growing the memory replaces these, so never keep one across a call to the kernel.
  floats!: Float32Array;
  ints!: Int32Array;
  readonly #memory: WebAssembly.Memory;
  readonly #reserved: number;
  #stopwatch: Stopwatch | undefined;

  constructor({ module, memory, reserved }: KernelSetup = plainSetup()) {
    const host = {
      outOfMemory,
      memoryGrew: (): void => {
        this.floats = new Float32Array(memory.buffer);
        this.ints = new Int32Array(memory.buffer);
      },
      checkWorkers: (round: number): void => this.checkWorkers?.(round),
      endStage: (stage: number): void => this.#stopwatch!.endStage(stage),
    };
    this.exports = new WebAssembly.Instance(module, { env: { memory }, host })
      .exports as unknown as KernelExports;
    this.#memory = memory;
    this.#reserved = reserved;
    host.memoryGrew();
    this.clear();
  }

  /** Steps are timed from the first time that this is read. */
  get profile(): Profile {
    return (this.#stopwatch ??= new Stopwatch()).profile;
  }

  protected checkWorkers?(round: number): void;

  /** Forgets everything, and keeps the memory for reuse. */
  clear(): void {
    this.ints.fill(0, HEAP_RECORD / WORD, HEAP_START / WORD);
    this.ints[HEAP_RECORD / WORD + HeapLayout.used] = this.#reserved;
    this.exports.stackTop.value = STACK_BYTES;
  }

  /** Leaves its memory to the next plain kernel. It must be plain itself, and never be used again. */
  retire(): void {
    if (this.ints.byteLength > MAX_SPARE_BYTES) return;
    this.ints.fill(0);
    spare = this.#memory;
  }

  step(): void {
    this.ints[SCRATCH + ScratchLayout.isProfiling] = this.#stopwatch ? 1 : 0;
    this.#stopwatch?.start();
    this.exports.step();
  }

  /** The first word of an item of a list in the state, or in another record. */
  item(list: ListLayout, index: number, record = STATE): number {
    const ints = this.ints;
    return (ints[record + list.data] + index * ints[record + list.itemSize]) >> 2;
  }

  /** Sets the length of the list at the word `list`. New items are not cleared. */
  resize(list: number, length: number, itemWords: number): void {
    if (length > this.ints[list + List.capacity])
      this.exports.growList(list * WORD, length, itemWords * WORD);
    this.ints[list + List.length] = length;
  }

  /** A view of one of the state's lists of integers. */
  items(list: ListLayout): Int32Array {
    const start = this.item(list, 0);
    return this.ints.subarray(start, start + this.ints[STATE + list.length]);
  }

  /** The ends of a graph's links that meet at a body. Link `i` has the ends `2i` and `2i + 1`. */
  linksOf({ heads, ends }: { heads: ListLayout; ends: ListLayout }, body: number): number[] {
    const found: number[] = [];
    let end = this.ints[this.item(heads, body)];
    for (; end >= 0; end = this.ints[this.item(ends, end) + NeighborsLayout.next]) found.push(end);
    return found;
  }

  readVec3(word: number): Vec3 {
    const floats = this.floats;
    return [floats[word], floats[word + 1], floats[word + 2]];
  }

  readQuat(word: number): Quat {
    const floats = this.floats;
    return [floats[word], floats[word + 1], floats[word + 2], floats[word + 3]];
  }

  write(word: number, values: ArrayLike<number>): void {
    const floats = this.floats;
    for (let i = 0; i < values.length; i++) floats[word + i] = values[i];
  }
}
