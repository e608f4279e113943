import { resolve } from "node:path";
import ts from "typescript";
import manifest from "../../package.json" with { type: "json" };

export const ROOT = resolve(import.meta.dirname, "../..");

/** The imports that public types come from. Any other would show in the report as `any`. */
const NEEDED = /^(\.|zod\/|three$)/;

const isOutside = (file: string): boolean => file.includes("/node_modules/");

export interface Export {
  readonly name: string;
  /** What the name leads to, past any re-exports. */
  readonly symbol: ts.Symbol;
  /** As the entry has it, which for a namespace is where its doc comment is. */
  readonly alias: ts.Symbol;
  /** Whether it is there at run time. A class that only `export type` gives is not. */
  readonly isValue: boolean;
}

export interface Entry {
  /** As users import it. */
  readonly name: string;
  readonly source: ts.SourceFile;
  readonly exports: readonly Export[];
}

export function exportsOf(checker: ts.TypeChecker, module: ts.Symbol): Export[] {
  const values = checker.getTypeOfSymbol(module);
  return checker
    .getExportsOfModule(module)
    .map((alias) => ({
      name: alias.name,
      alias,
      symbol: alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias,
      isValue:
        values.getProperty(alias.name) !== undefined &&
        !alias.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, "en"));
}

/** The source of every entry in package.json. Only what is asked of the checker is checked. */
export function openEntries(): { checker: ts.TypeChecker; entries: Entry[] } {
  const subpaths = Object.keys(manifest.exports).filter((subpath) => !subpath.endsWith(".json"));
  const files = subpaths.map((subpath) => resolve(ROOT, "src", subpath, "index.ts"));
  const { config } = ts.readConfigFile(resolve(ROOT, "tsconfig.json"), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, ROOT);
  const host = ts.createCompilerHost(options);
  // Most of the text of the libraries and of three.js is comments.
  host.getSourceFile = (file, language) => {
    const { ParseAll, ParseNone } = ts.JSDocParsingMode;
    const jsDocParsingMode = isOutside(file) ? ParseNone : ParseAll;
    const settings = { ...(language as ts.CreateSourceFileOptions), jsDocParsingMode };
    return ts.createSourceFile(file, host.readFile(file)!, settings);
  };
  const cache = ts.createModuleResolutionCache(ROOT, (name) => name);
  host.resolveModuleNameLiterals = (names, from) =>
    names.map(({ text }) =>
      NEEDED.test(text)
        ? ts.resolveModuleName(text, from, options, host, cache)
        : { resolvedModule: undefined },
    );
  const program = ts.createProgram(files, { ...options, types: [] }, host);
  const checker = program.getTypeChecker();
  const entries = subpaths.map((subpath, index) => {
    const source = program.getSourceFile(files[index])!;
    const exports = exportsOf(checker, checker.getSymbolAtLocation(source)!);
    return { name: manifest.name + subpath.slice(1), source, exports };
  });
  return { checker, entries };
}

/** Whether it is declared by the project, and not by the language or a package. */
export const isOurs = (symbol: ts.Symbol): boolean =>
  !symbol.declarations?.some((node) => isOutside(node.getSourceFile().fileName));
