/**
 * Gives every temporary a home. One that is only loaded from and stored to becomes a local per
 * field. One whose address is needed, for a call or a computed index, goes in the function's frame
 * on the scratch stack.
 *
 * A site in a loop has one home for all iterations, so a temporary may not outlive its expression's
 * next evaluation: it cannot be kept in a reassigned variable or in memory.
 */
import type { Inlined } from "./inline.ts";
import { type Func, isList, type List, resultOf, tails, type Variable, walk } from "./wat.ts";

export const STACK_TOP = "$stackTop";
const FRAME = "$frame";
const ALIGNMENT = 16;

interface Access {
  node: List;
  site: number;
  local: Variable;
}

/** With `promote` off, as in the debug build, every temporary goes on the stack. */
export function placeTemporaries(func: Inlined, promote: boolean): Func {
  refuseEscapes(func);
  const { accesses, addressed } = findAccesses(func.body);
  const locals = new Map<string, Variable>();
  for (const { node, site, local } of accesses) {
    if (!promote || addressed.has(site)) continue;
    const stored = node[3];
    node.splice(0, Infinity, stored ? "local.set" : "local.get", local.name);
    if (stored) node.push(stored);
    locals.set(local.name, local);
  }
  return withFrame({ ...func, locals: [...func.locals, ...locals.values()] });
}

function refuseEscapes({ name, body }: Func): void {
  const aliases = new Set<unknown>();
  const isTemporary = (node: List): boolean =>
    tails(node).some(
      ([op, name]) => op === "temporary" || (op === "local.get" && aliases.has(name)),
    );
  const storesOutside = (node: List): boolean =>
    node[0] === "i32.store" && node[2][0] !== "temporary";
  let escapes = false;
  walk(body, (node) => {
    const keeps = node[0] === "reassign" || node[0] === "global.set" || storesOutside(node);
    if (keeps && isTemporary(node.at(-1) as List)) escapes = true;
    if (node[0] === "local.set" && isTemporary(node[2] as List)) aliases.add(node[1]);
    if (node[0] === "reassign") node[0] = "local.set";
  });
  if (escapes || isTemporary(body[0])) throw new Error(`A temporary escapes in ${name}`);
}

function findAccesses(body: List[]): { accesses: Access[]; addressed: Set<number> } {
  const accesses: Access[] = [];
  const addressed = new Set<number>();
  const localOfWord = new Map<string, string>();

  walk(body, (node) => {
    const [, type] =
      /^([if]32|[if]64|v128)\.(?:load|store)$/.exec(`${isList(node[0]) || node[0]}`) ?? [];
    for (const [position, operand] of node.entries()) {
      if (!isList(operand) || operand[0] !== "temporary") continue;
      const site = Number(operand[1]);
      if (!type || position !== 2) {
        addressed.add(site);
        continue;
      }
      const offset = Number(node[1].slice("offset=".length));
      const name = `$field.${site}.${offset}.${type}`;
      // Bytes reached as two different fields have no single local to live in.
      for (let word = offset; word < offset + Number(type.slice(1)) / 8; word += 4) {
        if ((localOfWord.get(`${site}.${word}`) ?? name) !== name) addressed.add(site);
        localOfWord.set(`${site}.${word}`, name);
      }
      accesses.push({ node, site, local: { name, type } });
    }
  });
  return { accesses, addressed };
}

function withFrame(func: Inlined): Func {
  const offsets = new Map<number, number>();
  let size = 0;
  const place = (site: number): number => {
    if (!offsets.has(site)) {
      offsets.set(site, size);
      size += Math.ceil(func.siteSizes[site] / ALIGNMENT) * ALIGNMENT;
    }
    return offsets.get(site)!;
  };
  walk(func.body, (node) => {
    const [op, word, base] = node;
    if (typeof word === "string" && word.startsWith("offset=") && base[0] === "temporary") {
      node[1] = `offset=${Number(word.slice("offset=".length)) + place(Number(base[1]))}`;
      node[2] = ["local.get", FRAME];
    } else if (op === "temporary") {
      const offset = `${place(Number(word)) + Number(base)}`;
      node.splice(0, Infinity, "i32.add", ["local.get", FRAME], ["i32.const", offset]);
    }
  });
  if (offsets.size === 0) return func;

  const bytes = ["i32.const", `${size}`];
  const enter = ["local.tee", FRAME, ["i32.sub", ["global.get", STACK_TOP], bytes]];
  const leave = ["global.set", STACK_TOP, ["i32.add", ["local.get", FRAME], bytes]];
  const work = ["block", ...resultOf(func.result), ...func.body];
  const kept = func.result ? [{ name: "$result", type: func.result }] : [];
  return {
    ...func,
    locals: [...func.locals, { name: FRAME, type: "i32" }, ...kept],
    body: [
      ["global.set", STACK_TOP, enter],
      func.result ? ["local.set", "$result", work] : work,
      leave,
      ...kept.map(({ name }) => ["local.get", name]),
    ],
  };
}
