/** Compiles `kernel/` into `src/world/generated/`, unless that is up to date. */
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const output = join(root, "src/world/generated");
const stamp = join(output, "sources.sha256");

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

async function build(): Promise<void> {
  // The compilers take seconds to load, so they wait until there is work.
  const { compile, readSources } = await import("./compile.ts");
  const { describeKernel } = await import("./describe-kernel.ts");
  const { Declarations } = await import("./structs.ts");
  const sources = readSources(root);
  const binary = await compile("kernel/index.ts", sources);
  const exported = WebAssembly.Module.exports(new WebAssembly.Module(binary)).map(
    ({ name }) => name,
  );

  mkdirSync(output, { recursive: true });
  writeFileSync(
    join(output, "layout.ts"),
    describeKernel(new Declarations(sources.values()), exported),
  );
  const base64 = Buffer.from(binary).toString("base64");
  writeFileSync(join(output, "binary.ts"), `export const binary: string = "${base64}";\n`);
  console.log(`Built the kernel: ${binary.length} bytes`);
}

const current = fingerprint();
if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== current) {
  await build();
  writeFileSync(stamp, current);
}
