import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

const SCRIPT = fileURLToPath(new URL("blender-meshes.py", import.meta.url));

export const hasBlender = () => spawnSync("blender", ["--version"]).status === 0;

/**
 * Plays a workspace's files in one Blender. A job has a `file`, `fps`, `frames`, and any `caches` by
 * mesh. For each job and frame it gives each mesh's vertices, by name and with Y up.
 */
export async function meshesInBlender(here, jobs) {
  const { status, stdout, stderr } = await here.start("blender", [
    ...["--background", "--factory-startup", "--python-exit-code", "1", "--python", SCRIPT, "--"],
    ...[JSON.stringify(jobs), "shapes.json"],
  ]).ended;
  expect(status, stdout + stderr).toBe(0);
  return JSON.parse(here.read("shapes.json"));
}
