import fc from "fast-check";
import { fileURLToPath } from "node:url";
import { build } from "tsdown";
import { expect, test } from "vitest";
import { chartPng, chartSvg } from "../../src/formats/index.ts";
import { readSvg } from "./read-svg.ts";

const chartOf = (series, panel = {}, rest = {}) => ({
  x: { label: "Time", unit: "s" },
  panels: [{ y: { label: "Height", unit: "m" }, series: [{ name: "a", ...series }], ...panel }],
  ...rest,
});
const drawn = (...parts) => readSvg(chartSvg(chartOf(...parts)));
const counting = (length) => new Float64Array(length).map((_, i) => i);

test("values can be read back from the axes", () => {
  const svg = drawn({ x: [0, 1, 2], y: [5, -0.3, 2], dots: true });
  expect(svg.texts).toEqual(expect.arrayContaining(["Time (s)", "Height (m)", "a"]));
  for (const points of [svg.lines[0], svg.dots]) {
    const values = points.flatMap(([x, y]) => [svg.valueAt("x", x), svg.valueAt("y", y)]);
    expect(values).toEqual([0, 5, 1, -0.3, 2, 2].map((value) => expect.closeTo(value, 2)));
  }
});

test("at equal scale a circle is round", () => {
  const turns = counting(13).map((i) => (i * Math.PI) / 6);
  const circle = { x: turns.map(Math.cos), y: turns.map(Math.sin) };
  const [points] = drawn(circle, { equalScale: true }, { width: 900, height: 400 }).lines;
  const [across, up] = [points[0][0] - points[6][0], points[9][1] - points[3][1]];
  expect(across).toBeGreaterThan(200);
  expect(Math.abs(across - up)).toBeLessThan(0.21);
});

test("a gap breaks the line, and a point between two gaps is a dot", () => {
  const svg = drawn({ x: counting(7), y: [1, 2, NaN, 3, Infinity, 2, 1] });
  expect(svg.lines.map((line) => line.length)).toEqual([2, 2]);
  expect(svg.dots.map(([x]) => svg.valueAt("x", x))).toEqual([expect.closeTo(3, 2)]);
});

test("a range is shaded where it lies, with its label", () => {
  const ranges = [{ from: 1, to: 1.5, label: "floats" }];
  const svg = drawn({ x: [0, 4], y: [0, 1] }, {}, { ranges });
  const [{ x, width }] = svg.all("rect", "ranges");
  expect(svg.valueAt("x", +x)).toBeCloseTo(1, 2);
  expect(svg.valueAt("x", +x + +width)).toBeCloseTo(1.5, 2);
  expect(svg.texts).toContain("floats");
});

test("a thinned line keeps a peak of one sample, and a gap", () => {
  const x = counting(200_000);
  const y = x.map(Math.sin).fill(NaN, 50_000, 60_000);
  [y[123_457], y[777]] = [9, -4];
  const svg = drawn({ x, y, dots: true });
  const heights = svg.lines.flat().map(([, y]) => y);
  expect(svg.lines).toHaveLength(2);
  expect(heights.length).toBeLessThan(4010);
  expect(svg.dots.length).toBeLessThanOrEqual(2000);
  expect(svg.valueAt("y", Math.min(...heights))).toBeCloseTo(9, 1);
  expect(svg.valueAt("y", Math.max(...heights))).toBeCloseTo(-4, 1);
});

test("a thinned path of many laps takes no short cuts", () => {
  const turns = counting(50_000).map((i) => i / 10);
  const circle = { x: turns.map(Math.cos), y: turns.map(Math.sin) };
  const { lines } = drawn(circle, { equalScale: true });
  const strides = lines.flatMap((line) =>
    line.slice(1).map(([x, y], i) => Math.hypot(x - line[i][0], y - line[i][1])),
  );
  expect(lines.flat().length).toBeLessThanOrEqual(8000);
  // A tenth of a radian, on a radius of at most 260 pixels.
  expect(Math.max(...strides)).toBeLessThan(26);
  expect(strides.reduce((sum, stride) => sum + stride)).toBeGreaterThan(2 * Math.PI * 230);
});

