import { extname } from "node:path";
import type { Command } from "commander";
import { BAKE_FORMATS, type BakeFormat } from "../scene/bake-formats.ts";
import { bake, playScene } from "../scene/index.ts";
import { InputError } from "../schema/index.ts";
import { fileError } from "./file-error.ts";
import { toNumber } from "./flags.ts";
import { openScene } from "./open-scene.ts";
import { withProgress } from "./progress.ts";
import { replaceFile } from "./replace-file.ts";

interface BakeFlags {
  output: string;
  fps?: number;
  duration?: number;
  tolerance?: number;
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
    .action(bakeFile);
}

async function bakeFile(sceneFile: string, { output, ...options }: BakeFlags): Promise<void> {
  const scene = await openScene(sceneFile, { output });
  const format = formatOf(output);
  let frames = 0;
  try {
    await withProgress((report) => {
      const onProgress = (done: number, total: number): void => report((frames = done), total);
      return replaceFile(output, bake(playScene(scene), { ...options, format, onProgress }));
    });
  } catch (error) {
    if (!(error instanceof InputError) || error.place !== undefined) throw error;
    // The library names an option, which came either from a flag or from the scene.
    const { path, reason } = error;
    if (path[0] in options) throw fileError(sceneFile, `--${path[0]}: ${reason}`);
    throw scene.errorAt(path, reason, error.cause);
  }
  console.log(`Wrote ${output}: ${frames} ${frames === 1 ? "frame" : "frames"}.`);
}

function formatOf(output: string): BakeFormat {
  const extension = extname(output).toLowerCase();
  const format = BAKE_FORMATS.find((known) => extension === `.${known}`);
  if (format) return format;
  throw fileError(output, `the extension chooses the format, and must be one of ${EXTENSIONS}.`);
}
