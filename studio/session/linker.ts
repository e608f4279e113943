// Import maps do not reach workers, so a module's imports are rewritten to blob: URLs.
import { parse, type Program } from "acorn";
import { pathBeside } from "../../src/formats/paths.ts";
import { InputError, quote } from "../../src/schema/index.ts";
import { Source } from "../../src/schema/text/source.ts";
import { normalize, readAssetText } from "./assets.ts";
import type { Assets } from "./source.ts";

const ENTRIES = new Map<string, () => Promise<object>>([
  ["aplomb", () => import("../../src/index.ts")],
  ["aplomb/clip", () => import("../../src/clip/index.ts")],
  ["aplomb/curves", () => import("../../src/curves/index.ts")],
  ["aplomb/flocks", () => import("../../src/flocks/index.ts")],
  ["aplomb/math", () => import("../../src/math/index.ts")],
  ["aplomb/noise", () => import("../../src/noise/index.ts")],
  ["aplomb/particles", () => import("../../src/particles/index.ts")],
  ["aplomb/rigs", () => import("../../src/rigs/index.ts")],
  ["aplomb/rules", () => import("../../src/rules/index.ts")],
  ["aplomb/scene", () => import("../../src/scene/index.ts")],
  ["aplomb/soft", () => import("../../src/soft/index.ts")],
]);

interface Linked {
  readonly url: string;
  readonly source: Source;
  readonly program: Program;
}

function parseModule(source: Source): Program {
  try {
    return parse(source.text, { ecmaVersion: "latest", sourceType: "module" });
  } catch (error) {
    const { message, pos } = error as SyntaxError & { pos: number };
    throw new InputError([], `${message.replace(/ \(\d+:\d+\)$/, "")}.`, source.placeAt(pos));
  }
}

export class Linker {
  readonly #assets: Assets;
  /** By file. One that is still being linked has no value. */
  readonly #modules = new Map<string, Linked | undefined>();
  readonly #urls: string[] = [];

  constructor(assets: Assets) {
    this.#assets = assets;
  }

  async link(file: string): Promise<Linked> {
    this.#modules.set(file, undefined);
    const source = new Source(await readAssetText(this.#assets, file), file);
    const program = parseModule(source);
    let { text } = source;
    for (const node of program.body.toReversed()) {
      if (!("source" in node) || !node.source) continue;
      const { value, start, end } = node.source;
      const url = await this.#resolve(String(value), file, source.placeAt(start));
      text = text.slice(0, start) + JSON.stringify(url) + text.slice(end);
    }
    const linked = { url: this.#urlOf(text), source, program };
    this.#modules.set(file, linked);
    return linked;
  }

  /** The innermost call that is in one of the user's files. */
  placeInStack(thrown: unknown): string | undefined {
    const stack = (thrown instanceof Error && thrown.stack) || "";
    for (const [, url, line] of stack.matchAll(/(blob:\S+?)(:\d+:\d+)\)?$/gm)) {
      for (const [file, linked] of this.#modules) if (linked?.url === url) return file + line;
    }
    return undefined;
  }

  revoke(): void {
    for (const url of this.#urls) URL.revokeObjectURL(url);
  }

  async #resolve(specifier: string, importer: string, place: string): Promise<string> {
    const entry = await ENTRIES.get(specifier)?.();
    if (entry) {
      // The module must get the studio's own classes, and only a global can hand them over.
      Object.assign(globalThis, { [Symbol.for(specifier)]: entry });
      const names = Object.keys(entry).join();
      return this.#urlOf(`export const { ${names} } = globalThis[Symbol.for("${specifier}")];`);
    }
    if (!/^\.\.?\//.test(specifier)) {
      const reason = `the studio cannot import ${quote(specifier)}. It has files beside the scene, and ${[...ENTRIES.keys()].join(", ")}.`;
      throw new InputError([], reason, place);
    }
    const file = normalize(pathBeside(importer, specifier));
    const linked = this.#modules.has(file) ? this.#modules.get(file) : await this.link(file);
    if (linked) return linked.url;
    throw new InputError([], "the studio cannot load files that import each other.", place);
  }

  #urlOf(code: string): string {
    const url = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
    this.#urls.push(url);
    return url;
  }
}
