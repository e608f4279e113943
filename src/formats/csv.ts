import type { Frame } from "../simulation/simulation.ts";
import { textCell } from "./csv-text.ts";
import { poseRows } from "./pose-rows.ts";

/** Characters gathered before they are handed on, so that a small scene is not a write a row. */
const CHUNK_LENGTH = 1 << 16;

/** A row for each moving object and frame, in chunks as the frames come. */
export async function* encodeCsv(
  frames: AsyncIterable<Frame & { readonly time: number }>,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  const cells = new Map<string, string>();
  let text: string | undefined;
  for await (const { columns, rows } of poseRows(frames)) {
    text ??= `${columns.join()}\n`;
    for (const [time, name, ...pose] of rows) {
      if (!cells.has(name)) cells.set(name, textCell(name));
      text += `${time},${cells.get(name)},${pose.join()}\n`;
    }
    // Particles bring new names without end.
    if (cells.size > 2 * rows.length) cells.clear();
    if (text.length < CHUNK_LENGTH) continue;
    yield encoder.encode(text);
    text = "";
  }
  yield encoder.encode(text);
}
