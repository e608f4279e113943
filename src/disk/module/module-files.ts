import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse, type Program } from "acorn";
import { describeThrown } from "../../rules/own/guard.ts";
import { Source } from "../../schema/text/source.ts";
import { InputError, type Path } from "../../schema/index.ts";
import { findNode } from "../../scene/module/find-node.ts";

interface ModuleFile {
  readonly source: Source;
  /** Or why it has none. */
  readonly program: Program | (SyntaxError & { pos: number });
}

/** The text of a scene module and of the user's files that it imports, to give errors a line. */
export class ModuleFiles {
  /** The scene's first, by the URL that Node knows each by. */
  readonly #files = new Map<string, ModuleFile>();
  readonly #scene: ModuleFile;

  constructor(file: string, text: string) {
    this.#scene = readModule(file, text);
    this.#files.set(urlOf(file), this.#scene);
    for (const importer of this.#files.values()) {
      for (const { specifier } of importsOf(importer)) {
        const path = join(dirname(importer.source.file), specifier);
        if (!/^\.\.?\/.*\.m?js$/.test(specifier) || !existsSync(path)) continue;
        if (this.#files.has(urlOf(path))) continue;
        this.#files.set(urlOf(path), readModule(path, readFileSync(path, "utf8")));
      }
    }
  }

  /** The user's files that the scene imports, at any depth. */
  get imported(): string[] {
    return [...this.#files.values()].slice(1).map(({ source }) => source.file);
  }

  /** @param path From the name of an export. */
  placeOf(path: Path, thrown?: unknown): string {
    const { source, program } = this.#scene;
    const node = program instanceof Error ? undefined : findNode(program, path);
    return this.#placeInStack(thrown) ?? (node ? source.placeAt(node.start) : source.file);
  }

  /** Why the module did not load. Node gives no line for bad syntax or for a missing file. */
  loadError(thrown: unknown): InputError {
    const reason = `loading it threw ${describeThrown(thrown).split("\n")[0]}`;
    const place = this.#placeInStack(thrown);
    if (place) return new InputError([], reason, place);
    for (const file of this.#files.values()) {
      const { source, program } = file;
      if (program instanceof Error && thrown instanceof SyntaxError) {
        return new InputError([], reason, source.placeAt(program.pos));
      }
      const named = importsOf(file).find(({ specifier }) => names(reason, specifier));
      if (named) return new InputError([], reason, source.placeAt(named.start));
    }
    return new InputError([], reason, this.#scene.source.file);
  }

  /** The innermost call that is in one of the user's files. */
  #placeInStack(thrown: unknown): string | undefined {
    const stack = (thrown instanceof Error && thrown.stack) || "";
    for (const [, url, line] of stack.matchAll(/^\s+at .*?(file:\S+?)(:\d+:\d+)\)?$/gm)) {
      const file = this.#files.get(url);
      if (file) return file.source.file + line;
    }
    return undefined;
  }
}

export function urlOf(file: string): string {
  return pathToFileURL(realpathSync(file)).href;
}

function readModule(file: string, text: string): ModuleFile {
  const source = new Source(text, file);
  try {
    return { source, program: parse(source.text, { ecmaVersion: "latest", sourceType: "module" }) };
  } catch (error) {
    return { source, program: error as SyntaxError & { pos: number } };
  }
}

function importsOf({ program }: ModuleFile): { specifier: string; start: number }[] {
  if (program instanceof Error) return [];
  return program.body.flatMap((node) =>
    "source" in node && node.source
      ? [{ specifier: String(node.source.value), start: node.start }]
      : [],
  );
}

/** Node quotes a package by its name, a file by its whole path, and a subpath by its end. */
function names(message: string, specifier: string): boolean {
  return message.includes(`${specifier.split("/").at(-1)}'`);
}
