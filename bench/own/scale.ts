import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { bestTimes } from "./best-times.ts";

function bytesOfPile(bodies: number): number {
  const program = fileURLToPath(new URL("memory-process.ts", import.meta.url));
  const args = [...process.execArgv, "--expose-gc", program, String(bodies)];
  return Number(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

export async function scaleReport(bodies: number, runs: number): Promise<string> {
  const counts = [Math.ceil(bodies / 10), bodies];
  const variants = counts.map((bodies) => ({ scene: "pile" as const, threads: 1, bodies }));
  const times = await bestTimes(variants, runs);
  const kilobytes = bytesOfPile(bodies) / bodies / 1000;
  return [
    ...counts.map((count, i) => `${count} bodies: ${times[i].toFixed(2)} ms a step`),
    `scale: ratio ${(times[1] / times[0]).toFixed(2)}, ${kilobytes.toFixed(2)} kB a body`,
  ].join("\n");
}
