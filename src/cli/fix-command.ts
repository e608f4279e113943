import type { Command } from "commander";
import { readBytes } from "../disk/read-text.ts";
import { replaceFile } from "../disk/replace-file.ts";
import type { FixResult } from "../explore/batches/fix-files.ts";
import { ANIMATION_FORMATS, type AnimationFormat } from "../formats/animation-codec.ts";
import { type FixedAnimation, type FixedFile, fixFile } from "../formats/fix-file.ts";
import { printable } from "../formats/printable.ts";
import type { FindingKind } from "../motion/findings/finding.ts";
import type { InputError } from "../schema/input-error.ts";
import { BATCH_HEADING, formatFlag, isBatch, tellBatch } from "./batch.ts";
import { blameFlag } from "./blame.ts";
import { addAnalysisFlags, addBodyFlags } from "./clip-flags.ts";
import { addOutputFlags, checkOutput, type RewriteFlags } from "./clip-output.ts";
import { toNumber } from "./flags.ts";
import { optionsOf } from "./open-clip.ts";
import { print, warn } from "./print.ts";
import { addRunFlags, type RunFlags } from "./run-flags.ts";

interface FixFlags extends RewriteFlags, RunFlags {
  format?: AnimationFormat;
}

const REMEDIES: Partial<Record<FindingKind, string>> = {
  spin: "--keep-momentum",
  topple: "--retime-topples",
  slide: "--pin-feet",
  penetration: "--pin-feet",
};

export function define(command: Command): void {
  command.argument("<clips...>", "BVH, glTF, VRM or FBX files, or folders");
  addOutputFlags(command, "; for many, a folder")
    .optionsGroup("The fix:")
    .option("--keep <what>", "a flight's timing or its height (default: timing)", (text) =>
      text.trim().toLowerCase(),
    )
    .option("--strength <share>", "how much of each fix to apply (default: 1)", toNumber)
    .option("--blend <seconds>", "before take-off and after landing (default: 0.25)", toNumber)
    .option("--keep-momentum", "turn the root so that spin is constant in the air")
    .option("--retime-topples", "give a fall the timing of an inverted pendulum")
    .option("--pin-feet", "pin feet that slide, and lift them out of the floor")
    .action(async (paths: string[], flags: FixFlags) => {
      const isMany = isBatch(paths, flags, ANIMATION_FORMATS);
      await (isMany ? fixMany(paths, flags, command) : fixOne(paths[0], flags)).catch((error) =>
        Promise.reject(blameFlag(error, command, isMany ? undefined : paths[0])),
      );
    });
  addBodyFlags(command);
  addAnalysisFlags(command);
  addRunFlags(command, BATCH_HEADING).addOption(formatFlag(ANIMATION_FORMATS, "each file's own"));
}

async function fixOne(file: string, { output, overwrite, workers, ...flags }: FixFlags) {
  const format = checkOutput(file, output, overwrite);
  const options = { ...(await optionsOf(flags)), animation: flags.animation, file, format };
  const data = await readBytes(file);
  let fixed: FixedFile | undefined;
  async function* bytes(): AsyncGenerator<Uint8Array> {
    fixed = await fixFile(data, { ...options, read: readBytes });
    yield fixed.bytes;
  }
  await replaceFile(output, bytes());
  const { report, takeCount } = fixed!;
  warn(file, report.warnings);
  const lines = [...accountOfAll(report.animations, takeCount > 1), `Wrote ${output}.`];
  await print(lines.map((line) => `${printable(line)}\n`));
}

async function fixMany(paths: string[], flags: FixFlags, command: Command): Promise<void> {
  const { fixFiles } = await import("../explore/batches/fix-files.ts");
  const options = { ...(await optionsOf(flags)), animation: flags.animation };
  const reword = (error: InputError, file: string): InputError => blameFlag(error, command, file);
  const linesOf = ({ written, animations }: FixResult): string[] => [
    `Wrote ${written[0]}:`,
    ...indented(accountOfAll(animations, animations.length > 1)),
  ];
  await tellBatch((hooks) => fixFiles(paths, { ...options, ...hooks, reword }), {
    verb: "written",
    linesOf,
  });
}

const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function accountOfAll(animations: readonly FixedAnimation[], byName: boolean): string[] {
  return animations.flatMap((one) =>
    byName ? [`${one.name}:`, ...indented(account(one))] : account(one),
  );
}

/** What was changed in a take, and what is left. */
function account({
  repairs,
  left: findings,
  frameCount,
  addedFrames,
  fps,
}: FixedAnimation): string[] {
  if (repairs.length + findings.length === 0) return ["Nothing to fix."];
  const seconds = (Math.abs(addedFrames) / fps).toFixed(2);
  const length = `Length: ${frameCount} frames instead of ${frameCount - addedFrames}, ${seconds} s ${addedFrames > 0 ? "longer" : "shorter"}.`;
  const left = findings.map(({ kind, message }) => {
    const untried = REMEDIES[kind] && !repairs.some((repair) => repair.kind === kind);
    return `Left: ${message}${untried ? ` (${REMEDIES[kind]} mends this)` : ""}`;
  });
  return [
    ...repairs.map(({ message }) => `Fixed ${message}`),
    ...(addedFrames === 0 ? [] : [length]),
    ...(left.length > 0 ? left : ["No findings are left."]),
  ];
}
