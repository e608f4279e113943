import type { Chart } from "./form.ts";
import { chartSvg } from "./svg.ts";

/** Twice the chart's size each way, so that it is sharp on a dense screen. */
const ZOOM = 2;

/** Arimo has the widths of Arial, which most viewers choose for the SVG. */
const FONTS = ["400Regular", "700Bold"].map(
  (weight) => `@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`,
);

let rasterizer: ReturnType<typeof loadRasterizer> | undefined;

/**
 * Draws a chart as the bytes of a PNG file, with two pixels for each of the chart's. It brings its
 * own font, and needs Node: a page can show `chartSvg` as it is.
 *
 * @example
 * await writeFile("chart.png", await chartPng(chart));
 */
export async function chartPng(chart: Chart): Promise<Uint8Array> {
  const svg = chartSvg(chart);
  const { Resvg, fontBuffers } = await (rasterizer ??= loadRasterizer());
  const drawing = new Resvg(svg, { font: { fontBuffers }, fitTo: { mode: "zoom", value: ZOOM } });
  const image = drawing.render();
  try {
    return image.asPng();
  } finally {
    image.free();
    drawing.free();
  }
}

async function loadRasterizer() {
  if (!globalThis.process?.getBuiltinModule) {
    throw new Error("chartPng needs Node. In a browser, use chartSvg.");
  }
  // Not imports, which a browser's bundler would try to follow.
  const { readFile } = process.getBuiltinModule("node:fs/promises");
  const { resolve } = process.getBuiltinModule("node:module").createRequire(import.meta.url);
  const { initWasm, Resvg } = await import("@resvg/resvg-wasm");
  await initWasm(readFile(resolve("@resvg/resvg-wasm/index_bg.wasm")));
  return { Resvg, fontBuffers: await Promise.all(FONTS.map((font) => readFile(resolve(font)))) };
}
