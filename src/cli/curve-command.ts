import type { Command } from "commander";
import { CURVE_FORMATS } from "../curves/curve-formats.ts";
import type { CurveOptions } from "../curves/index.ts";
import { withFlags } from "./blame.ts";
import { CURVE_RULES } from "./curve-flags.ts";
import { toNumber } from "./flags.ts";
import { formatOf } from "../disk/output-format.ts";
import { print } from "./print.ts";
import { replaceFile } from "../disk/replace-file.ts";

interface CurveFlags {
  output?: string;
  keys?: boolean;
  tolerance?: number;
}

export function define(curve: Command): void {
  for (const [type, { about, flags }] of Object.entries(CURVE_RULES)) {
    const command = curve.command(type).description(about);
    for (const flag of flags) command.addOption(flag);
    command
      .option("-o, --output <file>", `the file to write: .${CURVE_FORMATS.join(", .")}`)
      .option("--fps <number>", "frames per second (default: 24)", toNumber)
      .option("--duration <seconds>", "how long to cover (default: until it rests)", toNumber)
      .option("--up <axis>", "y or z (default: y)", (text) => text.toLowerCase())
      .option("--keys", "give the few keys with tangents that reproduce the curve")
      .option(
        "--tolerance <number>",
        "for --keys, in each channel's unit (default: 0.001 m, 0.05°)",
        toNumber,
      )
      .action((given: CurveFlags) =>
        giveCurve(type, given).catch((error) => Promise.reject(withFlags(error, command))),
      );
  }
}

async function giveCurve(
  type: string,
  { output, keys, tolerance, ...options }: CurveFlags,
): Promise<void> {
  const format = output === undefined ? "txt" : formatOf(output, CURVE_FORMATS);
  const { encodeCurve, ruleCurve } = await import("../curves/index.ts");
  const curve = ruleCurve({ type, ...options } as CurveOptions);
  const chunks = encodeCurve(curve, { format, keys, tolerance });
  if (output === undefined) return print(chunks);
  await replaceFile(output, chunks);
  await print([[...curve.summary, `Wrote ${output}.\n`].join("\n")]);
}
