import { escaped } from "../../charts/markup.ts";
import { STYLE } from "./style.ts";

/** Markup that is safe as it stands. Anything else that `html` is given is text. */
export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Content = Markup | string | number | undefined | readonly Content[];

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (typeof content === "object") return content.map(sourceOf).join("");
  return escaped(`${content ?? ""}`);
}

/** A template whose values are escaped, so that users' text stays text. */
export function markup(parts: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(parts.reduce((all, part, i) => all + sourceOf(values[i - 1]) + part));
}

export const tag = (text: string, kind = ""): Markup =>
  markup`<span class="tag ${kind}">${text}</span>`;

export const card = (content: Content, kind = ""): Markup =>
  markup`<div class="card ${kind}">${content}</div>\n`;

export const note = (text: string): Markup => markup`<p class="note">${text}</p>`;

/** Rows past `limit` are counted and left out, which bounds the page. */
export function table(
  headings: readonly string[],
  rows: readonly (readonly Content[])[],
  limit = Infinity,
): Markup {
  const head = headings.map((heading) => markup`<th>${heading}</th>`);
  const body = rows
    .slice(0, limit)
    .map((row) => markup`<tr>${row.map((cell) => markup`<td>${cell}</td>`)}</tr>\n`);
  const rest = rows.length - body.length;
  const more = rest > 0 ? note(`And ${rest} more, which --json gives.`) : "";
  return card(markup`<table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table>${more}`);
}

interface Page {
  readonly title: string;
  readonly subtitle: string;
  readonly verdict: Markup;
  readonly content: Content;
  /** The program's own, with no text of a user's in it. */
  readonly script?: string;
}

const NO_NETWORK =
  "default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

export function page({ title, subtitle, verdict, content, script }: Page): string {
  return markup`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${NO_NETWORK}">
<link rel="icon" href="data:,">
<title>${title} - Aplomb check</title>
<style>${new Markup(STYLE)}</style>
</head>
<body>
<header><div><div><p class="brand">Aplomb check</p><h1>${title}</h1><p>${subtitle}</p></div>${verdict}</div></header>
<main>${content}</main>
<footer class="note">Frames count from 0. Lengths are in metres with Y up, whatever the file uses.</footer>
${script && markup`<script>${new Markup(script)}</script>`}
</body>
</html>
`.source;
}
