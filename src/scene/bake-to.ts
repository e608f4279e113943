import { bake, type BakeClipOptions } from "./bake.ts";
import { bakeCaches, type CacheFile } from "./bake-caches.ts";
import type { COSTED_FORMATS } from "./bake-formats.ts";
import { bakePoints } from "./bake-points.ts";
import type { Bakeable } from "./bake-plan.ts";

export type AnyBakeFormat = (typeof COSTED_FORMATS)[number];

/** Takes what a bake gives. */
export interface Destination {
  /** The files that belong together. The first ends in the format's extension. */
  files(files: readonly CacheFile[]): Promise<void>;
  /** A whole file for each frame. */
  frames(files: AsyncIterable<Uint8Array>): Promise<void>;
}

/** Bakes in any format, be it of one file or of many. */
export async function bakeTo(
  destination: Destination,
  simulation: Bakeable,
  { format, ...options }: BakeClipOptions & { format: AnyBakeFormat },
): Promise<void> {
  if (format === "ply") return destination.frames(bakePoints(simulation, options));
  if (format === "pc2") return destination.files(await bakeCaches(simulation, options));
  const chunks = bake(simulation, { ...options, format });
  return destination.files([{ ending: `.${format}`, chunks }]);
}
