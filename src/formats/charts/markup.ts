import { printable } from "../printable.ts";

export type Attributes = Readonly<Record<string, string | number | undefined>>;

export const INK = "#1f2430";
export const FAINT_INK = "#5f6878";
export const FONT_SIZE = 12;

/** A tenth of a pixel is finer than can be seen. */
export function pixels(value: number): number {
  return Math.round(value * 10) / 10;
}

/** An SVG element. Attributes are the chart's own: users' text goes in through `label` alone. */
export function element(tag: string, attributes: Attributes, content?: string): string {
  const written = Object.entries(attributes)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ` ${key}="${typeof value === "number" ? pixels(value) : value}"`)
    .join("");
  return content === undefined
    ? `<${tag}${written}/>\n`
    : `<${tag}${written}>${content}</${tag}>\n`;
}

export function label(text: string, attributes: Attributes, tag = "text"): string {
  return element(tag, attributes, escaped(text));
}

/** Text as it may stand between the tags of SVG or HTML, or in a quoted attribute. */
export function escaped(text: string): string {
  return printable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** In ems, near to Arial's. The viewer picks the font, so a width is never more than a guess. */
function letterWidth(letter: string): number {
  if (/[ijl'|]/.test(letter)) return 0.23;
  if (/[ ftrI.,:;!/\\()[\]"-]/.test(letter)) return 0.31;
  if (/[mMW@%…]/.test(letter)) return 0.92;
  if (/[\p{Lu}w&]/u.test(letter)) return 0.73;
  return letter < "\u2e80" ? 0.56 : 1;
}

export function textWidth(text: string, size = FONT_SIZE): number {
  return [...printable(text)].reduce((sum, letter) => sum + letterWidth(letter) * size, 0);
}

/** `text` without its middle if it is too wide: names often differ only at the end. */
export function shorten(text: string, room: number, size = FONT_SIZE): string {
  if (text.length < room && textWidth(text, size) <= room) return text;
  const fitting = (letters: string[]): string[] => {
    let left = (room - size) / 2;
    return letters.filter((letter) => (left -= textWidth(letter, size)) >= 0);
  };
  const start = fitting([...text.slice(0, room)]);
  const end = fitting([...text.slice(-room)].reverse()).reverse();
  return `${start.join("")}…${end.join("")}`;
}

/** Shares items out among rows that are `room` wide. */
export function wrap<Item>(items: Item[], widthOf: (item: Item) => number, room: number): Item[][] {
  const rows: Item[][] = [];
  let left = -1;
  for (const item of items) {
    const width = widthOf(item);
    if (width > left) [rows[rows.length], left] = [[], room];
    rows[rows.length - 1].push(item);
    left -= width;
  }
  return rows;
}
