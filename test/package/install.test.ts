import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { validateBytes } from "gltf-validator";
import { publint } from "publint";
import { build, createServer } from "vite";
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { pages } from "../docs/pages.ts";
import { CHROMIUM, launch } from "../../build/studio-browser.ts";
import { ENTRIES, ROOT, emptyFolder, emptyProject, run, typeCheck } from "./helpers.ts";
import { linkPackages, scriptFor, serveFolder, watchPage, writePage } from "./pages.ts";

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

async function install(source, project = emptyProject()) {
  await run(project, "npm", "install", "--prefer-offline", "--no-audit", source);
  return project;
}

const importsOf = (entries) => entries.map((entry) => `import "${entry}";`).join("\n");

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

describe("the tarball", { timeout }, () => {
  const project = emptyProject(afterAll);
  let installing;

  async function packAndInstall() {
    const source = copyOfSource();
    symlinkSync(join(ROOT, "node_modules"), join(source, "node_modules"), "junction");
    const packed = await run(source, "npm", "pack", "--ignore-scripts");
    await install(join(source, packed.trim().split("\n").at(-1)), project);

    // three.js is an optional peer, which only its own entry needs.
    expect(existsSync(join(project, "node_modules/three"))).toBe(false);
    const others = importsOf(ENTRIES.filter((entry) => entry !== "aplomb/three"));
    await run(project, process.execPath, "--input-type=module", "--eval", others);
    linkPackages(project, "three", "@types/three", "vite");
  }

  beforeEach(() => (installing ??= packAndInstall()), timeout);

  test("installs in an empty folder, and works there", async () => {
    await expectToBake(project);
    // A batch starts threads, which must find their code in the package.
    const batch = `const { checkFiles } = await import("aplomb/explore");
      const reports = await checkFiles("node_modules/aplomb/examples/characters", { output: "a.csv" });
      console.log(reports.map(({ findings }) => findings[0].kind).join());`;
    expect(await run(project, process.execPath, "--input-type=module", "--eval", batch)).toMatch(
      /^flight(,flight)+$/m,
    );

    const installed = join(project, "node_modules/aplomb");
    expect((await publint({ pkgDir: installed, pack: false })).messages).toEqual([]);

    writeFileSync(join(project, "entries.ts"), importsOf(ENTRIES));
    cpSync(join(import.meta.dirname, "consumer.ts"), join(project, "consumer.ts"));
    await typeCheck(project);
  });

  test("serves the studio, with the licences of what is in it", async () => {
    const command = ["node_modules/aplomb/dist/cli.js", "studio", "--no-open", "--port", "0"];
    const child = spawn(process.execPath, command, { cwd: project });
    onTestFinished(() => void child.kill());
    const [url] = /http:\S+/.exec((await once(child.stdout, "data"))[0]);
    const get = (path) => fetch(new URL(path, url));
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await get("/")).text());
    expect((await get(script)).headers.get("content-type")).toMatch(/^text\/javascript/);

    const bundled = readFileSync(join(project, "node_modules/aplomb/dist/third-party.LICENSE"));
    for (const text of [await (await get("licenses.txt")).text(), String(bundled)]) {
      expect(text).toMatch(/## draco3dgltf [^#]*TERMS AND CONDITIONS/);
      expect(text).not.toMatch(/^## .*\s*^## /m);
    }
  });

  test("runs the README's live example with an import map, and in Vite", async ({ skip }) => {
    skip(!CHROMIUM, "chromium is not on PATH");
    const blocksOf = (name) => pages.find(({ file }) => file === name).blocks;
    const { code } = blocksOf("README.md").find(({ inBrowser }) => inBrowser);
    expect(code.trimEnd().split("\n").length).toBeLessThanOrEqual(15);
    writeFileSync(join(project, "main.js"), code);
    const importMap = blocksOf("docs/three.md").find(({ language }) => language === "html").code;
    writePage(join(project, "plain.html"), importMap + scriptFor("main.js"));
    const url = await serveFolder(project);
    const browser = await launch(url);
    onTestFinished(() => browser.close());
    const expectToMove = async (page) =>
      expect((await watchPage(browser, page)).pictures, page).toBeGreaterThanOrEqual(5);
    await expectToMove(`${url}plain.html`);
    rmSync(join(project, "plain.html"));

    writePage(join(project, "index.html"), scriptFor("main.js"));
    const settings = { root: project, logLevel: "error" };
    const server = await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
    onTestFinished(() => server.close());
    await expectToMove((await server.listen()).resolvedUrls.local[0]);

    await build(settings);
    await expectToMove(await serveFolder(join(project, "dist")));
  });
});

test("a git URL installs in an empty folder, and bakes there", { timeout }, async ({ skip }) => {
  skip(spawnSync("git", ["--version"]).status !== 0, "git is not installed");
  const source = copyOfSource();
  const settings = ["user.name=test", "user.email=test@example.com", "commit.gpgsign=false"];
  await run(source, "git", "init");
  await run(source, "git", "add", ".");
  // Installing this project has already built all from cold, so only the studio is left to build.
  rmSync(join(source, "dist/studio"), { recursive: true });
  await run(source, "git", "add", "--force", "src/*/generated/*", "dist");
  await run(
    source,
    "git",
    ...settings.flatMap((setting) => ["-c", setting]),
    "commit",
    "-qm",
    "Source",
  );

  const project = await install(`git+${pathToFileURL(source)}`);
  await expectToBake(project);
  expect(existsSync(join(project, "node_modules/aplomb/dist/studio/index.html"))).toBe(true);
});
