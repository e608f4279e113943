// Drives the built studio in Chromium, from a server on loopback.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { afterAll, afterEach, beforeEach, expect } from "vitest";
import { CHROMIUM, hostStudio, launch } from "../../build/studio-browser.ts";

/** For `expect.poll`. The limit is only there to end a hang. */
export const PATIENTLY = { timeout: 60_000, interval: 20 };

/**
 * Call it once in a test file, and its tests share a browser. The function that it returns opens a
 * route or a whole URL, with any of Playwright's page options. An error in the console fails the test.
 */
export function useStudio() {
  let server, browser;
  const errors = [];
  beforeEach(({ skip }) => skip(!CHROMIUM, "chromium is not on PATH"));
  afterEach(async () => {
    const seen = errors.splice(0);
    for (const context of browser?.contexts() ?? []) await context.close();
    errors.length = 0;
    expect(seen).toEqual([]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return async function open(route, { draws = true, ...options } = {}) {
    server ??= await hostStudio();
    browser ??= await launch(server.url);
    // Drawing is done in software, so a canvas has few pixels.
    const page = await browser.newPage({
      viewport: { width: 1280, height: 720 },
      deviceScaleFactor: 0.25,
      ...options,
    });
    page.setDefaultTimeout(PATIENTLY.timeout);
    page.on("pageerror", (error) => errors.push(error.stack));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    if (!draws) await page.addInitScript(skipDrawing);
    await page.goto(route.startsWith("http") ? route : `${server.url}#/${route}`);
    return page;
  };
}

/** For a test that reads only text: three.js runs as ever, and the software renderer rests. */
function skipDrawing() {
  for (const call of ["clear", "drawArrays", "drawElements", "drawElementsInstanced"]) {
    WebGL2RenderingContext.prototype[call] = () => {};
  }
}

/** Drops files on the page. Each is a path, or `{ name, text }`. */
export async function drop(page, ...files) {
  const contents = files.map((file) =>
    typeof file === "string"
      ? [basename(file), readFileSync(file, "base64")]
      : [file.name, Buffer.from(file.text).toString("base64")],
  );
  await page.locator("main").evaluate((main, contents) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of contents) {
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))], name),
      );
    }
    main.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}
