import { extname } from "node:path";
import { onFile } from "../disk/file-error.ts";
import { isModule } from "../disk/is-module.ts";
import { openScene } from "../disk/open-scene.ts";
import { formatOf } from "../disk/output-format.ts";
import { findTarget, replaceFiles } from "../disk/replace-file.ts";
import { replaceSequence, Sequence } from "../disk/replace-sequence.ts";
import { bakeCost } from "../scene/bake-cost.ts";
import { costInWords, isCostly } from "../scene/bake-cost-words.ts";
import { COSTED_FORMATS } from "../scene/bake-formats.ts";
import { bakeTo, type Destination } from "../scene/bake-to.ts";
import { playScene } from "../scene/player.ts";
import { quote } from "../schema/index.ts";
import { type BakeFlags, wroteLine } from "./bake-flags.ts";
import { blameFlagOrScene } from "./blame.ts";
import { withProgress } from "./progress.ts";

interface Disk extends Destination {
  readonly warnings: string[];
  /** What to print of the files that were written. */
  readonly lines: string[];
}

/** Streams a bake to `output`, so that it need not fit in memory. */
function diskAt(output: string, { count, mayHang }: { count: number; mayHang: boolean }): Disk {
  const [warnings, lines]: string[][] = [[], []];
  const stem = output.slice(0, -extname(output).length);
  return {
    warnings,
    lines,
    async files(parts) {
      const files = parts.map((part, i) => ({ ...part, file: i ? stem + part.ending : output }));
      await replaceFiles(files, { mayHang });
      lines.push(wroteLine([output], count));
      if (files.length > 1) lines.push(...files.map(describeCache));
    },
    async frames(files) {
      const sequence = new Sequence(output);
      await replaceSequence(sequence, files, { count, mayHang });
      warnings.push(...sequence.warningsOfLeftovers(count));
      lines.push(wroteLine([sequence.pathOf(0), sequence.pathOf(count - 1)], count));
    },
  };
}

function describeCache({ file, mesh }: { file: string; mesh?: string }): string {
  return mesh === undefined
    ? `  ${file}: the scene. Import it, and give each mesh above a mesh cache modifier.`
    : `  ${file}: the vertices of ${quote(mesh)}`;
}

/** Bakes one scene on this thread. */
export async function bakeFile(sceneFile: string, flags: BakeFlags): Promise<void> {
  const { output, estimate, ...options } = flags;
  const scene = await openScene(sceneFile, { output, mayImport: true });
  const format = formatOf(output, COSTED_FORMATS);
  try {
    const player = playScene(scene);
    const cost = bakeCost(player, { ...options, format });
    const forecast = `${output} will take ${costInWords(cost)}.`;
    if (estimate) return console.log(forecast);
    if (isCostly(cost)) console.error(forecast);
    // Caches are simulated before their files are opened.
    if (format === "pc2") await onFile(output, "write", () => findTarget(output));
    const disk = diskAt(output, { count: cost.frames, mayHang: isModule(sceneFile) });
    const onWarning = (message: string): void => void disk.warnings.push(message);
    await withProgress((onProgress) =>
      bakeTo(disk, player, { ...options, format, onProgress, onWarning }),
    );
    for (const warning of disk.warnings) console.error(`${output}: warning: ${warning}`);
    for (const line of disk.lines) console.log(line);
  } catch (error) {
    throw blameFlagOrScene(error, options, scene, sceneFile);
  }
}
