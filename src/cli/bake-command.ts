import type { Command } from "commander";
import { costInWords, isCostly } from "../scene/bake-cost-words.ts";
import { COSTED_FORMATS } from "../scene/bake-formats.ts";
import {
  bake,
  bakeCaches,
  type BakeClipOptions,
  bakeCost,
  bakePoints,
  playScene,
  type ScenePlayer,
} from "../scene/index.ts";
import { quote } from "../schema/index.ts";
import { blameFlagOrScene } from "./blame.ts";
import { onFile } from "../disk/file-error.ts";
import { toNumber } from "./flags.ts";
import { isModule, openScene } from "../disk/open-scene.ts";
import { formatOf } from "../disk/output-format.ts";
import { withProgress } from "./progress.ts";
import { findTarget, replaceFile, replaceFiles } from "../disk/replace-file.ts";
import { replaceSequence, Sequence } from "../disk/replace-sequence.ts";

interface BakeFlags {
  output: string;
  fps?: number;
  duration?: number;
  tolerance?: number;
  maxTargets?: number;
  estimate?: boolean;
}

const EXTENSIONS = COSTED_FORMATS.map((format) => `.${format}`).join(", ");

export function define(command: Command): void {
  command
    .argument("<scene>", "the scene: JSON, or a .js or .mjs module")
    .requiredOption("-o, --output <file>", `the file to write: ${EXTENSIONS}`)
    .option("--fps <number>", "frames per second (default: the scene's rate)", toNumber)
    .option("--duration <seconds>", "how long to simulate (default: the scene's)", toNumber)
    .option(
      "--tolerance <metres>",
      "the error that fewer keys may cause (default: 0.001)",
      toNumber,
    )
    .option("--max-targets <count>", "the most morph targets for a mesh (default: 64)", toNumber)
    .option("--estimate", "say what the bake would cost, and write nothing")
    .action(bakeFile);
}

/** Writes the caches and their scene, and gives a line about each, to say where it goes. */
async function writeCaches(output: string, player: ScenePlayer, options: BakeClipOptions) {
  await onFile(output, "write", () => findTarget(output));
  const stem = output.slice(0, -".pc2".length);
  const files = (await bakeCaches(player, options)).map((each, i) => ({
    ...each,
    file: i === 0 ? output : stem + each.ending,
  }));
  await replaceFiles(files);
  return files.map(({ file, mesh }) =>
    mesh === undefined
      ? `  ${file}: the scene. Import it, and give each mesh above a mesh cache modifier.`
      : `  ${file}: the vertices of ${quote(mesh)}`,
  );
}

async function bakeFile(sceneFile: string, flags: BakeFlags): Promise<void> {
  const { output, estimate, ...options } = flags;
  const scene = await openScene(sceneFile, { output, mayImport: true });
  const format = formatOf(output, COSTED_FORMATS);
  const sequence = new Sequence(output);
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  let frames: number;
  const contents: string[] = [];
  try {
    const player = playScene(scene);
    const cost = bakeCost(player, { ...options, format });
    const forecast = `${output} will take ${costInWords(cost)}.`;
    if (estimate) return console.log(forecast);
    if (isCostly(cost)) console.error(forecast);
    frames = cost.frames;
    await withProgress(async (onProgress) => {
      const settings = { ...options, onProgress, onWarning };
      const mayHang = isModule(sceneFile);
      if (format === "pc2") contents.push(...(await writeCaches(output, player, settings)));
      else if (format === "ply")
        await replaceSequence(sequence, bakePoints(player, settings), { count: frames, mayHang });
      else await replaceFile(output, bake(player, { ...settings, format }), { mayHang });
    });
  } catch (error) {
    throw blameFlagOrScene(error, options, scene, sceneFile);
  }
  const span = (first: number, last: number): string =>
    [...new Set([first, last])].map((frame) => sequence.pathOf(frame)).join(" to ");
  const stale = format === "ply" ? sequence.existing().filter((frame) => frame >= frames) : [];
  if (stale.length > 0) {
    const older = span(stale[0], stale[stale.length - 1]);
    onWarning(`an older, longer bake left ${older}, which a player will take as part of this one.`);
  }
  for (const warning of warnings) console.error(`${output}: warning: ${warning}`);
  const written = format === "ply" ? span(0, frames - 1) : output;
  console.log(`Wrote ${written}: ${frames} ${frames === 1 ? "frame" : "frames"}.`);
  for (const line of contents) console.log(line);
}
