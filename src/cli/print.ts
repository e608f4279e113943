import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";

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
