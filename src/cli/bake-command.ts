import type { Command } from "commander";
import { BAKE_FORMATS } from "../scene/bake-formats.ts";
import { bake, playScene } from "../scene/index.ts";
import { blameFlagOrScene } from "./blame.ts";
import { toNumber } from "./flags.ts";
import { isModule, openScene } from "./open-scene.ts";
import { formatOf } from "./output-format.ts";
import { withProgress } from "./progress.ts";
import { replaceFile } from "./replace-file.ts";

interface BakeFlags {
  output: string;
  fps?: number;
  duration?: number;
  tolerance?: number;
  maxTargets?: number;
}

const EXTENSIONS = BAKE_FORMATS.map((format) => `.${format}`).join(", ");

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
    .action(bakeFile);
}

async function bakeFile(sceneFile: string, { output, ...options }: BakeFlags): Promise<void> {
  const scene = await openScene(sceneFile, { output });
  const format = formatOf(output, BAKE_FORMATS);
  let frames = 0;
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  try {
    await withProgress((report) => {
      const onProgress = (done: number, total: number): void => report((frames = done), total);
      const chunks = bake(playScene(scene), { ...options, format, onProgress, onWarning });
      return replaceFile(output, chunks, { mayHang: isModule(sceneFile) });
    });
  } catch (error) {
    throw blameFlagOrScene(error, options, scene, sceneFile);
  }
  for (const warning of warnings) console.error(`${output}: warning: ${warning}`);
  console.log(`Wrote ${output}: ${frames} ${frames === 1 ? "frame" : "frames"}.`);
}
