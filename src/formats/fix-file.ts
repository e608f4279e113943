import * as z from "zod/mini";
import { fix, type Fixed, type FixOptions } from "../motion/fix/fix.ts";
import { fixOptionKeys } from "../motion/fix/options.ts";
import type { Repair } from "../motion/fix/repairs.ts";
import type { Finding } from "../motion/findings/finding.ts";
import { InputError } from "../schema/input-error.ts";
import { parse } from "../schema/parse.ts";
import { ANIMATION_FORMATS, type AnimationFormat } from "./animation-codec.ts";
import { readAnimation } from "./animation-file.ts";
import { chooseTakes, listTakes } from "./choose-takes.ts";
import { checkFileKeys, type CheckFileOptions } from "./reports/check-file.ts";

export interface FixFileOptions extends CheckFileOptions, FixOptions {
  /** The format to write. Default: the file's own. */
  format?: AnimationFormat;
}

/** What a fix did to one of a file's animations. */
export interface FixedAnimation {
  readonly name: string;
  readonly repairs: readonly Repair[];
  /** The findings that are still there. */
  readonly left: readonly Finding[];
  /** After the fix. */
  readonly frameCount: number;
  readonly addedFrames: number;
  readonly fps: number;
}

/** What a fix did to a file, as plain JSON. */
export interface FixReport {
  readonly animations: readonly FixedAnimation[];
  readonly warnings: readonly string[];
}

export interface FixedFile {
  readonly report: FixReport;
  readonly format: AnimationFormat;
  readonly bytes: Uint8Array;
  /** How many animations the file has, be they chosen or not. */
  readonly takeCount: number;
}

export const fixFileKeys = {
  ...checkFileKeys,
  ...fixOptionKeys,
  format: z.optional(z.enum(ANIMATION_FORMATS)),
};

const familyOf = (format: AnimationFormat): AnimationFormat => (format === "gltf" ? "glb" : format);

/** Fixes each animation of a character's file, as `aplomb fix` does. */
export async function fixFile(data: Uint8Array, options: FixFileOptions): Promise<FixedFile> {
  parse(z.strictObject(fixFileKeys), options);
  const { file, read, animation, format: asked, ...settings } = options;
  const source = await readAnimation(data, { file, read, fps: settings.fps });
  const format = asked ?? source.format;
  const takes = chooseTakes(source.takes, animation);
  if (takes.length > 1 && familyOf(format) !== familyOf(source.format)) {
    const reason = `a change of format writes one animation. Choose it with "animation": ${listTakes(takes)}.`;
    throw new InputError([], reason, file);
  }
  const results: Fixed[] = [];
  for (const take of takes) results.push(await fix(take, settings));
  const { metersPerUnit, up } = results[0].before;
  const changed = results.filter(({ repairs }) => repairs.length > 0);
  const edits = (changed.length > 0 ? changed : results.slice(0, 1)).map(({ take }) => take);
  const bytes = await source.write(edits, { format, unit: metersPerUnit, up });
  const warnings = [...source.warnings, ...results.flatMap(({ before }) => before.warnings)];
  const report = { animations: results.map(factsOf), warnings: [...new Set(warnings)] };
  return { report, format, bytes, takeCount: source.takes.length };
}

function factsOf({ take: { name }, repairs, addedFrames, before, after }: Fixed): FixedAnimation {
  const { findings: left, frameCount } = after;
  return { name, repairs, left, frameCount, addedFrames, fps: before.fps };
}
