import * as z from "zod/mini";
import { parse } from "../../schema/parse.ts";
import { printable } from "../printable.ts";
import { REPORT_FORMATS, type ReportFormat } from "./file-report.ts";

/** Each loads its own code, so that a report in one format pays for no other. */
export type Encoders = Record<ReportFormat, () => string | Promise<string | Uint8Array>>;

export async function encodeAs(format: ReportFormat, encoders: Encoders): Promise<Uint8Array> {
  const content = await encoders[parse(z.enum(REPORT_FORMATS), format, ["format"])]();
  return typeof content === "string" ? new TextEncoder().encode(content) : content;
}

/** JSON escapes only some of what a terminal would obey. The rest is spelt in the same way. */
export function jsonText(value: object): string {
  return `${JSON.stringify(value, null, 2).replace(/[\u007f-\uffff]+/g, printable)}\n`;
}
