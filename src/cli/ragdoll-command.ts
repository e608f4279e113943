import type { Command } from "commander";
import { chooseTakes, listTakes } from "../formats/choose-takes.ts";
import { joinLines, premiseLines } from "../formats/reports/text.ts";
import { ragdollFrom, type RagdollResult } from "../motion/ragdoll/ragdoll-from.ts";
import { addBodyFlags } from "./clip-flags.ts";
import { addOutputFlags, checkOutput, type RewriteFlags } from "./clip-output.ts";
import { fileError } from "../disk/file-error.ts";
import { toNumber, toNumberOrName } from "./flags.ts";
import { blameFlag } from "./blame.ts";
import { openClip, optionsOf } from "./open-clip.ts";
import { print, warn } from "./print.ts";
import { replaceFile } from "../disk/replace-file.ts";

interface RagdollFlags extends RewriteFlags {
  frame: number;
}

const toNumbers = (text: string): number[] =>
  text
    .trim()
    .split(/\s*[,;\s]\s*/)
    .map(toNumber);

export function define(command: Command): void {
  command.argument("<clip>", "a BVH, glTF, VRM or FBX file");
  addOutputFlags(command)
    .optionsGroup("The fall:")
    .requiredOption("--frame <number>", "the last frame of the clip to keep, from 0", toNumber)
    .option("--duration <seconds>", "its length (default: until the body lies still)", toNumber)
    .option("--blow <x,y,z>", "an impulse in N·s along the file's axes; 60 is a shove", toNumbers)
    .option("--blow-at <bone>", "the bone or role that takes it (default: chest)")
    .option(
      "--strength <number>",
      "how firmly the pose is held: 0 limp, 1 with all force",
      toNumber,
    )
    .option("--friction <number>", "against the floor (default: 0.7)", toNumber)
    .option("--gravity <m/s²>", "or earth, moon, mars, floaty or snappy (default: earth)", (text) =>
      toNumberOrName(text.trim().toLowerCase()),
    )
    .option("--floor <height>", "in the file's unit (default: where the feet rest)", toNumber)
    .option("--floor-speed <m/s>", "of a clip on the spot; 0 lets it fall on the spot", toNumber)
    .action((path: string, flags: RagdollFlags) =>
      dropFile(path, flags).catch((error) => Promise.reject(blameFlag(error, command, path))),
    );
  addBodyFlags(command);
}

async function dropFile(
  path: string,
  { output, overwrite, ...flags }: RagdollFlags,
): Promise<void> {
  const format = checkOutput(path, output, overwrite);
  const options = await optionsOf(flags);
  const file = await openClip(path, flags.fps);
  const takes = chooseTakes(file.takes, flags.animation);
  if (takes.length > 1) {
    throw fileError(path, `choose one animation with --animation: ${listTakes(takes)}.`);
  }
  const result = await ragdollFrom(takes[0], options);
  const { take, metersPerUnit: unit, up } = result;
  async function* bytes(): AsyncGenerator<Uint8Array> {
    yield await file.write(take, { format, unit, up });
  }
  await replaceFile(output, bytes());
  warn(path, file.warnings);
  await print([
    joinLines([...premiseLines(result), account(result, flags.frame), `Wrote ${output}.`]),
  ]);
}

function account({ take, settled, fps, mass }: RagdollResult, frame: number): string {
  const last = take.frameCount - 1;
  const seconds = ((last - frame) / fps).toFixed(2);
  const end = `${settled ? "at rest" : "in motion"}. The body has ${Number(mass.toPrecision(3))} kg`;
  return `Frames ${frame + 1}-${last} fall for ${seconds} s, and end ${end} (--mass).`;
}
