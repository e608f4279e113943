import { Zip, ZipPassThrough } from "fflate";
import { bakeCost } from "../../src/scene/bake-cost.ts";
import type { Bakeable, BakeClipOptions } from "../../src/scene/bake-plan.ts";
import { bakePoints } from "../../src/scene/bake-points.ts";

/** Of a zip without its 64-bit extension, with room for its own records. */
const LARGEST = { bytes: 4e9, files: 0xffff };

function checkSize(bytes: number, files: number): void {
  if (bytes <= LARGEST.bytes && files <= LARGEST.files) return;
  throw new Error("A zip holds 4 GB in 65,535 files. For more, run aplomb bake with -o shot.ply.");
}

/** A point cache as one download. Its numbers hardly compress, so they are only stored. */
export async function* zipPoints(
  simulation: Bakeable,
  options: BakeClipOptions,
): AsyncGenerator<Uint8Array> {
  const cost = bakeCost(simulation, { ...options, format: "ply" });
  checkSize(cost.bytes, cost.files);
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  let [bytes, frame] = [0, 0];
  for await (const file of bakePoints(simulation, options)) {
    const entry = new ZipPassThrough(`points_${String(frame++).padStart(4, "0")}.ply`);
    checkSize((bytes += file.length), frame);
    zip.add(entry);
    entry.push(file, true);
    yield* chunks.splice(0);
  }
  zip.end();
  yield* chunks;
}
