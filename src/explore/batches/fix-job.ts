import * as z from "zod/mini";
import { fixFile, type FixFileOptions, type FixReport } from "../../formats/fix-file.ts";
import { parse } from "../../schema/parse.ts";
import type { JobContext } from "../jobs/job.ts";

export { open } from "./open-clip.ts";

export interface FixInput extends Omit<FixFileOptions, "read"> {
  readonly file: string;
  /** Of the output. Default: that of its format. */
  readonly ending?: string;
}

const inputSchema = z.object({ file: z.string(), ending: z.optional(z.string()) });

export async function run(input: FixInput, { read, write }: JobContext): Promise<FixReport> {
  const { file } = parse(inputSchema, input);
  const { ending, ...options } = input;
  const { report, format, bytes } = await fixFile(await read(file), { ...options, read });
  await write(ending ?? `.${format}`, [bytes]);
  return report;
}
