import { execFile, spawnSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const SCRIPT = fileURLToPath(new URL("blender-skeletons.py", import.meta.url));

export const hasBlender = spawnSync("blender", ["--version"]).status === 0;

/**
 * Imports each `{ format, bytes, fps, frames }` in one run of Blender, and gives for each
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
    const [source, target] = ["jobs.json", "results.json"].map((name) => join(folder, name));
    await writeFile(source, JSON.stringify(jobs));
    const flags = ["--background", "--factory-startup", "--python-exit-code", "1"];
    await promisify(execFile)("blender", [...flags, "--python", SCRIPT, "--", source, target]);
    return JSON.parse(await readFile(target, "utf8"));
  } finally {
    await rm(folder, { recursive: true });
  }
}
