import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { linkedProject } from "../package/helpers.ts";
import * as pages from "../package/pages.ts";
import { CHROMIUM, launch } from "../../build/studio-browser.ts";

test("WebGL draws sheared normals and textures rightly, and is left empty", async ({ skip }) => {
  skip(!CHROMIUM, "chromium is not on PATH");
  const project = linkedProject();
  pages.linkPackages(project, "three");
  cpSync(join(import.meta.dirname, "rendering.page.js"), join(project, "main.js"));
  pages.writePage(join(project, "index.html"), pages.IMPORT_MAP + pages.scriptFor("main.js"));
  const url = await pages.serveFolder(project);
  const browser = await launch(url);
  onTestFinished(() => browser.close());

  const { shear, texture, left } = (await pages.watchPage(browser, url)).result;
  expect(shear.lit).toBeGreaterThan(150);
  expect(shear.difference).toBeLessThanOrEqual(2);
  expect(texture).toEqual({ top: [192, 0, 0], bottom: [0, 0, 192], texturesFreed: 1 });
  expect(left).toEqual({ geometries: 0, programs: 0 });
});
