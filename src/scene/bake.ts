import * as z from "zod/mini";
import type { Clip } from "../clip/index.ts";
import { encodeCsv } from "../formats/csv.ts";
import { encodeFbx, encodeGlb, encodeGltf } from "../formats/index.ts";
import { encodePoseWorkbook } from "../formats/xlsx/pose-workbook.ts";
import { parse } from "../schema/index.ts";
import { recordClip } from "./bake-clip.ts";
import { type BakeFormat, BAKE_FORMATS } from "./bake-formats.ts";
import { moments } from "./bake-frames.ts";
import { tellingOfMeshes } from "./bake-meshes.ts";
import { type Bakeable, type BakeClipOptions, planFile } from "./bake-plan.ts";

export type { Bakeable, BakeClipOptions, BakeFormat };

/** What `bake()` takes. */
export interface BakeOptions extends BakeClipOptions {
  /** The kind of file to make. */
  format: BakeFormat;
}

const CLIP_ENCODERS = { glb: encodeGlb, gltf: encodeGltf, fbx: encodeFbx };

const TABLE_ENCODERS = { csv: encodeCsv, xlsx: encodePoseWorkbook };

/**
 * Runs a simulation and gives the bytes of an animation file, in chunks. Bad options throw at
 * once; the simulation moves on only as chunks are asked for.
 *
 * @example
 * await writeFile("shot.glb", bake(playScene(scene), { format: "glb", fps: 24 }));
 */
export function bake(simulation: Bakeable, options: BakeOptions): AsyncIterable<Uint8Array> {
  const { format, ...clipOptions } = { ...options };
  parse(z.enum(BAKE_FORMATS), format, ["format"]);
  const plan = planFile(simulation, clipOptions, format);
  if (format === "csv" || format === "xlsx") {
    return TABLE_ENCODERS[format](
      tellingOfMeshes(moments(simulation, plan, { betweenFrames: false }), format, plan),
    );
  }
  return (async function* () {
    yield* CLIP_ENCODERS[format](await recordClip(simulation, plan));
  })();
}

/**
 * Runs a simulation and gives its motion as a clip with reduced keys: a node for each object.
 *
 * @example
 * const clip = await bakeClip(playScene(scene), { tolerance: 0.0001 });
 */
export async function bakeClip(simulation: Bakeable, options: BakeClipOptions = {}): Promise<Clip> {
  return recordClip(simulation, planFile(simulation, options, "glb"));
}
