/**
 * Inlines the kernel's small functions and follows addresses through them, so that each access to
 * a temporary ends as a load or store at `["temporary", site, offset]`.
 */
import { type Func, isList, type List, resultOf, tails, type Variable, walk } from "./wat.ts";

/** A function with its calls inlined, and the size in bytes of each of its temporaries. */
export interface Inlined extends Func {
  siteSizes: number[];
}

/** One copy of a function's body. */
interface Scope {
  suffix: string;
  exit: string;
  exits: boolean;
  reassigned: Set<string>;
  types: Map<string, string>;
  known: Map<string, List>;
}

/** Class members (`#` or `.`) and whatever lies in a `math/` folder. */
const ALWAYS_INLINED = /^[^<]*\/math\/|#|\/[A-Z]\w*\.\w+/;
const FOLDS: Record<string, (a: number, b: number) => number> = {
  "i32.add": (a, b) => (a + b) | 0,
  "i32.mul": Math.imul,
};

/** Values that can be repeated or moved freely. A "stable" local is assigned only once. */
const isPure = ([op]: List): boolean => /^(stable|temporary|\w+\.const)$/.test(`${op}`);
const isAddress = ([op]: List): boolean => op === "stable" || op === "temporary";
const constantOf = ([op, value]: List): number => (op === "i32.const" ? Number(value) : NaN);

/** An expression as statements, then a value. */
function split(node: List): [List[], List] {
  return node[0] === "sequence" ? [node[2] as List[], node[3] as List] : [[], node];
}

function sequence(type: string, statements: List[], value: List): List {
  const [more, last] = split(value);
  return statements.length ? ["sequence", type, [...statements, ...more], last] : value;
}

/** Rewrites this file's own nodes as WebAssembly. */
function lower(node: List): List {
  const [op, first, second] = node;
  if (op === "sequence") {
    return ["block", ["result", first], ...(second as List[]).map(lower), lower(node[3] as List)];
  }
  if (op === "stable") {
    const local = ["local.get", first];
    return second === "0" ? local : ["i32.add", local, ["i32.const", second]];
  }
  return node.map((child) => (isList(child) ? lower(child) : child));
}

function reassignedIn({ params, body }: Func): Set<string> {
  const assigned = new Set(params.map(({ name }) => name));
  const again = new Set<string>();
  walk(body, ([op, name]) => {
    if (op !== "local.set" && op !== "local.tee") return;
    (assigned.has(`${name}`) ? again : assigned).add(`${name}`);
  });
  return again;
}

export class Inliner {
  readonly #functions: Map<string, Func>;
  readonly #constants: Map<string, List>;
  readonly #results = new Map<string, Inlined | undefined>();

  constructor(functions: Func[], constants: Map<string, List>) {
    this.#functions = new Map(functions.map((func) => [func.name, func]));
    this.#constants = constants;
  }

  /** The named function with its calls inlined; undefined for an import, or during recursion. */
  expand(name: string): Inlined | undefined {
    const func = this.#functions.get(name);
    if (func && !this.#results.has(name)) {
      this.#results.set(name, undefined);
      this.#results.set(name, new Expansion(this, func).result);
    }
    return this.#results.get(name);
  }

  constant(name: string): List | undefined {
    return this.#constants.get(name);
  }

  /** The function, if calls to it are inlined. One that returns a temporary has to be. */
  inlinable(name: string): Func | undefined {
    const func = this.#functions.get(name);
    if (!func || ALWAYS_INLINED.test(name)) return func;
    const body = func.result === "i32" ? this.expand(name)?.body[0] : undefined;
    return body && tails(body).some(([op]) => op === "temporary") ? func : undefined;
  }
}

class Expansion {
  readonly result: Inlined;
  readonly #inliner: Inliner;
  readonly #locals: Variable[] = [];
  readonly #siteSizes: number[] = [];
  #copies = 0;

