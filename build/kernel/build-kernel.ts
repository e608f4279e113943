/** Compiles each binary of `kernel/` that is out of date, or the one that the argument names. */
import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type KernelName, KERNELS, pathsIn, sourcePaths } from "./kernels.ts";

const root = fileURLToPath(new URL("../..", import.meta.url));

interface Build {
  kernel: KernelName;
  file: string;
  entry: string;
  threads?: boolean;
}

const BUILDS: Record<string, Build> = {
  rigid: { kernel: "rigid", file: "binary", entry: "kernel/index.ts" },
  threads: {
    kernel: "rigid",
    file: "threaded-binary",
    entry: "kernel/threads/index.ts",
    threads: true,
  },
  effects: { kernel: "effects", file: "binary", entry: "kernel/effects/index.ts" },
};

function headerOf(kernel: KernelName): string {
  const hash = createHash("sha256");
  for (const path of [...sourcePaths(root, kernel), ...pathsIn(root, "build/kernel")]) {
    hash.update(path).update(readFileSync(join(root, path)));
  }
  return `// Generated from sources whose SHA-256 is ${hash.digest("hex")}.\n`;
}

const pathOf = (kernel: KernelName, file: string): string =>
  join(root, KERNELS[kernel].output, `${file}.ts`);

function isCurrent({ kernel, file }: Build): boolean {
  const path = pathOf(kernel, file);
  return existsSync(path) && readFileSync(path, "utf8").startsWith(headerOf(kernel));
}

async function build({ kernel, file, entry, threads }: Build): Promise<void> {
  // The compilers take seconds to load, so they wait until there is work.
  const { compile, readSources } = await import("./compile.ts");
  const { describeKernel } = await import("./describe-kernel.ts");
  const { pack } = await import("./pack.ts");
  const { Declarations } = await import("./structs.ts");
  const header = headerOf(kernel);
  const sources = readSources(root, kernel);
  const binary = await compile(entry, sources, { threads });

  mkdirSync(join(root, KERNELS[kernel].output), { recursive: true });
  if (!threads) {
    const exported = WebAssembly.Module.exports(new WebAssembly.Module(binary)).map(
      ({ name }) => name,
    );
    const layout = describeKernel(new Declarations(sources.values()), exported);
    writeFileSync(pathOf(kernel, "layout"), layout);
  }
  const declaration = "export const binary: { text: string; unpacker: number[] }";
  writeFileSync(
    pathOf(kernel, file),
    `${header}${declaration} = ${JSON.stringify(pack(binary))};\n`,
  );
  console.log(`Built ${entry}: ${binary.length} bytes`);
}

async function buildInAnotherProcess(name: string): Promise<void> {
  // Loaded after tsx, the compilers' bundles would be rewritten by it, for a third of the time.
  const execArgv = ["--import", import.meta.resolve("assemblyscript/asc"), ...process.execArgv];
  const child = fork(fileURLToPath(import.meta.url), [name], { execArgv });
  const [code] = (await once(child, "exit")) as [number | null];
  if (code !== 0) process.exitCode = 1;
}

const only = process.argv[2] as string | undefined;
const stale = (only ? [only] : Object.keys(BUILDS)).filter((name) => !isCurrent(BUILDS[name]));
await Promise.all(stale.map((name) => (only ? build(BUILDS[name]) : buildInAnotherProcess(name))));
