import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import ts from "typescript";
import { builtEntry } from "../engines/aplomb/index.ts";

const FIRST_STEP = `
const start = performance.now();
const { World } = await import(process.argv[1]);
const ball = { shape: { type: "sphere", radius: 0.5 }, position: [0, 0.5, 0] };
new World({ bodies: [{ type: "static", shape: { type: "plane" } }, ball] }).step();
const ms = performance.now() - start;
process.stdout.write(String(ms));`;

/** Of a file and all that it imports, each compressed alone as a server would send it. */
function gzippedBytes(entry: string): number {
  const files = new Set([entry]);
  let bytes = 0;
  for (const file of files) {
    const text = readFileSync(new URL(file), "utf8");
    bytes += gzipSync(text).length;
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      files.add(new URL(fileName, file).href);
    }
  }
  return bytes;
}

function timeFirstStep(entry: string): number {
  const args = ["--input-type=module", "--eval", FIRST_STEP, entry];
  return Number(execFileSync(process.execPath, args, { encoding: "utf8" }));
}

export function startupReport(runs: number): string {
  const entry = builtEntry("aplomb").href;
  const times = Array.from({ length: runs }, () => timeFirstStep(entry)).sort((a, b) => a - b);
  const size = `${(gzippedBytes(entry) / 1000).toFixed(1)} kB gzipped`;
  return `startup: ${size}, ${times[runs >> 1].toFixed(1)} ms from import to first step`;
}
