import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { printable } from "../formats/printable.ts";

export async function print(
  chunks: AsyncIterable<Uint8Array> | (string | Uint8Array)[],
): Promise<void> {
  // Ending a socket would close it for the commands that follow in a script too.
  await pipeline(Readable.from(chunks), process.stdout, { end: false }).catch(allowClosedPipe);
}

/** The reader has all that it wants, as `head` does, and the work goes on. */
export function allowClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}

export function warn(file: string, warnings: readonly string[]): void {
  for (const warning of warnings) {
    const placed = warning.startsWith(file) ? warning : `${file}  ${warning}`;
    console.error(`Warning: ${printable(placed)}`);
  }
}
