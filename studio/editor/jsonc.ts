import { applyEdits, createScanner, findNodeAtLocation, parseTree, type Node } from "jsonc-parser";
import type { Path } from "../../src/schema/index.ts";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json | undefined };

export function isObject(value: Json | undefined): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The text's syntax tree, or nothing while it is not well formed. */
export function treeOf(text: string): Node | undefined {
  const errors: never[] = [];
  try {
    const tree = parseTree(text.replace(/^\uFEFF/, " "), errors, { allowTrailingComma: true });
    return errors.length === 0 ? tree : undefined;
  } catch (error) {
    // The parser recurses, so absurd nesting overflows the stack. The session reports it.
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce((value, key) => (value as JsonObject | undefined)?.[key], root);
}

/** On one line, spaced as people write it. */
export function inline(value: Json | undefined): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, each]) => `${inline(key)}: ${inline(each)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/**
 * Sets the value at `path`, or removes its key, and leaves all other characters as they are.
 * jsonc-parser's `modify` would lay out whole lines anew, and drop the comments beside a key.
 */
export function withValue(text: string, path: Path, value: Json | undefined): string {
  const tree = treeOf(text);
  if (!tree) return text;
  const node = findNodeAtLocation(tree, [...path]);
  if (value === undefined) {
    return node?.parent?.type === "property" ? withoutMember(text, node.parent) : text;
  }
  if (node) return splice(text, node.offset, endOf(node), inline(value));
  const [above, key] = [path.slice(0, -1), path[path.length - 1]];
  const parent = findNodeAtLocation(tree, above);
  return parent?.type === "object"
    ? withMember(text, parent, `${inline(key)}: ${inline(value)}`)
    : withValue(text, above, { [key]: value });
}

const endOf = (node: Node): number => node.offset + node.length;

function splice(text: string, from: number, to: number, content: string): string {
  return text.slice(0, from) + content + text.slice(to);
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined;
}

/** The line end and indentation before a node that starts its line. */
function breakBefore(text: string, node: Node): string | undefined {
  const start = text.lastIndexOf("\n", node.offset);
  return /\r?\n[ \t]*$/.exec(text.slice(Math.max(start - 1, 0), node.offset))?.[0];
}

function withMember(text: string, object: Node, member: string): string {
  const last = object.children?.at(-1);
  if (!last) return splice(text, object.offset + 1, object.offset + 1, ` ${member} `);
  const lineBreak = breakBefore(text, last);
  if (!lineBreak) return splice(text, endOf(last), endOf(last), `, ${member}`);
  // After any comment on the last member, which stays beside it.
  const offset = text.slice(0, endOf(object) - 1).trimEnd().length;
  const hasComma = commaAfter(text, last) !== undefined;
  const longer = splice(text, offset, offset, lineBreak + member + (hasComma ? "," : ""));
  return hasComma ? longer : splice(longer, endOf(last), endOf(last), ",");
}

function withoutMember(text: string, member: Node): string {
  const siblings = member.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1] as Node | undefined;
  const comma = commaAfter(text, member) ?? (previous && commaAfter(text, previous));
  // A comment that follows must not be drawn up into a line comment above.
  const endsLine = /^[ \t]*,?[ \t]*\r?\n/.test(text.slice(endOf(member)));
  const lineBreak = breakBefore(text, member);
  const space = lineBreak ? (endsLine ? lineBreak.length : 0) : +(text[member.offset - 1] === " ");
  const edits = [{ offset: member.offset - space, length: member.length + space, content: "" }];
  if (comma !== undefined) edits.push({ offset: comma, length: 1, content: "" });
  return applyEdits(text, edits);
}
