import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { IMPORT_MAP, scriptFor, serveFolder, watchPage, writePage } from "../package/pages.ts";
import { CHROMIUM, launch } from "../../build/studio-browser.ts";
import { fileOf, plainly, programs, projectWith } from "./programs.ts";

test("the browser examples run, and those that draw move", async ({ skip }) => {
  skip(!CHROMIUM, "chromium is not on PATH");
  const forBrowsers = programs.filter(({ inBrowser }) => inBrowser).map(plainly);
  const distinct = new Map(forBrowsers.map((program) => [program.code, program]));
  expect(distinct.size).toBeGreaterThan(0);
  const project = projectWith(...distinct.values());
  const url = await serveFolder(project);
  const browser = await launch(url);
  onTestFinished(() => browser.close());
  for (const program of distinct.values()) {
    const file = fileOf(program);
    writePage(join(project, `${file}.html`), IMPORT_MAP + scriptFor(file));
    await expect(watchPage(browser, `${url}${file}.html`), program.place).resolves.toBeDefined();
  }
});
