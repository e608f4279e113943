import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inflateSync } from "node:zlib";
import { Command } from "commander";
import UPNG from "upng-js";
import { expect, onTestFinished, test, vi } from "vitest";
import { define } from "../../src/cli/texture-command.ts";
import { NoiseTexture } from "../../src/noise/index.ts";
import { emptyFolder } from "../package/helpers.ts";

const greys = (texture, frame) => Array.from(texture.pixels(frame).filter((_, i) => i % 4 === 0));
const gap = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
const framesIn = (bytes) =>
  UPNG.toRGBA8(UPNG.decode(bytes)).map((frame) => Buffer.from(frame).toString("hex"));
const hexOf = (texture, frame) => Buffer.from(texture.pixels(frame)).toString("hex");

test.each([
  [1, 1, 1],
  [3, 2, 4],
  [16, 16, 1],
  [64, 40, 3],
])("a PNG of %i × %i and %i frames is whole", async (width, height, frames) => {
  const texture = new NoiseTexture({ width, height, frames, fps: 30, colors: ["navy", "#fc8"] });
  const bytes = Buffer.from(await texture.png());
  expect(bytes.subarray(-8).toString("hex")).toBe("49454e44ae426082");
  expect(inflateSync(bytes.subarray(bytes.indexOf("IDAT") + 4)).length).toBeGreaterThan(height);
  const image = UPNG.decode(bytes);
  expect([image.width, image.height]).toEqual([width, height]);
  if (frames === 3) expect(image.frames.map(({ delay }) => delay)).toEqual([33, 34, 33]);
  if (width >= 16)
    expect(framesIn(bytes)).toEqual(Array.from({ length: frames }, (_, i) => hexOf(texture, i)));
});

test.each(["plain", "ridge", "marble"])(
  "a %s tile's edges join, and it uses the greys",
  (style) => {
    const pixels = greys(
      new NoiseTexture({ width: 192, height: 100, octaves: 3, style, warp: 0.05, tile: true }),
    );
    const column = (x) => pixels.filter((_, i) => i % 192 === x);
    const row = (y) => pixels.slice(192 * y, 192 * (y + 1));
    expect(gap(column(191), column(0))).toBeLessThan(1.5 * gap(column(0), column(1)));
    expect(gap(row(99), row(0))).toBeLessThan(1.5 * gap(row(0), row(1)));
    expect(new Set(pixels).size).toBeGreaterThan(180);
  },
);

test("an animation's last frame leads into its first", () => {
  const texture = new NoiseTexture({ width: 48, octaves: 2, frames: 75 });
  const [first, second, middle, last] = [0, 1, 37, 74].map((frame) => greys(texture, frame));
  expect(gap(last, first)).toBeLessThan(1.5 * gap(first, second));
  expect(gap(middle, first)).toBeGreaterThan(5 * gap(first, second));
});

test("the command writes numbered frames, and blames a flag by its name", async () => {
  const folder = emptyFolder();
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const run = (name, flags) => {
    const command = new Command();
    define(command);
    return command.parseAsync(["-o", join(folder, name), ...flags.split(" ")], { from: "user" });
  };
  await run("f-##.png", "--width 16 --frames 2 --colors red,#00f --seed 4");
  const texture = new NoiseTexture({ width: 16, frames: 2, colors: ["red", "#00f"], seed: 4 });
  expect(framesIn(readFileSync(join(folder, "f-01.png")))).toEqual([hexOf(texture, 1)]);

  await expect(run("a.png", "--frequency-gain 99")).rejects.toThrow("--frequency-gain:");
  await expect(run("a.png", "--frames 9999")).rejects.toThrow("at most 256 frames");
  await expect(run("a.jpg", "--tile")).rejects.toThrow(".png");
  expect(readdirSync(folder).sort()).toEqual(["f-00.png", "f-01.png"]);
});
