import { Zip, ZipPassThrough } from "fflate";
import { bakeCaches } from "../../src/scene/bake-caches.ts";
import { bakeCost } from "../../src/scene/bake-cost.ts";
import type { Bakeable, BakeClipOptions } from "../../src/scene/bake-plan.ts";
import { bakePoints } from "../../src/scene/bake-points.ts";

type Entry = [name: string, chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>];

/** Of a zip without its 64-bit extension, with room for its own records. */
const LARGEST = { bytes: 4e9, files: 0xffff };

const ENTRIES = {
  async *ply(simulation: Bakeable, options: BakeClipOptions): AsyncGenerator<Entry> {
    let frame = 0;
    for await (const file of bakePoints(simulation, options)) {
      yield [`points_${String(frame++).padStart(4, "0")}.ply`, [file]];
    }
  },
  async *pc2(simulation: Bakeable, options: BakeClipOptions): AsyncGenerator<Entry> {
    for (const { ending, chunks } of await bakeCaches(simulation, options)) {
      yield [`shot${ending}`, chunks];
    }
  },
};

/** A bake of several files as one download. Its numbers hardly compress, so they are only stored. */
export async function* zipBake(
  simulation: Bakeable,
  format: keyof typeof ENTRIES,
  options: BakeClipOptions,
): AsyncGenerator<Uint8Array> {
  function checkSize(bytes: number, files: number): void {
    if (bytes <= LARGEST.bytes && files <= LARGEST.files) return;
    const way = `run aplomb bake with -o shot.${format}`;
    throw new Error(`A zip holds 4 GB in 65,535 files. For more, ${way}.`);
  }
  const cost = bakeCost(simulation, { ...options, format });
  checkSize(cost.bytes, cost.files);
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  let [bytes, files] = [0, 0];
  for await (const [name, chunks] of ENTRIES[format](simulation, options)) {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    files++;
    for await (const chunk of chunks) {
      checkSize((bytes += chunk.length), files);
      entry.push(chunk);
      yield* ready.splice(0);
    }
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  yield* ready;
}
