import { basename, dirname, join } from "node:path";
import type { Command } from "commander";
import { NoiseTexture } from "../noise/texture/noise-texture.ts";
import type { NoiseTextureOptions } from "../noise/texture/options.ts";
import { withFlags } from "./blame.ts";
import { toList, toNumber } from "./flags.ts";
import { formatOf } from "../disk/output-format.ts";
import { replaceFile } from "../disk/replace-file.ts";

export function define(command: Command): void {
  command
    .requiredOption(
      "-o, --output <file>",
      "the .png to write; a name with ### gives a file for each frame",
    )
    .option("--width <pixels>", "(default: 512)", toNumber)
    .option("--height <pixels>", "(default: the width)", toNumber)
    .option("--seed <number>", "each gives unrelated noise (default: 0)", toNumber)
    .option("--style <name>", "plain, ridge or marble (default: plain)")
    .option("--frequency <number>", "cells across the picture (default: 4)", toNumber)
    .option("--octaves <count>", "layers of detail (default: 5)", toNumber)
    .option("--persistence <share>", "each layer's height over the last's (default: 0.5)", toNumber)
    .option(
      "--frequency-gain <number>",
      "each layer's frequency over the last's (default: 2)",
      toNumber,
    )
    .option("--stripes <number>", "marble's, across the picture (default: the frequency)", toNumber)
    .option(
      "--warp <share>",
      "how far it is smeared, as a share of the width (default: 0)",
      toNumber,
    )
    .option("--tile", "make opposite edges join")
    .option(
      "--colors <list>",
      "from low to high, such as navy,#fc8,white (default: black,white)",
      toList,
    )
    .option("--range <low,high>", "the values of the first and last colour", (text) =>
      toList(text).map(toNumber),
    )
    .option("--frames <count>", "more than 1 makes an animation that loops (default: 1)", toNumber)
    .option("--fps <number>", "frames per second (default: 25)", toNumber)
    .option("--speed <number>", "cells that pass in a second (default: 1)", toNumber)
    .action((flags) => write(flags).catch((error) => Promise.reject(withFlags(error, command))));
}

async function write({
  output,
  ...options
}: NoiseTextureOptions & { output: string }): Promise<void> {
  formatOf(output, ["png"]);
  console.log(await writeFrames(new NoiseTexture(options), output));
}

/** Gives the line to print. */
async function writeFrames(texture: NoiseTexture, output: string): Promise<string> {
  async function* picture(frame?: number): AsyncGenerator<Uint8Array> {
    yield await texture.png(frame);
  }
  const [, before, digits, after] = /^(.*?)(#+)([^#]*)$/.exec(basename(output)) ?? [];
  if (!digits || texture.frames === 1) {
    await replaceFile(output, picture());
    return `Wrote ${output}.`;
  }
  const fileOf = (frame: number): string =>
    join(dirname(output), `${before}${`${frame}`.padStart(digits.length, "0")}${after}`);
  for (let frame = 0; frame < texture.frames; frame++)
    await replaceFile(fileOf(frame), picture(frame));
  return `Wrote ${fileOf(0)} to ${fileOf(texture.frames - 1)}.`;
}