test("any numbers, none and constants too, are drawn on the page with distinct ticks", () => {
  const number = fc.oneof(fc.double(), fc.constantFrom(0, 1, 1 + 1e-11, 1e9, 1e9 + 0.01, 1e300));
  const points = fc.array(fc.tuple(number, number), { maxLength: 4 });
  const property = fc.property(points, fc.boolean(), (points, equalScale) => {
    const series = { x: points.map(([x]) => x), y: points.map(([, y]) => y), dots: true };
    const svg = drawn(series, { equalScale }, { width: 600, height: 400 });
    for (const [x, y] of svg.dots) expect(x > 0 && x < 600 && y > 0 && y < 400).toBe(true);
    for (const axis of ["x", "y"]) {
      const values = svg.ticks(axis).map(({ value }) => value);
      expect(values.length).toBeGreaterThan(2);
      expect(values.every((value, i) => i === 0 || value > values[i - 1])).toBe(true);
    }
  });
  fc.assert(property, { seed: 5, numRuns: 150 });
});

test.for(["=1+1", "<b>", "]]>", `"a" & 'b'`, "&amp;", "<!--"])("%s stays text", (name) => {
  const panel = { y: { label: name } };
  const rest = { title: name, notes: [name], ranges: [{ from: 0, to: 1, label: name }] };
  const { texts } = drawn({ name, x: [0, 1], y: [0, 1] }, panel, rest);
  expect(texts.filter((text) => text === name)).toHaveLength(5);
});

test("characters that XML cannot hold are spelt out, and a long name keeps both ends", () => {
  const legend = (name) =>
    drawn({ name, x: [], y: [] }).elements.find((element) => element.class === "legend").text;
  expect(legend("a\0\n\ud800\uffff😀")).toBe("a\\u0000\\u000a\\ud800\\uffff😀");
  expect(legend(`left${"😀".repeat(120)}_12`)).toMatch(/^left😀+…😀+_12$/u);
  const text = fc.string({ unit: "binary", minLength: 1, maxLength: 300, size: "max" });
  fc.assert(
    fc.property(text, (name) => legend(name).isWellFormed()),
    { seed: 5, numRuns: 40 },
  );
});

test("a bad chart is refused with the place of the fault", () => {
  expect(() => drawn({ x: [0, 1], y: [0] })).toThrow("panels[0].series[0]: needs as many values");
  expect(() => drawn({ x: [], y: [], dot: true })).toThrow('Did you mean "dots"?');
  expect(() => drawn({ x: [], y: [] }, {}, { width: 0 })).toThrow("width: must be positive");
  const { x, panels } = chartOf({ x: [], y: [] });
  expect(() => chartSvg({ x, panels: Array(8).fill(panels[0]), height: 200 })).toThrow(
    /height: this chart needs at least \d+ pixels/,
  );
});

test("a PNG has twice the pixels, and draws letters of several alphabets in one name", async () => {
  const size = { width: 320, height: 200 };
  const picture = async (name) =>
    Buffer.from(await chartPng(chartOf({ name, x: [0, 1], y: [0, 1] }, {}, size)));
  const png = await picture("Łaм θ");
  expect(png.toString("latin1", 1, 4)).toBe("PNG");
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([640, 400]);
  // A missing letter is drawn as a box, the same for all.
  for (const other of ["Őaм θ", "Łbм θ", "Łaж θ", "Łaм λ"]) {
    expect(png.equals(await picture(other))).toBe(false);
  }
});

test("charts bundle for a browser with nothing of Node's", async () => {
  const [{ chunks }] = await build({
    config: false,
    entry: fileURLToPath(new URL("../../src/formats/charts/chart.ts", import.meta.url)),
    platform: "browser",
    deps: { alwaysBundle: [/./], onlyBundle: false },
    write: false,
    clean: false,
    dts: false,
    logLevel: "silent",
  });
  const files = chunks.map(({ fileName }) => fileName);
  const imports = chunks.flatMap((chunk) => [...chunk.imports, ...chunk.dynamicImports]);
  expect(imports).not.toEqual([]);
  expect(files).toEqual(expect.arrayContaining([...new Set(imports)]));
});
