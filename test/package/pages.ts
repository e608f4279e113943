// Runs a user's page in Chromium, from a server on loopback.
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { preview } from "vite";
import { onTestFinished } from "vitest";
import { ENTRIES, manifest, ROOT } from "./helpers.ts";

/** Lends a project some of the packages that are installed here. */
export function linkPackages(project, ...names) {
  for (const name of names) {
    const link = join(project, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), link, "junction");
  }
}

const fileOf = (entry) => manifest.exports[entry.replace("aplomb", ".")].slice(2);

const imports = {
  three: "./node_modules/three/build/three.module.js",
  "three/addons/": "./node_modules/three/examples/jsm/",
  ...Object.fromEntries(ENTRIES.map((entry) => [entry, `./node_modules/aplomb/${fileOf(entry)}`])),
};

export const IMPORT_MAP = `<script type="importmap">${JSON.stringify({ imports })}</script>`;

export function writePage(file, body) {
  writeFileSync(file, `<!doctype html><link rel="icon" href="data:,"><body>${body}</body>`);
}

/** The address of a folder's files, as they are, until the test ends. */
export async function serveFolder(folder) {
  const server = await preview({
    configFile: false,
    root: folder,
    appType: "mpa",
    logLevel: "silent",
    build: { outDir: "." },
    preview: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

/** Notes each different picture that the page's canvas has after an animation frame. */
function watchCanvas() {
  const request = requestAnimationFrame;
  globalThis.pictures = new Set();
  globalThis.requestAnimationFrame = (callback) =>
    request((time) => {
      callback(time);
      globalThis.pictures.add(document.querySelector("canvas")?.toDataURL());
    });
}

/** Waits for a page to load and, if it has a canvas, to move. An error in its console is thrown. */
export async function watchPage(browser, url) {
  const page = await browser.newPage({ viewport: { width: 160, height: 120 } });
  page.setDefaultTimeout(60_000);
  const failure = new Promise((_, reject) => {
    page.on("pageerror", reject);
    page.on("console", (line) => line.type() === "error" && reject(new Error(line.text())));
  });
  async function watch() {
    await page.addInitScript(watchCanvas);
    await page.goto(url);
    await page.waitForFunction(() => globalThis.finished);
    if ((await page.locator("canvas").count()) > 0) {
      await page.waitForFunction(() => globalThis.pictures.size >= 5, null, { polling: 20 });
    }
    return page.evaluate(() => ({ pictures: globalThis.pictures.size, result: globalThis.result }));
  }
  try {
    return await Promise.race([failure, watch()]);
  } finally {
    await page.close();
  }
}

/** A script for a page: it imports a program, and tells `watchPage` when that has run to its end. */
export const scriptFor = (file) =>
  `<script type="module">import "./${file}"; globalThis.finished = true;</script>`;
