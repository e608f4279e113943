import { mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import { fileError, onFile } from "../../disk/file-error.ts";
import { formatOf } from "../../disk/output-format.ts";
import { findTarget, isSameFile, replaceFiles } from "../../disk/replace-file.ts";
import type { Chart } from "../../formats/charts/chart.ts";
import type { Subject } from "../subject.ts";
import type { Change } from "../values/changes.ts";
import { bestSceneText } from "./best-scene.ts";

export interface Outputs {
  readonly output?: string;
  readonly chart?: string;
}

const CHART_FORMATS = ["svg", "png"] as const;

/** Names the files, and finds out before the search whether they can be written. */
export async function prepareOutputs(
  subject: Subject,
  { output, chart }: Outputs,
): Promise<Outputs> {
  if (output !== undefined) {
    formatOf(output, subject.module === undefined ? ["json", "jsonc"] : ["js", "mjs"]);
    chart ??= output.replace(/\.\w+$/, "-progress.svg");
  }
  if (chart !== undefined) formatOf(chart, CHART_FORMATS);
  for (const file of [output, chart]) {
    if (file === undefined) continue;
    if (Object.keys(subject.files).some((input) => isSameFile(input, file))) {
      throw fileError(file, "the scene needs this file. Give the output another name.");
    }
    await onFile(file, "write", async () => {
      await mkdir(dirname(file), { recursive: true });
      await findTarget(file);
    });
  }
  return { output, chart };
}

/** Replaces both files or neither, and gives their names. */
export async function writeOutputs(
  subject: Subject,
  { output, chart }: Outputs,
  changes: readonly Change[],
  progress: Chart,
): Promise<string[]> {
  const encoder = new TextEncoder();
  async function* scene(file: string): AsyncGenerator<Uint8Array> {
    yield encoder.encode(await bestSceneText(subject, changes, file));
  }
  async function* picture(file: string): AsyncGenerator<Uint8Array> {
    const { chartPng, chartSvg } = await import("../../formats/charts/chart.ts");
    const isPng = formatOf(file, CHART_FORMATS) === "png";
    yield isPng ? await chartPng(progress) : encoder.encode(chartSvg(progress));
  }
  const files = [
    ...(output === undefined ? [] : [{ file: output, chunks: scene(output) }]),
    ...(chart === undefined ? [] : [{ file: chart, chunks: picture(chart) }]),
  ];
  await replaceFiles(files);
  return files.map(({ file }) => file);
}
