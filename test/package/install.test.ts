import { spawnSync } from "node:child_process";
import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { validateBytes } from "gltf-validator";
import { publint } from "publint";
import { expect, test } from "vitest";
import { ENTRIES, ROOT, emptyFolder, emptyProject, run, typeCheck } from "./helpers.ts";

// From a git URL, npm installs the toolchain and builds the package.
const timeout = 600_000;

/** Packing may rebuild dist/, which other tests are reading, so it happens in a copy. */
function copyOfSource() {
  const folder = emptyFolder();
  const filter = (path) =>
    ![".git", "node_modules", "out"].includes(basename(relative(ROOT, path)));
  cpSync(ROOT, folder, { recursive: true, filter });
  return folder;
}

async function install(source) {
  const project = emptyProject();
  await run(project, "npm", "install", "--prefer-offline", "--no-audit", source);
  return project;
}

async function expectToBake(project) {
  const scene = "node_modules/aplomb/examples/dominoes.json";
  await run(
    project,
    "npm",
    "exec",
    "--no",
    "--",
    "aplomb",
    "bake",
    scene,
    "-o",
    "out.glb",
    "--duration",
    "1",
  );
  const { issues, info } = await validateBytes(readFileSync(join(project, "out.glb")));
  expect(issues).toMatchObject({ numErrors: 0, numWarnings: 0 });
  expect(info.animationCount).toBe(1);
}

test("the tarball installs in an empty folder, and works there", { timeout }, async () => {
  const source = copyOfSource();
  symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"), "junction");
  const tarball = (await run(source, "npm", "pack", "--ignore-scripts")).trim().split("\n").at(-1);
  const project = await install(join(source, tarball));

  await expectToBake(project);

  const installed = join(project, "node_modules/aplomb");
  expect((await publint({ pkgDir: installed, pack: false })).messages).toEqual([]);

  const imports = ENTRIES.map((entry) => `import "${entry}";`).join("\n");
  await run(project, process.execPath, "--input-type=module", "--eval", imports);

  writeFileSync(join(project, "entries.ts"), imports);
  cpSync(join(import.meta.dirname, "consumer.ts"), join(project, "consumer.ts"));
  await typeCheck(project);
});

test("a git URL installs in an empty folder, and bakes there", { timeout }, async ({ skip }) => {
  skip(spawnSync("git", ["--version"]).status !== 0, "git is not installed");
  const source = copyOfSource();
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  await run(source, "git", "init");
  await run(source, "git", "add", ".");
  // Installing this project has already shown that the kernel compiles from cold.
  await run(source, "git", "add", "--force", "src/world/generated");
  await run(
    source,
    "git",
    ...settings.flatMap((setting) => ["-c", setting]),
    "commit",
    "-qm",
    "Source",
  );

  await expectToBake(await install(`git+${pathToFileURL(source)}`));
});
