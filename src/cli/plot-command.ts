import { basename } from "node:path";
import type { Command } from "commander";
import { playScene, plot, type PlotOptions } from "../scene/index.ts";
import { checkNamesAhead } from "../scene/plot/check-names.ts";
import { blameFlagOrScene } from "./blame.ts";
import { toNumber } from "./flags.ts";
import { isModule } from "../disk/is-module.ts";
import { openScene } from "../disk/open-scene.ts";
import { formatOf } from "../disk/output-format.ts";
import { withProgress } from "./progress.ts";
import { replaceFile } from "../disk/replace-file.ts";

interface PlotFlags extends PlotOptions {
  output: string;
}

export function define(command: Command): void {
  command
    .argument("<scene>", "the scene: JSON, or a .js or .mjs module")
    .requiredOption("-o, --output <file>", "the file to write: .svg, .png")
    .option(
      "--objects <names>",
      "objects, repeats or rigs, with commas between (default: up to 8 that move)",
      toNames,
    )
    .option(
      "--channels <names>",
      "x, y, z, vx, vy, vz, speed, sx, sy, sz, rx, ry, rz, spin, or an object's own, such as angle " +
        "(default: those that change)",
      toNames,
    )
    .option("--against <axis>", "time or frames (default: time)")
    .option("--path <plane>", "draw the path in xy, xz or zy, with a dot for each frame")
    .option("--fps <number>", "frames per second (default: the scene's rate)", toNumber)
    .option("--duration <seconds>", "how long to simulate (default: the scene's)", toNumber)
    .option("--title <text>", "the heading (default: the scene's file name)")
    .option("--width <pixels>", "a PNG has twice as many (default: 880)", toNumber)
    .option("--height <pixels>", "(default: what the panels need)", toNumber)
    .action(plotFile);
}

async function plotFile(sceneFile: string, { output, ...options }: PlotFlags): Promise<void> {
  const format = formatOf(output, ["svg", "png"]);
  const scene = await openScene(sceneFile, { output, mayImport: true });
  const { chartPng, chartSvg } = await import("../formats/charts/chart.ts");
  let notes: readonly string[] = [];
  async function* picture(onProgress: PlotOptions["onProgress"]): AsyncGenerator<Uint8Array> {
    const title = basename(sceneFile);
    const player = playScene(scene);
    if (!isModule(sceneFile)) checkNamesAhead(player, options);
    const chart = await plot(player, { title, ...options, onProgress });
    notes = chart.notes ?? [];
    yield format === "png" ? await chartPng(chart) : new TextEncoder().encode(chartSvg(chart));
  }
  try {
    await withProgress((report) =>
      replaceFile(output, picture(report), { mayHang: isModule(sceneFile) }),
    );
  } catch (error) {
    throw blameFlagOrScene(error, options, scene, sceneFile);
  }
  console.log([`Wrote ${output}.`, ...notes].join(" "));
}

/** Adds to the names of earlier uses of the flag. `\,` is a comma within a name. */
function toNames(text: string, earlier: string[] = []): string[] {
  const names = text.split(/(?<!\\),/).map((name) => name.replaceAll("\\,", ",").trim());
  return [...earlier, ...names.filter((name) => name !== "")];
}
