import type { Quat, Vec3 } from "../math/index.ts";
import { binary } from "./generated/binary.ts";
import {
  HEAP_RECORD,
  HEAP_START,
  type KernelExports,
  NeighborsLayout,
  SCRATCH_RECORD,
  STACK_BYTES,
  STATE_RECORD,
} from "./generated/layout.ts";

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

let compiled: WebAssembly.Module | undefined;

function compileOnce(): WebAssembly.Module {
  if (!compiled) {
    const text = atob(binary);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    compiled = new WebAssembly.Module(bytes);
  }
  return compiled;
}

function outOfMemory(): never {
  throw new RangeError(
    "The world needs more than its 2 GB of memory. Are thousands of bodies in the same place?",
  );
}

/** One instance of the WebAssembly kernel, with a memory of its own. */
export class Kernel {
  readonly exports: KernelExports;
  readonly #memory = new WebAssembly.Memory({ initial: Math.ceil(HEAP_START / PAGE) });
  #floats = new Float32Array(0);
  #ints = new Int32Array(0);

  constructor(module: WebAssembly.Module = compileOnce()) {
    const imports = { env: { memory: this.#memory }, host: { outOfMemory } };
    this.exports = new WebAssembly.Instance(module, imports).exports as unknown as KernelExports;
    this.clear();
  }

  /** Forgets everything, and keeps the memory for reuse. */
  clear(): void {
    this.ints.fill(0, HEAP_RECORD / WORD, HEAP_START / WORD);
    this.exports.stackTop.value = STACK_BYTES;
  }

  // Growing the memory empties the old views, so never keep one across a call to the kernel.
  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.#memory.buffer);
    return this.#floats;
  }

  get ints(): Int32Array {
    if (this.#ints.length === 0) this.#ints = new Int32Array(this.#memory.buffer);
    return this.#ints;
  }

  /** The first word of an item of a list in the state, or in another record. */
  item(list: ListLayout, index: number, record = STATE): number {
    const ints = this.ints;
    return (ints[record + list.data] + index * ints[record + list.itemSize]) >> 2;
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
