import { extname } from "node:path";
import { fileError } from "./file-error.ts";

/** The one of `formats` that the output's extension names, in any letter case. */
export function formatOf<Format extends string>(
  output: string,
  formats: readonly Format[],
): Format {
  const extension = extname(output).toLowerCase();
  const format = formats.find((known) => extension === `.${known}`);
  if (format) return format;
  const choices = formats.map((known) => `.${known}`).join(", ");
  throw fileError(output, `the extension chooses the format, and must be one of ${choices}.`);
}
