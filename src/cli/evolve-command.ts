import type { Command } from "commander";
import { type Evolution, evolve } from "../explore/evolve/evolve.ts";
import type { Trial } from "../explore/evolve/goals.ts";
import type { EvolveOptions } from "../explore/evolve/options.ts";
import type { Generation } from "../explore/evolve/search.ts";
import { printable } from "../formats/printable.ts";
import { counted } from "../formats/reports/words.ts";
import { blameFlag } from "./blame.ts";
import { FINDINGS } from "./exit-codes.ts";
import { addVaryFlags, goalOption } from "./explore-flags.ts";
import { toNumber } from "./flags.ts";
import { addRunFlags } from "./run-flags.ts";
import { withRunProgress } from "./run-progress.ts";

export function define(command: Command): void {
  command
    .argument("<scene>", 'the scene, with its search under "evolve": JSON, or a .js or .mjs module')
    .requiredOption("-o, --output <file>", "the best scene: .json, or .js for a module")
    .option("--chart <file>", "the chart of progress: .svg, .png (default: OUTPUT-progress.svg)");
  addVaryFlags(command)
    .addOption(goalOption())
    .option("--population <count>", "runs in a generation (default: 20 to 100)", toNumber)
    .option("--generations <count>", "the most that are bred (default: 50)", toNumber);
  addRunFlags(command).action(evolveFile);
}

const brief = (value: number | null): string =>
  value === null ? "no value" : `${Number(value.toPrecision(4))}`;

function summaryOf({ best, goals, generations, written }: Evolution): string[] {
  const { number, runs } = generations.at(-1)!;
  const verdict = best.enough ? ", and every goal has enough" : "";
  return [
    `After ${counted(runs, "run")} in ${counted(number, "generation")}, the best scores ${brief(best.score)}${verdict}:`,
    ...goals.map(({ label, enough }, i) => {
      const wish = enough === undefined ? "" : ` (enough: ${enough})`;
      return `  ${label}: ${brief(best.goals[i])}${wish}`;
    }),
    "Its values:",
    ...Object.entries(best.values).map(
      ([address, value]) => `  ${address} = ${JSON.stringify(value)}`,
    ),
    `Wrote ${written.join(" and ")}.`,
  ];
}

async function evolveFile(file: string, flags: EvolveOptions, command: Command): Promise<void> {
  const evolution = await withRunProgress("run", (onProgress, aside) => {
    let told: Trial | undefined;
    function onGeneration({ number, best }: Generation): void {
      if (best === told) return;
      told = best;
      aside(() => console.error(`Generation ${number}: the best scores ${brief(best.score)}.`));
    }
    return evolve(file, { ...flags, onProgress, onGeneration });
  }).catch((error) => Promise.reject(blameFlag(error, command, file)));
  const { best, goals, generations, firstFailure } = evolution;
  console.log(summaryOf(evolution).map(printable).join("\n"));
  if (firstFailure) {
    const { failed, runs } = generations.at(-1)!;
    console.error(
      `Warning: ${failed} of ${runs} runs failed. The first: ${printable(firstFailure.message)}`,
    );
  }
  const isAimed = goals.every(({ enough }) => enough !== undefined);
  if (best.goals.includes(null) || (isAimed && !best.enough)) {
    console.error("No run met every goal. Try more generations, wider ranges or another seed.");
    process.exitCode = FINDINGS;
  }
}
