import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { playExample } from "../bake/example-scenes.ts";
import { drop, PATIENTLY, useStudio } from "./harness.ts";

const open = useStudio();

/** Scenes then open paused. */
const PAUSED = { reducedMotion: "reduce" };

const CRATE = {
  name: "crate.json",
  text: `{ "duration": 600, "gravity": [0, 0, 0], "bodies": [
    { "name": "crate", "shape": { "type": "box", "size": [1, 1, 1] }, "position": [0, 0.5, 0] }] }`,
};

const hashOf = (page) => page.getByTestId("hash").textContent();
const frameOf = async (page) => Number(await page.getByTestId("frame").textContent());
const scrubBar = (page) => page.getByRole("slider", { name: "Frame", exact: true });
const heading = (page, name) => page.getByRole("heading", { level: 1, name, exact: true });

async function hashAt(page, frame) {
  await scrubBar(page).fill(String(frame));
  return hashOf(page);
}

async function middleOf(page) {
  const { x, y, width, height } = await page.locator(".stage canvas").boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The viewport's pixels. A new size makes it draw at once, and only then can its canvas be read. */
const pictureOf = (page) =>
  page.locator(".stage canvas").evaluate(async (canvas) => {
    let picture;
    for (const width of ["50%", ""]) {
      canvas.style.width = width;
      picture = await new Promise((resolve) => {
        const observer = new ResizeObserver(() =>
          resolve(canvas.toDataURL(), observer.disconnect()),
        );
        observer.observe(canvas);
      });
    }
    return picture;
  });

const middlePixels = (pictures) =>
  Promise.all(
    pictures.map(async (url) => {
      const image = await createImageBitmap(await (await fetch(url)).blob());
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(image, -(image.width >> 1), -(image.height >> 1));
      return [...pen.getImageData(0, 0, 1, 1).data];
    }),
  );

test("the gallery has every example, and each opens and moves, from a host's sub-folder", async () => {
  const page = await open("gallery", { ...PAUSED, viewport: { width: 900, height: 600 } });
  expect(page.url()).toContain("/tools/studio/");
  await page.locator(".gallery").waitFor();
  const cards = await page
    .locator(".gallery a")
    .evaluateAll((links) => links.map((link) => [link.hash, link.querySelector("h2").textContent]));
  const scenes = readdirSync("examples").filter((file) => file.endsWith(".json"));
  const addresses = [...scenes, "fireflies.js"].map((file) => `#/example/${file.split(".")[0]}`);
  expect(cards.map(([address]) => address)).toEqual(expect.arrayContaining(addresses));

  for (const [address, title] of cards) {
    await page.evaluate((address) => (location.hash = address), address);
    await heading(page, title).waitFor();
    const state = async () => [
      await frameOf(page),
      await page.getByRole("alert").allTextContents(),
    ];
    await expect.poll(state, { ...PATIENTLY, message: title }).toEqual([0, []]);
    const [hash, picture] = [await hashOf(page), await pictureOf(page)];
    const last = Number(await scrubBar(page).getAttribute("max"));
    expect(await hashAt(page, Math.round(last * (title === "Tower" ? 0.6 : 0.15))), title).not.toBe(
      hash,
    );
    expect((await pictureOf(page)) !== picture, `${title} is drawn as it was`).toBe(true);
    expect(await page.getByRole("alert").allTextContents(), title).toEqual([]);
  }
}, 300_000);

test("playing, scrubbing either way and stepping all find Node's hashes, by keys too", async () => {
  const player = await playExample("bounce.json");
  const hashes = [player.hash()];
  while (hashes.length <= 360) hashes.push((player.step(), player.hash()));

  const page = await open("example/bounce");
  await expect.poll(() => frameOf(page), PATIENTLY).toBeGreaterThan(10);
  await page.keyboard.press("Space");
  expect(await hashOf(page)).toBe(hashes[await frameOf(page)]);
  for (const frame of [100, 300, 100, 7]) expect(await hashAt(page, frame)).toBe(hashes[frame]);
  const moves = { ArrowRight: 8, "Shift+ArrowRight": 18, ArrowLeft: 17, End: 360, Home: 0 };
  for (const [key, frame] of Object.entries(moves)) {
    await page.keyboard.press(key);
    expect([await frameOf(page), await hashOf(page)]).toEqual([frame, hashes[frame]]);
  }

  for (const key of "[[[[l") await page.keyboard.press(key);
  expect(await page.getByLabel("Playback speed").last().inputValue()).toBe("0.1×");
  await page.getByRole("button", { name: "Loop", pressed: false }).waitFor();
  const plain = await pictureOf(page);
  await page.keyboard.press("c");
  await expect.poll(async () => (await pictureOf(page)) !== plain, PATIENTLY).toBe(true);

  await page.keyboard.press("?");
  expect(await page.getByRole("dialog").textContent()).toContain("Play or pause");
  await page.keyboard.press("Escape");
  await page.getByRole("searchbox").pressSequentially("gl");
  expect(await page.getByRole("listbox").getByRole("option").allTextContents()).toEqual([
    "glasssphere",
  ]);
});

test("a dropped scene's body is selected by a click and thrown by a drag; bad files leave it", async () => {
  const page = await open("gallery", PAUSED);
  await page.locator(".gallery").waitFor();
  await drop(page, CRATE);
  const undisturbed = await hashOf(page);

  await drop(page, { name: "bad.json", text: '{\n  "bodys": []\n}' });
  expect(await page.getByRole("alert").first().textContent()).toMatch(/bad\.json:2:3.*bodies/);
  await drop(page, { name: "code.js", text: "console.error('it ran')" });
  await page.getByText("never runs").waitFor();
  await page.getByRole("button", { name: "Dismiss" }).click();
  expect(await hashOf(page)).toBe(undisturbed);

  const [x, y] = await middleOf(page);
  const crate = (selected) => page.getByRole("option", { name: "crate", selected });
  await page.mouse.click(x, y);
  await crate(true).waitFor();
  expect([await frameOf(page), await hashOf(page)]).toEqual([0, undisturbed]);
  await page.keyboard.press("Escape");
  await crate(false).waitFor();

  const resting = await hashAt(page, 30);
  await hashAt(page, 0);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 300, y, { steps: 3 });
  // The crate has come to rest in the hand by then, however long the mouse took.
  const settled = (await frameOf(page)) + 40;
  await expect.poll(() => frameOf(page), PATIENTLY).toBeGreaterThan(settled);
  await page.mouse.up();
  await page.keyboard.press("Space");
  await hashOf(page);
  await page.mouse.click(x + 300, y);
  await crate(true).waitFor();
  expect(await hashAt(page, 30)).not.toBe(resting);
});

