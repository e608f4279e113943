import type { Line } from "./printer.ts";
import type { Item, Section } from "./surface.ts";

const PREFACE = `The public surface of Aplomb, written by \`npm run api\`.
A line that a change removes or alters may break what a release has promised.`;

const indented = ({ text, comment: { fallback } }: Line): string =>
  `  ${text}${fallback === undefined ? "" : ` = ${fallback}`}`;

const linesOf = ({ heads, lines, parts }: Item): string[] => [
  ...heads.map(({ text }) => text),
  ...lines.map(indented),
  ...parts.flatMap(({ name, choices, lines }) => [
    `where ${name}${choices ? ` = ${choices}` : ""}`,
    ...lines.map(indented),
  ]),
];

/** Signatures, keys, defaults and flags, one to a line and with no prose. */
export function reportOf(sections: readonly Section[]): string {
  const blocks = sections.flatMap(({ name, items }) => [
    `# ${name}`,
    items.flatMap(linesOf).join("\n"),
  ]);
  return `${[PREFACE, ...blocks].join("\n\n")}\n`;
}
