// Takes the gallery's pictures and the README's. Names, such as "tower", "studio" or "bake", pick some.
import { writeFile } from "node:fs/promises";
import type { Page } from "playwright-core";
import { hostStudio, launch } from "../studio-browser.ts";
import { filmBake } from "./film-bake.ts";

/** How far into an example its picture is taken, where the usual share shows little. */
const MOMENTS: Record<string, number> = {
  "bank-shot": 0.45,
  bounce: 0.18,
  cape: 0.39,
  demolition: 0.48,
  drape: 0.16,
  jelly: 0.2,
  topple: 0.4,
};
const USUAL_MOMENT = 0.3;

const isWanted = (name: string) => process.argv.length === 2 || process.argv.includes(name);

async function save(page: Page, file: string, quality: number): Promise<void> {
  const protocol = await page.context().newCDPSession(page);
  const { data } = await protocol.send("Page.captureScreenshot", { format: "webp", quality });
  await writeFile(file, data, "base64");
}

async function show(page: Page, url: string, share: number): Promise<void> {
  await page.goto(url);
  await page.getByTestId("frame").filter({ hasText: /^0$/ }).waitFor();
  const isStill = page.getByTestId("hash");
  await isStill.waitFor();
  const bar = page.getByRole("slider", { name: "Frame", exact: true });
  await bar.fill(String(Math.round(share * Number(await bar.getAttribute("max")))));
  await isStill.waitFor();
}

const host = await hostStudio();
const browser = await launch(host.url);
try {
  // With reduced motion, a scene opens paused.
  const page = await browser.newPage({ reducedMotion: "reduce" });
  page.setDefaultTimeout(120_000);
  await page.goto(host.url);
  await page.locator(".gallery").waitFor();
  const links = await page
    .locator(".gallery a")
    .evaluateAll((all: HTMLAnchorElement[]) => all.map(({ href }) => href));

  if (isWanted("studio")) {
    await page.setViewportSize({ width: 1440, height: 860 });
    await show(page, `${host.url}#/example/bounce`, 0.4);
    await page.getByRole("option", { name: "rubber" }).click();
    // The curves and the path come from a worker of their own.
    await page.waitForTimeout(8000);
    await save(page, "docs/images/studio.webp", 90);
  }

  await page.setViewportSize({ width: 512, height: 288 });
  await page.addStyleTag({ content: ".stage > .canvas { position: fixed; inset: 0; z-index: 9 }" });
  for (const link of links) {
    const name = link.split("/").at(-1)!;
    if (!isWanted(name)) continue;
    await show(page, link, MOMENTS[name] ?? USUAL_MOMENT);
    await page.evaluate(
      "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
    );
    await save(page, `studio/gallery/pictures/${name}.webp`, 80);
  }

  if (isWanted("bake"))
    await filmBake(browser, "examples/demolition.json", "docs/images/bake.webp");
} finally {
  await browser.close();
  await host.close();
}
