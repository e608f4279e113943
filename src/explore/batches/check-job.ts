import * as z from "zod/mini";
import { checkFile, type CheckFileOptions } from "../../formats/reports/check-file.ts";
import type { FileReport } from "../../formats/reports/file-report.ts";
import { parse } from "../../schema/parse.ts";
import type { JobContext } from "../jobs/job.ts";

export { open } from "./open-clip.ts";

export interface CheckInput extends Omit<CheckFileOptions, "read"> {
  readonly file: string;
}

export async function run(input: CheckInput, { read }: JobContext): Promise<FileReport> {
  const { file } = parse(z.object({ file: z.string() }), input);
  return (await checkFile(await read(file), { ...input, read })).report;
}
