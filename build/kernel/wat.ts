/** WebAssembly text as nested lists, such as `["f32.load", "offset=4", ["i32.const", "8"]]`. */
export type List = (string | List)[];

export const isList = (node: string | List): node is List => Array.isArray(node);

export const print = (node: string | List): string =>
  isList(node) ? `(${node.map(print).join(" ")})` : node;

/** Calls `visit` on a list and on every list inside it, outermost first. */
export function walk(node: List, visit: (node: List) => void): void {
  visit(node);
  for (const child of node) if (isList(child)) walk(child, visit);
}

export function parse(text: string): List {
  const open: List[] = [[]];
  for (const [token] of text.matchAll(/;;.*|\$?"(?:\\.|[^"\\])*"|[()]|[^\s()]+/g)) {
    if (token === "(") open.push([]);
    else if (token === ")") open[open.length - 2].push(open.pop()!);
    else if (!token.startsWith(";;")) open[open.length - 1].push(token);
  }
  return open[0][0] as List;
}

export interface Variable {
  name: string;
  type: string;
}

export interface Func {
  name: string;
  params: Variable[];
  result: string | undefined;
  locals: Variable[];
  body: List[];
}

export function readFunction([, name, ...parts]: List): Func {
  const lists = parts.filter(isList);
  const variables = (kind: string): Variable[] =>
    lists.filter(([op]) => op === kind).map(([, id, type]) => ({ name: `${id}`, type: `${type}` }));
  return {
    name: `${name}`,
    params: variables("param"),
    result: lists.find(([op]) => op === "result")?.[1] as string | undefined,
    locals: variables("local"),
    body: lists.filter(([op]) => !/^(type|param|result|local)$/.test(`${op}`)),
  };
}

export const resultOf = (type: string | undefined): List[] => (type ? [["result", type]] : []);

export const writeFunction = ({ name, params, result, locals, body }: Func): List => [
  "func",
  name,
  ...params.map(({ name, type }) => ["param", name, type]),
  ...resultOf(result),
  ...locals.map(({ name, type }) => ["local", name, type]),
  ...body,
];

/** The expressions that `node` may take its value from. */
export function tails(node: List): List[] {
  if (node[0] === "if") return node.slice(-2).filter(isList).flatMap(tails);
  if (node[0] === "select") return node.filter(isList).slice(-3, -1).flatMap(tails);
  if (!/^(block|then|else)$/.test(`${node[0]}`)) return [node];
  const last = node.at(-1)!;
  const found = isList(last) ? tails(last) : [];
  if (typeof node[1] === "string") {
    walk(node, ([op, label, value]) => {
      if (op === "br" && label === node[1] && value) found.push(...tails(value as List));
    });
  }
  return found;
}
