import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { StreamLanguage } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { getLocation, parse } from "jsonc-parser";
import { formsOf, kindOf, objectForm, schemaAt, wordsOf } from "../inspector/schema.ts";
import { isObject, valueAt, type Json } from "./jsonc.ts";

/** Keys that the object at the cursor may still take, or the words that its value may be. */
function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const text = state.doc.toString();
  const typed = /"?[\w$]*$/.exec(text.slice(Math.max(pos - 60, 0), pos))![0];
  if (typed === "" && !explicit) return null;
  const from = pos - typed.length;
  const to = typed.startsWith('"') && text[pos] === '"' ? pos + 1 : pos;
  const { path, isAtPropertyKey } = getLocation(text, pos);
  const scene = parse(
    text.slice(0, from) + (isAtPropertyKey ? '"": 0,' : '""') + text.slice(to),
  ) as Json;
  const above = path.slice(0, -1);
  const [schema, object] = [schemaAt(scene, above), valueAt(scene, above)];

  const kinds = formsOf(schema).filter(kindOf);
  const choices = isAtPropertyKey
    ? Object.entries(
        objectForm(schema, object)?.properties ?? (kinds.length > 0 ? { type: {} } : {}),
      )
        .filter(([key, member]) => !(isObject(object) && key in object) && !("not" in member))
        .map(([word, member]) => ({ word, info: member.description }))
    : path.at(-1) === "type" && kinds.length > 0
      ? kinds.map((form) => ({ word: kindOf(form)!, info: form.properties?.type.description }))
      : wordsOf(schemaAt(scene, path)).map((word) => ({ word, info: undefined }));

  const start = typed.replace('"', "").toLowerCase();
  const options = choices
    .filter(({ word }) => word.toLowerCase().includes(start))
    .map(({ word, info }) => ({
      label: word,
      info,
      apply: isAtPropertyKey && text[to] !== ":" ? `"${word}": ` : `"${word}"`,
    }));
  return { from, to, options, filter: false };
}

const help = hoverTooltip((view, pos) => {
  const text = view.state.doc.toString();
  const { path, previousNode } = getLocation(text, pos);
  const description = previousNode && schemaAt(parse(text) as Json, path)?.description;
  if (!description) return null;
  const dom = Object.assign(document.createElement("div"), {
    className: "cm-help",
    textContent: description,
  });
  const { offset, length } = previousNode;
  return { pos: offset, end: offset + length, above: true, create: () => ({ dom }) };
});

const jsonc = StreamLanguage.define({
  startState: () => ({ inComment: false }),
  token(stream, state) {
    if (state.inComment || stream.match("/*")) {
      state.inComment = !stream.match(/^.*?\*\//);
      if (state.inComment) stream.skipToEnd();
      return "comment";
    }
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) {
      return stream.match(/^\s*:/, false) ? "propertyName" : "string";
    }
    if (stream.match(/^-?\d[\d.eE+-]*/)) return "number";
    if (stream.match(/^(?:true|false|null)\b/)) return "bool";
    stream.next();
    return null;
  },
  languageData: {
    autocomplete: complete,
    commentTokens: { line: "//" },
    closeBrackets: { brackets: ["[", "{", '"'] },
  },
});

/** JSON with comments, and with completion and help from the scene's schema. */
export const sceneLanguage = [jsonc, help];
