import type { AnyNode, Program } from "acorn";
import type { Path } from "../../schema/index.ts";

/**
 * Where the value at `path` is written in a module, as far as that shows without running it. The
 * path starts with the name of an export.
 */
export function findNode(program: Program, [exported, ...keys]: Path): AnyNode | undefined {
  const declarations = declarationsOf(program);

  /** Sees through names, and through calls such as `defineRule({ ... })`. */
  function contentOf(start: AnyNode): AnyNode {
    const trail = new Set([start]);
    for (const node of trail) {
      const next = node.type === "Identifier" ? declarations.get(node.name) : innerOf(node);
      if (!next) return node;
      trail.add(next);
    }
    return start;
  }

  let found = exportOf(program, String(exported)) ?? declarations.get(String(exported));
  for (const key of keys) {
    const member = found && memberOf(contentOf(found), key);
    if (!member) break;
    found = member;
  }
  return found;
}

function declarationsOf({ body }: Program): Map<string, AnyNode> {
  const declarations = new Map<string, AnyNode>();
  for (const statement of body) {
    const node = statement.type === "ExportNamedDeclaration" ? statement.declaration : statement;
    if (node?.type !== "VariableDeclaration") continue;
    for (const each of node.declarations) {
      if (each.id.type === "Identifier") declarations.set(each.id.name, each);
    }
  }
  return declarations;
}

function exportOf({ body }: Program, name: string): AnyNode | undefined {
  for (const node of body) {
    if (node.type === "ExportDefaultDeclaration" && name === "default") return node.declaration;
    if (node.type !== "ExportNamedDeclaration") continue;
    const specifier = node.specifiers.find(({ exported }) => keyOf(exported) === name);
    if (specifier) return specifier.local;
  }
  return undefined;
}

function innerOf(node: AnyNode): AnyNode | undefined {
  if (node.type === "VariableDeclarator") return node.init ?? undefined;
  if (node.type === "Property") return node.value;
  return node.type === "CallExpression" ? node.arguments[0] : undefined;
}

function memberOf(node: AnyNode, key: string | number): AnyNode | undefined {
  if (node.type === "ObjectExpression") {
    return node.properties.findLast((each) => each.type === "Property" && keyOf(each.key) === key);
  }
  if (node.type !== "ArrayExpression" || typeof key !== "number") return undefined;
  // After a spread, an entry's index is no longer its place in the text.
  const isSpread = node.elements.slice(0, key + 1).some((each) => each?.type === "SpreadElement");
  return isSpread ? undefined : (node.elements[key] ?? undefined);
}

function keyOf(node: AnyNode): unknown {
  if (node.type === "Identifier") return node.name;
  return node.type === "Literal" ? node.value : undefined;
}
