import { readFile } from "node:fs/promises";
import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from "mediabunny";
import { expect, test } from "vitest";
import { linkOfScene, sceneOfLink } from "../../studio/export/link.ts";
import { openGlb } from "../bake/gltf-file.ts";
import { ball, floor } from "../worker/helpers.ts";
import { PATIENTLY, useStudio } from "./harness.ts";

const open = useStudio();
const STILL = { reducedMotion: "reduce" };

async function save(page, label) {
  const started = page.waitForEvent("download");
  await page.getByRole("button", { name: label, exact: true }).click();
  const download = await started;
  return {
    name: download.suggestedFilename(),
    bytes: new Uint8Array(await readFile(await download.path())),
  };
}

/** Decodes a video in the page, and gives the height of what is red in each frame, from 0 to 1. */
async function redHeights({ packets, ...config }) {
  const heights = [];
  function output(frame) {
    const { displayWidth: width, displayHeight: height } = frame;
    const context = new OffscreenCanvas(width, height).getContext("2d");
    context.drawImage(frame, 0, 0);
    frame.close();
    const { data } = context.getImageData(0, 0, width, height);
    const rows = [];
    for (let i = 0; i < data.length; i += 4)
      if (data[i] > data[i + 1] + 80) rows.push(i / 4 / width);
    heights.push(1 - rows.reduce((sum, row) => sum + row, 0) / rows.length / height);
  }
  const decoder = new VideoDecoder({ output, error: reportError });
  decoder.configure(config);
  for (const packet of packets) decoder.decode(new EncodedVideoChunk(packet));
  await decoder.flush();
  return heights;
}

test("a link opens, and its scene is saved as text, a GLB, a video and a link", async () => {
  const bodies = [floor, ball({ position: [0, 2, 0], look: { color: "red" } })];
  const text = JSON.stringify({ duration: 0.4, bodies });
  const page = await open(`link/${await linkOfScene({ file: "drop.json", text })}`, STILL);
  await page.getByRole("button", { name: "Export" }).click();

  const scene = await save(page, "Scene");
  expect([scene.name, Buffer.from(scene.bytes).toString()]).toEqual(["drop.json", text]);
  const glb = await openGlb((await save(page, "GLB")).bytes);
  expect(glb.track("ball", "translation").values.at(-2)).toBeCloseTo(2 - (9.81 * 0.16) / 2, 3);

  const { bytes } = await save(page, "Video");
  const input = new Input({ formats: ALL_FORMATS, source: new BufferSource(bytes) });
  const track = await input.getPrimaryVideoTrack();
  const stats = await track.computePacketStats();
  expect(stats).toMatchObject({ packetCount: 12, averagePacketRate: expect.closeTo(30, 0) });
  const packets = [];
  for await (const { type, data, microsecondTimestamp } of new EncodedPacketSink(track).packets()) {
    packets.push({ type, data, timestamp: microsecondTimestamp });
  }
  const video = { ...(await track.getDecoderConfig()), packets };
  const { 0: top, 6: middle, 11: low } = await page.evaluate(redHeights, video);
  // Frames 0, 6 and 11 of a fall that goes by the square of the time.
  expect((top - middle) / (top - low)).toBeCloseTo(36 / 121, 1);

  await page.getByRole("button", { name: "Copy link" }).click();
  const [address, payload] = (await page.getByRole("textbox", { name: "Link" }).inputValue()).split(
    "#/link/",
  );
  expect(address).toBe(page.url().split("#")[0]);
  expect(await sceneOfLink(payload)).toEqual({ file: "drop.json", text });

  await page.evaluate(() => delete globalThis.VideoEncoder);
  await page.getByLabel("Frames per second").selectOption("24");
  await page.getByRole("button", { name: "Video" }).click();
  await page.getByText("This browser cannot make a video").waitFor();
  await page.keyboard.press("Escape");

  const code = await linkOfScene({ file: "fireflies.js", text: "throw 1; export default {}" });
  for (const [payload, message] of [
    ["1.AAAA", "damaged"],
    [code, "fireflies.js:1:1"],
  ]) {
    await page.evaluate((payload) => (location.hash = `/link/${payload}`), payload);
    await expect
      .poll(() => page.getByRole("alert").first().textContent(), PATIENTLY)
      .toContain(message);
  }
});
