import { type Command, InvalidArgumentError } from "commander";
import { encodeMesh, MESH_FORMATS } from "../formats/mesh-file.ts";
import { terrain, type TerrainOptions } from "../noise/terrain/terrain.ts";
import { withFlags } from "./blame.ts";
import { toList, toNumber } from "./flags.ts";
import { formatOf } from "../disk/output-format.ts";
import { print } from "./print.ts";
import { replaceFile } from "../disk/replace-file.ts";

function toTile(text: string): number[] {
  const parts = toList(text);
  if (parts.length === 2) return parts.map(toNumber);
  throw new InvalidArgumentError("It must be two whole numbers, such as 1,0.");
}

function toColors(text: string): string[] {
  return text.toLowerCase() === "none" ? [] : toList(text);
}

export function define(command: Command): void {
  command
    .requiredOption("-o, --output <file>", `the file to write: .${MESH_FORMATS.join(", .")}`)
    .option("--size <metres>", "the side of a tile (default: 1)", toNumber)
    .option("--resolution <cells>", "along a side (default: 128)", toNumber)
    .option(
      "--height <metres>",
      "what the noise is multiplied by (default: 0.3 of the size)",
      toNumber,
    )
    .option("--frequency <number>", "hills and valleys along a side (default: 1)", toNumber)
    .option("--offset <tiles>", "slides the noise along X and Z (default: 0)", toNumber)
    .option("--octaves <count>", "layers of finer noise (default: 10)", toNumber)
    .option(
      "--persistence <share>",
      "each octave's height, over the last's (default: 0.4)",
      toNumber,
    )
    .option("--frequency-gain <number>", "the same for its frequency (default: 2)", toNumber)
    .option("--ridges", "sharp crests")
    .option("--seed <number>", "(default: 0)", toNumber)
    .option("--tile <x,z>", "which tile of the endless ground (default: 0,0)", toTile)
    .option(
      "--colors <list>",
      'from the valleys to the peaks, as in "green,#888,white", or none',
      toColors,
    )
    .option("--cliff-color <color>", "of steep slopes")
    .action((flags) => write(flags).catch((error) => Promise.reject(withFlags(error, command))));
}

async function write({ output, ...options }: TerrainOptions & { output: string }): Promise<void> {
  const format = formatOf(output, MESH_FORMATS);
  const mesh = terrain(options).mesh();
  await replaceFile(output, encodeMesh(mesh, { format, name: "terrain" }));
  await print([`Wrote ${output}: ${mesh.indices.length / 3} triangles.\n`]);
}
