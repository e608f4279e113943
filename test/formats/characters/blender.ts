import { spawn, spawnSync } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const SCRIPT = fileURLToPath(new URL("blender-skeletons.py", import.meta.url));

export const hasBlender = spawnSync("blender", ["--version"]).status === 0;

const ANSWER = "aplomb: ";

// Blender takes longer to start than to import, so one serves all of a worker's tests. It ends with
// its input, when the worker does.
let blender;

function start() {
  const flags = ["--background", "--factory-startup", "--python", SCRIPT];
  const { stdin, stdout } = spawn("blender", flags, { stdio: ["pipe", "pipe", "inherit"] });
  return { stdin, lines: createInterface(stdout)[Symbol.asyncIterator]() };
}

async function ask(jobs) {
  blender ??= start();
  blender.stdin.write(`${JSON.stringify(jobs)}\n`);
  for (;;) {
    const { value, done } = await blender.lines.next();
    if (done) break;
    if (value.startsWith(ANSWER)) return JSON.parse(value.slice(ANSWER.length));
  }
  blender = undefined;
  throw new Error("Blender stopped. Its error is above.");
}

/**
 * Imports each `{ format, bytes, fps, frames }` into Blender, and gives for each
 * `{ parents, meshes, actions, positions }`. `positions[i][name]` is where a bone or object is on
 * `frames[i]`, with Y up: in the file's unit for BVH, and otherwise in metres.
 */
export async function importIntoBlender(files) {
  const folder = await mkdtemp(join(tmpdir(), "aplomb-blender-"));
  try {
    const jobs = [];
    for (const [index, { format, bytes, fps, frames }] of files.entries()) {
      const path = join(folder, `character-${index}.${format}`);
      await writeFile(path, bytes);
      jobs.push({ path, fps, frames });
    }
    return await ask(jobs);
  } finally {
    await rm(folder, { recursive: true });
  }
}
