/** The WebAssembly modules, and which files of `kernel/` each is made from. */
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";

const EFFECTS_ONLY = /^kernel\/(effects|noise|particles|flocks)\//;
const SHARED = /^kernel\/(math\/|memory\/|host\.ts|builtins\.d\.ts)/;

export const KERNELS = {
  rigid: { output: "src/world/generated", uses: (path: string) => !EFFECTS_ONLY.test(path) },
  effects: {
    output: "src/effects/generated",
    uses: (path: string) => EFFECTS_ONLY.test(path) || SHARED.test(path),
  },
};
export type KernelName = keyof typeof KERNELS;

/** The TypeScript files under a folder, by their path from `root`, with forward slashes. */
export const pathsIn = (root: string, folder: string): string[] =>
  readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".ts"))
    .map((path) => posix.join(folder, path.replaceAll("\\", "/")))
    .sort();

export const sourcePaths = (root: string, kernel: KernelName): string[] =>
  pathsIn(root, "kernel").filter(KERNELS[kernel].uses);
