import { expect, test } from "vitest";
import { drop, PATIENTLY, useStudio } from "./harness.ts";

const open = useStudio();

const NAME = "<b>ball</b>";
const TEXT = `{
  "duration": 1,
  "bodies": [
    {
      "name": "${NAME}", // it falls freely
      "shape": { "type": "sphere", "radius": 0.5 },
      "position": [0, 10, 0],
      "gravityScale": 1
    }
  ]
}`.replaceAll("\n", "\r\n");

test("sliders, text and curves are views of one scene", { timeout: 180_000 }, async () => {
  const page = await open("opened", { reducedMotion: "reduce", draws: false });
  const number = async (id) => Number(await page.getByTestId(id).textContent());
  const button = (name) => page.getByRole("button", { name, exact: true });
  await drop(page, { name: "fall.json", text: TEXT });
  await page.getByRole("option", { name: NAME }).click();
  await page.getByRole("heading", { name: NAME }).waitFor();

  // Half a second into the fall, it moves at g t, whatever the step.
  await page.getByRole("img", { name: `Position of ${NAME}` }).click();
  await page.getByRole("combobox", { name: "Curve" }).selectOption("Speed");
  await button("Ghosts").click();
  await expect.poll(() => number("frame"), PATIENTLY).toBe(30);
  await expect.poll(() => number("curve-Speed"), PATIENTLY).toBeCloseTo(9.81 * 0.5, 2);

  // The slider runs from -2 to 2 in 200 notches.
  await page.getByRole("slider", { name: "Gravity scale" }).fill("120");
  await expect.poll(() => number("curve-Speed"), PATIENTLY).toBeCloseTo(0.4 * 9.81 * 0.5, 2);

  await page.getByRole("tab", { name: "Text" }).click();
  const lines = page.locator(".cm-line");
  const text = async () => (await lines.allTextContents()).join("\r\n");
  await expect.poll(text, PATIENTLY).toBe(TEXT.replace('Scale": 1', 'Scale": 0.4'));
  expect(await page.locator(".cm-entry").count()).toBe(6);
  await page.keyboard.press("Control+z");
  await expect.poll(text, PATIENTLY).toBe(TEXT);

  // Space, G and L are also shortcuts.
  await lines.nth(6).click();
  await page.keyboard.press("End");
  await page.keyboard.type(' "<b>gl":1,');
  const message = page.locator(".cm-fault-message");
  await expect.poll(() => message.textContent(), PATIENTLY).toMatch(/key/);
  await expect
    .poll(() => page.getByRole("alert").textContent(), PATIENTLY)
    .toMatch(/:7:31 .*<b>gl/);
  await expect
    .poll(() => lines.nth(6).locator(".cm-fault").allTextContents(), PATIENTLY)
    .toEqual(['"<b>gl"']);
  expect(await page.locator("b", { hasText: /ball|gl/ }).count()).toBe(0);

  await button("Play").click();
  await expect.poll(() => number("frame"), PATIENTLY).not.toBe(30);
  await button("Pause").click();

  await lines.nth(6).click();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText('{ "bodies": [{ "shape": { "type": "cone", ');
  await page.keyboard.type('"hei');
  await page.getByRole("option", { name: "height" }).click();
  await page.keyboard.insertText('1, "radius": 1 } }] }');
  await message.waitFor({ state: "detached" });
  expect(await text()).toContain('"cone", "height": 1,');
});
