import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { printable } from "../formats/printable.ts";

export async function print(
  chunks: AsyncIterable<Uint8Array> | (string | Uint8Array)[],
): Promise<void> {
  try {
    await pipeline(Readable.from(chunks), process.stdout);
  } catch (error) {
    // The reader has all that it wants, as `head` does.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  }
}

export function warn(file: string, warnings: readonly string[]): void {
  for (const warning of warnings) {
    const placed = warning.startsWith(file) ? warning : `${file}  ${warning}`;
    console.error(`Warning: ${printable(placed)}`);
  }
}
