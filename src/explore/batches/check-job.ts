import { checkFile, type CheckFileOptions } from "../../formats/reports/check-file.ts";
import type { FileReport } from "../../formats/reports/file-report.ts";
import type { JobContext } from "../jobs/job.ts";

export interface CheckInput {
  readonly file: string;
  readonly options: Omit<CheckFileOptions, "file" | "read">;
}

export async function run(
  { file, options }: CheckInput,
  { read }: JobContext,
): Promise<FileReport> {
  return (await checkFile(await read(file), { ...options, file, read })).report;
}
