/** Compiles `kernel/` into `src/world/generated/`, unless that is up to date. */
import { fork } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const output = join(root, "src/world/generated");

const BUILDS = {
  binary: { entry: "kernel/index.ts", threads: false },
  "threaded-binary": { entry: "kernel/threads/index.ts", threads: true },
};
type BuildName = keyof typeof BUILDS;

function fingerprint(): string {
  const hash = createHash("sha256");
  for (const folder of ["kernel", "build"]) {
    const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
    for (const name of names.filter((name) => name.endsWith(".ts")).sort()) {
      hash.update(name).update(readFileSync(join(root, folder, name)));
    }
  }
  return hash.digest("hex");
}

const header = `// Generated from sources whose SHA-256 is ${fingerprint()}.\n`;
const pathOf = (name: string): string => join(output, `${name}.ts`);
const isCurrent = (name: string): boolean =>
  existsSync(pathOf(name)) && readFileSync(pathOf(name), "utf8").startsWith(header);

async function build(name: BuildName): Promise<void> {
  // The compilers take seconds to load, so they wait until there is work.
  const { compile, readSources } = await import("./compile.ts");
  const { describeKernel } = await import("./describe-kernel.ts");
  const { Declarations } = await import("./structs.ts");
  const { entry, threads } = BUILDS[name];
  const sources = readSources(root);
  const binary = await compile(entry, sources, { threads });

  mkdirSync(output, { recursive: true });
  if (!threads) {
    const exported = WebAssembly.Module.exports(new WebAssembly.Module(binary)).map(
      ({ name }) => name,
    );
    writeFileSync(pathOf("layout"), describeKernel(new Declarations(sources.values()), exported));
  }
  const base64 = Buffer.from(binary).toString("base64");
  writeFileSync(pathOf(name), `${header}export const binary: string = "${base64}";\n`);
  console.log(`Built ${entry}: ${binary.length} bytes`);
}

async function buildInAnotherProcess(name: string): Promise<void> {
  const [code] = (await once(fork(fileURLToPath(import.meta.url), [name]), "exit")) as [
    number | null,
  ];
  if (code !== 0) process.exitCode = 1;
}

const only = process.argv[2] as BuildName | undefined;
if (only) await build(only);
else
  await Promise.all(
    Object.keys(BUILDS)
      .filter((name) => !isCurrent(name))
      .map(buildInAnotherProcess),
  );
