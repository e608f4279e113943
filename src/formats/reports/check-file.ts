import * as z from "zod/mini";
import type { Take } from "../../clip/take.ts";
import { checkOptionKeys, type CheckOptions, inspect } from "../../motion/check.ts";
import { InputError, quote } from "../../schema/input-error.ts";
import { parse } from "../../schema/parse.ts";
import { readAnimation, type ReadAnimationOptions } from "../animation-file.ts";
import { chooseTakes } from "../choose-takes.ts";
import { encodeAs, jsonText } from "./encode.ts";
import { type CheckedTake, type FileReport, fileReportOf } from "./file-report.ts";
import type { ReportFormat } from "./file-report.ts";
import { reportText } from "./text.ts";

/** What `checkFile()` takes. */
export interface CheckFileOptions extends CheckOptions, ReadAnimationOptions {
  /** One of the file's animations, by name or by number from 0. Default: all of them. */
  animation?: string | number;
}

/** What `checkFile()` gives: the report, and a way to write it as a file. */
export interface CheckedFile {
  /** Plain JSON, which a worker can post. */
  readonly report: FileReport;
  /** The report as a page, the trajectory as a table, or what the command prints. */
  encode(format: ReportFormat): Promise<Uint8Array>;
}

export const checkFileKeys = {
  ...checkOptionKeys,
  file: z.optional(z.string()),
  read: z.optional(z.custom((read) => typeof read === "function", "must be a function.")),
  animation: z.optional(z.union([z.string(), z.number()], "must be a name or a number.")),
};

/** Refuses options that would suit no file. */
export function vetOptions(options: CheckFileOptions): void {
  parse(z.strictObject(checkFileKeys), options);
}

/**
 * Checks each animation of a character's file, as `aplomb check` does.
 *
 * @example
 * const checked = await checkFile(await readFile("jump.bvh"), { file: "jump.bvh", strict: true });
 * checked.report.findings.length;
 * await writeFile("jump.html", await checked.encode("html"));
 */
export async function checkFile(
  bytes: Uint8Array | ArrayBuffer,
  options: CheckFileOptions = {},
): Promise<CheckedFile> {
  vetOptions(options);
  const { file = "animation", read, animation, ...settings } = options;
  const { takes, warnings } = await readAnimation(bytes, { file, read, fps: settings.fps });
  const chosen = chooseTakes(takes, animation);
  const checked: CheckedTake[] = [];
  const refused: [Take, InputError][] = [];
  for (const take of chosen) {
    try {
      checked.push({ index: takes.indexOf(take), ...(await inspect(take, settings)) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused.push([take, error]);
    }
  }
  // A file of many animations often holds a lone pose, which need not stop the others.
  if (checked.length === 0) {
    const [[, { path, reason, place = file }]] = refused;
    throw new InputError(path, reason, place);
  }
  const skipped = refused.map(
    ([{ name }, { message }]) => `the animation ${quote(name)} is not checked: ${message}`,
  );
  const report = fileReportOf(file, checked, [...warnings, ...skipped]);
  return {
    report,
    encode: (format) =>
      encodeAs(format, {
        txt: () => reportText(file, checked),
        json: () => jsonText(report),
        csv: async () => (await import("./csv.ts")).trajectoryCsv(checked),
        xlsx: async () => (await import("./xlsx.ts")).trajectoryWorkbook(report, checked),
        html: async () => (await import("./html/report-page.ts")).reportPage(report, checked),
      }),
  };
}
