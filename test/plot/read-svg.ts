import { SaxesParser } from "saxes";

/** Every element of an SVG, read by a strict XML parser, with the classes of those around it. */
export function readSvg(svg) {
  const [elements, open] = [[], []];
  const parser = new SaxesParser({ xmlns: false });
  parser.on("opentag", ({ name, attributes }) => {
    const within = open.map((outer) => outer.class);
    elements.push({ tag: name, ...attributes, within, text: "" });
    open.push(elements.at(-1));
  });
  parser.on("text", (text) => open.length > 0 && (open.at(-1).text += text));
  parser.on("closetag", () => open.pop());
  parser.write(svg).close();

  const all = (tag, group) => elements.filter((e) => e.tag === tag && e.within.includes(group));
  const ticks = (axis) =>
    all("text", `${axis}-ticks`).map((tick) => ({
      value: Number(tick.text.replaceAll("−", "-")),
      // A number on the y axis stands on a baseline below its grid line.
      at: axis === "x" ? Number(tick.x) : tick.y - 4,
    }));
  /** Pixels to values, as a reader would: from the numbers on the axes of a single panel. */
  const valueAt = (axis, pixel) => {
    const [first, last] = [ticks(axis)[0], ticks(axis).at(-1)];
    return first.value + ((pixel - first.at) / (last.at - first.at)) * (last.value - first.value);
  };
  const pointsOf = (line) => line.split(" ").map((point) => point.split(",").map(Number));
  return {
    elements,
    all,
    ticks,
    valueAt,
    texts: elements.filter(({ tag }) => tag === "text").map(({ text }) => text),
    lines: all("path", "series").flatMap(({ d }) => d.split("M").slice(1).map(pointsOf)),
    dots: all("circle", "series").map(({ cx, cy }) => [Number(cx), Number(cy)]),
  };
}
