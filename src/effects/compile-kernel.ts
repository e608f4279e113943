/** A kernel as `build/kernel/pack.ts` writes it. */
export interface PackedKernel {
  text: string;
  /** A tiny WebAssembly module, which turns the text at the start of its memory into the kernel. */
  unpacker: number[];
}

interface Unpacker {
  memory: WebAssembly.Memory;
  /** Gives the kernel's length. */
  unpack(): number;
}

export function unpackKernel({ text, unpacker }: PackedKernel): Uint8Array<ArrayBuffer> {
  const instance = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(unpacker)));
  const { memory, unpack } = instance.exports as unknown as Unpacker;
  const bytes = new Uint8Array(memory.buffer);
  new TextEncoder().encodeInto(text, bytes);
  return bytes.subarray(0, unpack());
}

export const compileKernel = (kernel: PackedKernel): WebAssembly.Module =>
  new WebAssembly.Module(unpackKernel(kernel));