  constructor(inliner: Inliner, func: Func) {
    this.#inliner = inliner;
    const args = func.params.map(({ name }) => ["stable", name, "0"]);
    const body = [lower(this.#inline(func, args))];
    this.result = { ...func, locals: this.#locals, body, siteSizes: this.#siteSizes };
  }

  #inline(func: Func, args: List[]): List {
    const suffix = `.${this.#copies++}`;
    const scope: Scope = {
      suffix,
      exit: `$exit${suffix}`,
      exits: false,
      reassigned: reassignedIn(func),
      types: new Map([...func.params, ...func.locals].map(({ name, type }) => [name, type])),
      known: new Map(),
    };
    const statements = func.params.flatMap(({ name }, i) => this.#assign(name, args[i], scope));
    const body = [...func.body];
    const last = body.at(-1);
    if (last?.[0] === "return") body.splice(-1, 1, ...last.filter(isList));
    const copy = body.map((node) => this.#copy(node, scope));

    if (scope.exits) return ["block", scope.exit, ...resultOf(func.result), ...statements, ...copy];
    if (!func.result) return ["block", ...statements, ...copy];
    return sequence(func.result, [...statements, ...copy.slice(0, -1)], copy.at(-1)!);
  }

  /** Statements that give a variable a value. One that is assigned once may need no local. */
  #assign(name: string, expression: List, scope: Scope): List[] {
    const [statements, value] = split(expression);
    const once = !scope.reassigned.has(name);
    if (once && isPure(value)) {
      scope.known.set(name, value);
      return statements;
    }
    const local = this.#local(name, scope);
    return [...statements, [once ? "local.set" : "reassign", local, value]];
  }

  #local(name: string, scope: Scope): string {
    if (!scope.known.has(name)) {
      const local = name + scope.suffix;
      this.#locals.push({ name: local, type: scope.types.get(name)! });
      const get = scope.reassigned.has(name) ? ["local.get", local] : ["stable", local, "0"];
      scope.known.set(name, get);
    }
    return `${scope.known.get(name)![1]}`;
  }

  #read(name: string, scope: Scope): List {
    this.#local(name, scope);
    return scope.known.get(name)!;
  }

  #copy(node: List, scope: Scope): List {
    const op = `${node[0]}`;
    const name = `${node[1]}`;
    const operands = node.filter(isList).map((child) => this.#copy(child, scope));

    if (op === "local.get") return this.#read(name, scope);
    if (op === "local.set") return ["block", ...this.#assign(name, operands[0], scope)];
    if (op === "local.tee") {
      const statements = this.#assign(name, operands[0], scope);
      return sequence(scope.types.get(name)!, statements, this.#read(name, scope));
    }
    if (op === "global.get") return this.#inliner.constant(name) ?? node;
    if (op === "call") return this.#call(name, operands);
    if (op === "return") {
      scope.exits = true;
      return ["br", scope.exit, ...operands];
    }
    if (op === "drop" && isPure(split(operands[0])[1])) return ["block", ...split(operands[0])[0]];
    if (op === "block" && isList(node[1]) && node[1][0] === "result") {
      return sequence(`${node[1][1]}`, operands.slice(1, -1), operands.at(-1)!);
    }
    if (op in FOLDS) return fold(op, operands[0], operands[1]);
    if (/^([if]32|[if]64|v128)\.(load|store)$/.test(op)) return access(node, operands);

    const hasLabels = /^(block|loop|br|br_if|br_table)$/.test(op);
    const words = node.slice(1).filter((child) => !isList(child));
    return [op, ...words.map((word) => (hasLabels ? word + scope.suffix : word)), ...operands];
  }

  #call(name: string, args: List[]): List {
    if (name.endsWith("/stackAlloc")) {
      const [statements, size] = split(args[0]);
      const site = this.#siteSizes.push(constantOf(size)) - 1;
      return sequence("i32", statements, ["temporary", `${site}`, "0"]);
    }
    const callee = this.#inliner.inlinable(name);
    return callee ? this.#inline(callee, args) : ["call", name, ...args];
  }
}

function fold(op: string, left: List, right: List): List {
  const [[before, a], [after, b]] = [split(left), split(right)];
  const [x, y] = [constantOf(a), constantOf(b)];
  let value: List | undefined;
  if (!Number.isNaN(x + y)) value = ["i32.const", `${FOLDS[op](x, y)}`];
  else if (op === "i32.add" && y >= 0 && isAddress(a)) value = [a[0], a[1], `${Number(a[2]) + y}`];
  return value ? sequence("i32", [...before, ...after], value) : [op, left, right];
}

/** Moves the constant part of an address into the instruction, which Binaryen may not do. */
function access(node: List, [pointer, ...stored]: List[]): List {
  const op = `${node[0]}`;
  const [statements, address] = split(pointer);
  const given = node.find((word) => `${word}`.startsWith("offset="))?.slice("offset=".length);
  const offset = Number(given ?? 0) + (isAddress(address) ? Number(address[2]) : 0);
  const base = isAddress(address) ? [address[0], address[1], "0"] : address;
  const instruction = [op, `offset=${offset}`, base, ...stored];
  return stored.length
    ? ["block", ...statements, instruction]
    : sequence(op.split(".")[0], statements, instruction);
}
