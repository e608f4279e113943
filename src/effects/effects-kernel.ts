import { compileKernel } from "./compile-kernel.ts";
import { binary } from "./generated/binary.ts";
import { HEAP_START, type KernelExports, STACK_BYTES } from "./generated/layout.ts";

/** The bytes in a word. The generated layouts count in words, and the kernel's addresses in bytes. */
export const WORD = 4;
const PAGE = 65536;

let compiled: WebAssembly.Module | undefined;

function outOfMemory(): never {
  throw new RangeError("The effect needs more than its 2 GB of memory. Ask for fewer items.");
}

/** One instance of the kernel of noise, particles and flocks, with a memory of its own. */
export class EffectsKernel {
  readonly exports: KernelExports;
  // Growing the memory replaces these, so never keep one across a call that may allocate.
  floats!: Float32Array<ArrayBuffer>;
  ints!: Int32Array<ArrayBuffer>;
  doubles!: Float64Array<ArrayBuffer>;
  /** Makes the memory reach this word and no further, where the heap would take a sixteenth more. */
  readonly growTo: (word: number) => void;

  constructor() {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(HEAP_START / PAGE) });
    const memoryGrew = (): void => {
      this.floats = new Float32Array(memory.buffer);
      this.ints = new Int32Array(memory.buffer);
      this.doubles = new Float64Array(memory.buffer);
    };
    this.growTo = (word) => {
      if (word < this.ints.length) return;
      memory.grow(Math.ceil(((word - this.ints.length) * WORD) / PAGE) + 1);
      memoryGrew();
    };
    const imports = { env: { memory }, host: { outOfMemory, memoryGrew } };
    this.exports = new WebAssembly.Instance((compiled ??= compileKernel(binary)), imports)
      .exports as unknown as KernelExports;
    this.exports.stackTop.value = STACK_BYTES;
    memoryGrew();
  }

  /** The first word of a new block of zeros, which starts on a cache line. */
  allocate(words: number): number {
    if (words * WORD >= 0x80000000) outOfMemory();
    const start = this.exports.allocate(words * WORD) / WORD;
    this.ints.fill(0, start, start + words);
    return start;
  }
}
