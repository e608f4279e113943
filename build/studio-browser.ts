// The built studio in Chromium, for its tests and its pictures.
import { spawnSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { preview } from "vite";

/** Empty if there is none on the PATH. */
export const CHROMIUM = spawnSync("which", ["chromium"], { encoding: "utf8" }).stdout?.trim();

/** A plain static host on loopback, with the studio in a sub-folder. */
export async function hostStudio(): Promise<{ url: string; close(): Promise<void> }> {
  const server = await preview({
    configFile: false,
    base: "/tools/studio/",
    appType: "mpa",
    logLevel: "silent",
    build: { outDir: "dist/studio" },
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls!.local[0], close: () => server.close() };
}

/** Whatever is not for loopback goes to the server at `url`, and no further. */
export function launch(url: string): Promise<Browser> {
  return chromium.launch({
    executablePath: CHROMIUM,
    args: ["--enable-unsafe-swiftshader", "--disable-quic", `--proxy-server=${new URL(url).host}`],
  });
}
