/** Kernels are kept as hex. It is longer than base64 but keeps bytes apart, so it gzips a sixth smaller. */
export function compileKernel(hex: string): WebAssembly.Module {
  // Node's own decoder is many times as fast as the loop.
  if (globalThis.Buffer) return new WebAssembly.Module(Buffer.from(hex, "hex"));
  // "a" to "f" have bit 6 set, and 1 to 6 in their low bits.
  const digits = new TextEncoder().encode(hex);
  const bytes = new Uint8Array(digits.length / 2);
  for (let i = 0; i < bytes.length; i++) {
    const high = digits[2 * i];
    const low = digits[2 * i + 1];
    bytes[i] = ((high + 9 * (high >> 6)) << 4) | ((low + 9 * (low >> 6)) & 15);
  }
  return new WebAssembly.Module(bytes);
}