test("cloth is selected by a click, has curves and settings, and is pulled by a drag", async () => {
  const page = await open("opened", PAUSED);
  const text = `{ "duration": 5, "gravity": [0, 0, 0], "softBodies": [
    { "type": "cloth", "name": "towel", "segments": [3, 3], "position": [0, 0.5, 0] }] }`;
  await drop(page, { name: "towel.json", text });
  await hashOf(page);
  const [x, y] = await middleOf(page);
  await page.mouse.click(x, y);
  await page.getByRole("option", { name: "towel", selected: true }).waitFor();
  await page.getByRole("slider", { name: "Wind X" }).waitFor();
  expect(await page.getByTestId("curve-Y").textContent()).toBe("0.500");

  await page.mouse.down();
  await page.mouse.move(x + 200, y, { steps: 2 });
  await expect.poll(() => frameOf(page), PATIENTLY).toBeGreaterThan(20);
  await page.mouse.up();
  await page.keyboard.press("End");
  const across = async () => Number(await page.getByTestId("curve-X").textContent());
  await expect.poll(across, PATIENTLY).toBeGreaterThan(0.1);
});

test("a bad file leaves a lab or a scene as it is, and a good one takes its place", async () => {
  const page = await open("topple", { ...PAUSED, draws: false });
  const says = (text) => page.getByRole("alert").filter({ hasText: text }).waitFor();
  const hash = await hashOf(page);
  await drop(page, { name: "bad.json", text: '{ "bodys": [] }' });
  await says("bad.json:1:3");
  expect([page.url().split("#")[1], await hashOf(page)]).toEqual(["/topple", hash]);

  await drop(page, CRATE);
  await page.getByRole("option", { name: "crate" }).waitFor();
  await drop(page, { name: "cut.bvh", text: "HIERARCHY\nROOT" });
  await says("cut.bvh");
  expect(await page.getByRole("option", { name: "crate" }).count()).toBe(1);
});

test("ghosts show beside a slow object, and leave its own colour alone", async () => {
  const page = await open("opened", PAUSED);
  const text = `{ "gravity": [0, 0, 0], "bodies": [{ "name": "ball", "velocity": [-0.3, 0, -0.3],
    "position": [0, 1, 0], "shape": { "type": "sphere", "radius": 1 }, "look": { "color": "red" } }] }`;
  await drop(page, { name: "slow.json", text });
  await page.getByRole("option", { name: "ball" }).click();
  await page.getByRole("img", { name: "Position of ball" }).waitFor();
  await page.keyboard.press("p");
  await hashAt(page, 60);
  const plain = await pictureOf(page);
  await page.keyboard.press("h");
  await expect.poll(async () => (await pictureOf(page)) !== plain, PATIENTLY).toBe(true);
  const middles = await page.evaluate(middlePixels, [plain, await pictureOf(page)]);
  expect(middles[0][0]).toBeGreaterThan(middles[0][2] + 50);
  expect(middles[1]).toEqual(middles[0]);
});

test("on an upright tablet, a scene dropped with its model fits the screen and takes a tap", async () => {
  const page = await open("gallery", {
    ...PAUSED,
    viewport: { width: 820, height: 1180 },
    hasTouch: true,
  });
  await page.locator(".gallery").waitFor();
  const text =
    '{ "bodies": [{ "name": "cup", "shape": { "type": "model", "file": "art/mug.obj" } }] }';
  await drop(
    page,
    { name: "cup.json", text },
    "examples/models/mug.obj",
    "examples/models/crockery.mtl",
  );
  await hashOf(page);
  await page.touchscreen.tap(...(await middleOf(page)));
  await page.getByRole("option", { name: "cup", selected: true }).waitFor();
  const size = await page
    .locator("main")
    .evaluate((main) => [main.scrollWidth, main.scrollHeight - main.clientHeight]);
  expect(size).toEqual([820, 0]);

  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("button", { name: "Copy link" }).click();
  await page.getByText("A link cannot hold art/mug.obj").waitFor();
});
