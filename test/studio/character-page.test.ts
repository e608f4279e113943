import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { workspace } from "../cli/command.ts";
import { drop, PATIENTLY, useStudio } from "./harness.ts";

const open = useStudio();
const BVH = readFileSync("examples/characters/floaty-jump.bvh", "utf8");

test("a dropped jump is checked, edited, fixed and downloaded, and other files play", async () => {
  const folder = workspace();
  // It then starts paused, and draws only what changes.
  const page = await open("character", { reducedMotion: "reduce" });
  const button = (name) => page.getByRole("button", { name, exact: true });
  const finding = page.getByRole("button", { name: /^Floaty flight/ });
  const clean = page.getByText("No findings.");
  const frame = async () => Number(await page.getByTestId("frame").textContent());
  async function save(name) {
    const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    await download.saveAs(folder.path(download.suggestedFilename()));
  }

  await button("Try a floaty jump").click();
  await finding.waitFor();
  await drop(page, { name: "jump.bvh", text: BVH });
  await page.getByRole("heading", { name: "jump.bvh", exact: true }).waitFor();
  await page.getByRole("img", { name: "Floaty flight, frames 38-61" }).waitFor();
  expect(await finding.textContent()).toContain("Rise 39 cm more");
  await finding.click();
  await expect.poll(frame, PATIENTLY).toBe(49);

  // A range is drawn on a lane, then changed by a field and by keys. The last frame is 101.
  const lane = await page.getByRole("group", { name: "Exempt" }).locator(".strip").boundingBox();
  const pointAt = (at) => page.mouse.move(lane.x + (lane.width * at) / 101, lane.y + 5);
  await pointAt(30);
  await page.mouse.down();
  await pointAt(70);
  await page.mouse.up();
  await clean.waitFor();
  await page.getByLabel("To", { exact: true }).fill("65");
  await page.keyboard.press("Enter");
  await button("Exempt, frames 30-65").press("ArrowRight");
  await button("Exempt, frames 31-65").locator("i").last().hover();
  await page.mouse.down();
  await pointAt(80);
  await page.mouse.up();
  await button("Exempt, frames 31-80").press("Delete");
  await finding.waitFor();

  await page.keyboard.press("?");
  expect(await page.locator("kbd").allTextContents()).toContain("+");
  await button("Close").click();

  await button("Fix").click();
  await clean.waitFor();
  await save("Download fixed");
  await save("Report");
  await page.getByRole("combobox", { name: "Format" }).selectOption(".fbx");
  await save("Download fixed");
  const checked = await folder.aplomb("check", "jump-fixed.bvh", "jump-fixed.fbx");
  expect(checked).toMatchObject({ status: 0, stderr: "" });
  expect(String(folder.read("jump-fixed-report.html"))).toContain("jump.bvh, fixed");

  await drop(page, { name: "cut.bvh", text: BVH.slice(0, 400) });
  expect(await page.getByRole("alert").textContent()).toMatch(/^cut\.bvh:\d+/);
  await button("Before").click();
  await finding.waitFor();

  const picture = () => page.locator("canvas").screenshot();
  for (const path of ["examples/characters/floaty-jump.glb", folder.path("jump-fixed.fbx")]) {
    await drop(page, path);
    await page.getByRole("heading", { name: path.split(/[\\/]/).at(-1) }).waitFor();
    const standing = await picture();
    await page.getByRole("slider", { name: "Frame" }).fill("49");
    await expect.poll(async () => standing.equals(await picture()), PATIENTLY).toBe(false);
    await button("Play").click();
    await expect.poll(frame, PATIENTLY).not.toBe(49);
  }
  expect(await page.getByRole("alert").count()).toBe(0);
});
