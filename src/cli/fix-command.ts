import type { Command } from "commander";
import type { UpAxis } from "../clip/take.ts";
import type { AnimationFormat } from "../formats/animation-codec.ts";
import { chooseTakes, listTakes } from "../formats/choose-takes.ts";
import { printable } from "../formats/printable.ts";
import { fix, type Fixed } from "../motion/fix/fix.ts";
import type { FindingKind } from "../motion/findings/finding.ts";
import { addAnalysisFlags, addBodyFlags } from "./clip-flags.ts";
import { addClipAndOutput, checkOutput, type RewriteFlags } from "./clip-output.ts";
import { fileError } from "../disk/file-error.ts";
import { toNumber } from "./flags.ts";
import { blameFlag, openClip, optionsOf, warn } from "./open-clip.ts";
import { print } from "./print.ts";
import { replaceFile } from "../disk/replace-file.ts";

const REMEDIES: Partial<Record<FindingKind, string>> = {
  spin: "--keep-momentum",
  topple: "--retime-topples",
  slide: "--pin-feet",
  penetration: "--pin-feet",
};

export function define(command: Command): void {
  addClipAndOutput(command)
    .optionsGroup("The fix:")
    .option("--keep <what>", "a flight's timing or its height (default: timing)", (text) =>
      text.trim().toLowerCase(),
    )
    .option("--strength <0-1>", "how much of each fix to apply (default: 1)", toNumber)
    .option("--blend <seconds>", "before take-off and after landing (default: 0.25)", toNumber)
    .option("--keep-momentum", "turn the root so that spin is constant in the air")
    .option("--retime-topples", "give a fall the timing of an inverted pendulum")
    .option("--pin-feet", "pin feet that slide, and lift them out of the floor")
    .action((path: string, flags: RewriteFlags) =>
      fixFile(path, flags).catch((error) => Promise.reject(blameFlag(error, command, path))),
    );
  addBodyFlags(command);
  addAnalysisFlags(command);
}

async function fixFile(path: string, { output, overwrite, ...flags }: RewriteFlags): Promise<void> {
  const format = checkOutput(path, output, overwrite);
  const options = await optionsOf(flags);
  const file = await openClip(path, flags.fps);
  const takes = chooseTakes(file.takes, flags.animation);
  if (takes.length > 1 && familyOf(format) !== familyOf(file.format)) {
    const reason = `a change of format writes one animation. Choose it with --animation: ${listTakes(takes)}.`;
    throw fileError(path, reason);
  }
  const results: Fixed[] = [];
  async function* fixed(): AsyncGenerator<Uint8Array> {
    for (const take of takes) results.push(await fix(take, options));
    const { metersPerUnit, up } = results[0].before;
    const changed = results.filter(({ repairs }) => repairs.length > 0);
    const edits = (changed.length > 0 ? changed : results.slice(0, 1)).map(({ take }) => take);
    yield await file.write(edits, { format, metersPerUnit, up: up as UpAxis });
  }
  await replaceFile(output, fixed());
  warn(path, [...new Set([...file.warnings, ...results.flatMap(({ before }) => before.warnings)])]);
  const lines = results.flatMap((result) =>
    file.takes.length > 1
      ? [`${result.take.name}:`, ...account(result).map((line) => `  ${line}`)]
      : account(result),
  );
  await print([...lines, `Wrote ${output}.`].map((line) => `${printable(line)}\n`));
}

function familyOf(format: AnimationFormat): AnimationFormat {
  return format === "gltf" ? "glb" : format;
}

/** What was changed in a take, and what is left. */
function account({ repairs, addedFrames, before, after }: Fixed): string[] {
  if (before.findings.length === 0) return ["Nothing to fix."];
  const seconds = (Math.abs(addedFrames) / before.fps).toFixed(2);
  const length = `Length: ${after.frameCount} frames instead of ${before.frameCount}, ${seconds} s ${addedFrames > 0 ? "longer" : "shorter"}.`;
  const left = after.findings.map(({ kind, message }) => {
    const untried = REMEDIES[kind] && !repairs.some((repair) => repair.kind === kind);
    return `Left: ${message}${untried ? ` (${REMEDIES[kind]} mends this)` : ""}`;
  });
  return [
    ...repairs.map(({ message }) => `Fixed ${message}`),
    ...(addedFrames === 0 ? [] : [length]),
    ...(left.length > 0 ? left : ["No findings are left."]),
  ];
}
