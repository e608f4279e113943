import { readFileSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";
import binaryen from "binaryen";
import ts from "typescript";
import { Inliner } from "./inline.ts";
import { type KernelName, sourcePaths } from "./kernels.ts";
import { placeTemporaries, STACK_TOP } from "./place-temporaries.ts";
import { BUILTINS, rewriteClasses } from "./rewrite-classes.ts";
import { rotateLoops } from "./rotate-loops.ts";
import { Declarations } from "./structs.ts";
import { isList, type List, parse, print, readFunction, walk, writeFunction } from "./wat.ts";

export interface CompileOptions {
  /** Keeps assertions, leaves temporaries in memory and loops as written, and skips the optimiser. */
  debug?: boolean;
  /** For shared memory, with atomics. */
  threads?: boolean;
}

/** Source files by their path from the project's root, with forward slashes. */
export type Sources = Map<string, ts.SourceFile>;

const BUILTINS_PATH = "kernel/math/builtins.ts";
const FLAGS = "--runtime stub --enable simd --importMemory --use abort= --noEmit".split(" ");

export const parseSource = (path: string, text: string): ts.SourceFile =>
  ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);

export function readSources(root: string, kernel: KernelName = "rigid"): Sources {
  const paths = sourcePaths(root, kernel).filter((path) => !path.endsWith(".d.ts"));
  return new Map(
    paths.map((path) => [path, parseSource(path, readFileSync(join(root, path), "utf8"))]),
  );
}

/** Compiles the kernel whose exports are those of the file `entry` to WebAssembly. */
export async function compile(
  entry: string,
  sources: Sources,
  { debug = false, threads = false }: CompileOptions = {},
): Promise<Uint8Array<ArrayBuffer>> {
  const declarations = new Declarations(sources.values());
  let text = "";
  let features = 0;
  const afterCompile = (module: binaryen.Module): void => {
    [text, features] = [module.emitText(), module.getFeatures()];
  };
  const readFile = (path: string): string | null => {
    const source = sources.get(path);
    if (source) return rewriteClasses(source, declarations);
    return path === BUILTINS_PATH ? BUILTINS : null;
  };
  const sharing = [
    "--enable",
    "threads",
    "--sharedMemory",
    "--maximumMemory",
    `${declarations.constants.get("MAX_PAGES")}`,
  ];
  const flags = [...FLAGS, ...(debug ? [] : ["--noAssert"]), ...(threads ? sharing : [])];
  const { error, stderr } = await asc.main([BUILTINS_PATH, entry, ...flags], {
    readFile,
    transforms: [{ afterCompile } as never],
  });
  if (error) throw new Error(`${error.message}\n${stderr.toString()}`);
  if (text.includes("$~lib/rt/")) throw new Error(`${entry} allocates on the heap`);

  const module = binaryen.parseText(print(resolveTemporaries(parse(text), !debug)));
  module.setFeatures(features);
  if (!module.validate()) throw new Error(`${entry} compiled to an invalid module`);
  binaryen.setOptimizeLevel(3);
  binaryen.setShrinkLevel(0);
  binaryen.setFastMath(false);
  // What is worth inlining has been. Whole stages merged into one function only spill more.
  binaryen.setOneCallerInlineMaxSize(40);
  // Function names make profiles and traps readable.
  binaryen.setDebugInfo(true);
  if (debug) module.runPasses(["simplify-locals", "vacuum", "reorder-locals"]);
  else module.optimize();
  const binary = new Uint8Array(module.emitBinary());
  module.dispose();
  return binary;
}

/** Keeps the functions that the exports reach, each with its calls inlined and temporaries placed. */
function resolveTemporaries(module: List, isRelease: boolean): List {
  const parts = module.filter(isList).filter((part) => part[2] !== '"stackAlloc"');
  const ofKind = (kind: string): List[] => parts.filter(([op]) => op === kind);
  const constants = ofKind("global").filter(([, , type]) => !isList(type));
  const inliner = new Inliner(
    ofKind("func").map(readFunction),
    new Map(constants.map(([, name, , value]) => [`${name}`, value as List])),
  );

  const reached = new Set(ofKind("export").map(([, , target]) => `${target[1]}`));
  const functions: List[] = [];
  const errors: string[] = [];
  if (ofKind("start").length > 0) errors.push("A module-level value is not a constant");
  for (const name of reached) {
    const func = inliner.expand(name);
    if (!func) continue;
    walk(func.body, ([op, callee]) => op === "call" && reached.add(`${callee}`));
    try {
      const placed = writeFunction(placeTemporaries(structuredClone(func), isRelease));
      functions.push(isRelease ? rotateLoops(placed) : placed);
    } catch (error) {
      errors.push((error as Error).message);
    }
  }
  if (errors.length > 0) throw new Error(errors.join("\n"));

  return [
    "module",
    ...parts.filter(([op]) => op !== "func"),
    ["global", STACK_TOP, ["mut", "i32"], ["i32.const", "0"]],
    ["export", '"stackTop"', ["global", STACK_TOP]],
    ...functions,
  ];
}
