import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { EditorView } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const tint = (token: string, percent: number): string =>
  `color-mix(in srgb, var(--${token}) ${percent}%, transparent)`;

export const theme = [
  EditorView.theme(
    {
      "&": { height: "100%", background: "var(--page)", fontSize: "12px" },
      "&.cm-focused": { outline: "none" },
      ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55", scrollbarWidth: "thin" },
      // A wrapped line hangs under its own start, or near it.
      ".cm-line": { paddingLeft: "calc(6px + 8ch)", textIndent: "-8ch" },
      ".cm-gutters": { background: "var(--page)", color: tint("muted", 75), border: "0" },
      ".cm-tooltip": { background: "var(--raised)", border: "1px solid var(--hover)" },
      ".cm-help, .cm-completionInfo": {
        maxWidth: "280px",
        padding: "6px 8px",
        font: "var(--font)",
      },
      ".cm-entry": { background: tint("accent", 9), boxShadow: "2px 0 var(--accent) inset" },
      ".cm-fault": { textDecoration: "underline wavy var(--bad)", background: tint("bad", 20) },
      ".cm-fault-message": {
        padding: "4px 8px",
        borderLeft: "3px solid var(--bad)",
        background: tint("bad", 16),
        font: "var(--font)",
        whiteSpace: "pre-wrap",
      },
    },
    { dark: true },
  ),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
      { tag: tags.propertyName, color: "var(--z)" },
      { tag: tags.string, color: "var(--good)" },
      { tag: [tags.number, tags.bool, tags.null], color: "var(--accent)" },
      { tag: tags.keyword, color: "var(--x)" },
    ]),
  ),
];
