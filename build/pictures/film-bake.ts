import { execFileSync } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { build, type Rolldown } from "vite";

const FPS = 20;
const SECONDS = { from: 0.5, to: 5 };

/** Bakes a scene to a GLB, and films three.js playing that file. It needs libwebp's img2webp. */
export async function filmBake(browser: Browser, scene: string, output: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "aplomb-film-"));
  const glb = join(folder, "baked.glb");
  execFileSync(process.execPath, ["dist/cli.js", "bake", scene, "-o", glb]);
  const lib = { entry: "build/pictures/play-glb.ts", name: "player", formats: ["iife" as const] };
  const [bundle] = (await build({
    configFile: false,
    logLevel: "error",
    build: { lib, write: false },
  })) as Rolldown.RolldownOutput[];

  const page = await browser.newPage({ viewport: { width: 560, height: 280 } });
  await page.addScriptTag({ content: bundle.output[0].code });
  await page.evaluate(`player.open("${await readFile(glb, "base64")}")`);
  const frames = [];
  for (let frame = SECONDS.from * FPS; frame < SECONDS.to * FPS; frame++) {
    const png = await page.evaluate<string>(`player.picture(${frame / FPS})`);
    const file = join(folder, `${frame}.png`);
    await writeFile(file, png, "base64");
    frames.push(file);
  }
  execFileSync("img2webp", [
    "-lossy",
    "-q",
    "50",
    "-d",
    String(1000 / FPS),
    ...frames,
    "-o",
    output,
  ]);
  await rm(folder, { recursive: true });
}
