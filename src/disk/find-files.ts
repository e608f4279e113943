import { type Dirent, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { ANIMATION_FORMATS } from "../formats/animation-codec.ts";
import type { InputError } from "../schema/input-error.ts";
import { showCount } from "../schema/wording.ts";
import { fileError, onFile } from "./file-error.ts";

/** What a folder is searched for. */
export interface Sought {
  readonly noun: string;
  readonly extensions: readonly string[];
}

export const CLIPS: Sought = {
  noun: "clip",
  extensions: [...ANIMATION_FORMATS, "vrm", "vrma"].map((format) => `.${format}`),
};

/** A module is run only if it is named: a folder may hold any program. */
export const SCENES: Sought = { noun: "scene", extensions: [".json", ".jsonc"] };

const MAX_FILES = 200_000;

export interface Found {
  readonly file: string;
  /** Its path without links. */
  readonly real: string;
  /** Why it cannot be worked on, if that is known already. */
  readonly error?: InputError;
}

/** Undefined where reading it as a file will give the cause. */
function kindOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

export const isFolder = (path: string): boolean => kindOf(path)?.isDirectory() ?? false;

/** Without links, as far as it exists. */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** Hidden entries are tools' own, such as the "._jump.bvh" that macOS puts beside a file. */
const isTools = (name: string): boolean => name.startsWith(".") || name === "node_modules";

/**
 * The files that are named, and those sought at any depth in the folders that are, each once and
 * in the order of their names.
 *
 * @param skip A folder that is not entered, unless it is named.
 */
export async function findFiles(
  paths: readonly string[],
  { noun, extensions }: Sought,
  skip?: string,
): Promise<Found[]> {
  const found: Found[] = [];
  // Links can lead to one place twice, or in a circle.
  const seen = new Set<string>();
  const skipped = skip === undefined ? undefined : realPathOf(skip);
  const { compare } = new Intl.Collator("en", { numeric: true });
  const byName = ({ name: a }: Dirent, { name: b }: Dirent): number =>
    compare(a, b) || (a < b ? -1 : 1);

  function add(entry: Found): void {
    if (found.push(entry) <= MAX_FILES) return;
    const limit = showCount(MAX_FILES);
    throw fileError(paths[0], `a batch takes at most ${limit} files. Give it a folder at a time.`);
  }

  async function visit(file: string, real: string, kind?: Stats | Dirent): Promise<void> {
    if (seen.has(real)) return;
    seen.add(real);
    if (!kind || kind.isFile()) return add({ file, real });
    // Reading a pipe may never end.
    if (!kind.isDirectory()) {
      return add({ file, real, error: fileError(file, "it is not an ordinary file.") });
    }
    const list = async (): Promise<Dirent[]> => readdirSync(file, { withFileTypes: true });
    const entries = await onFile(file, "read", list).catch((error: InputError) => {
      add({ file, real, error });
      return [];
    });
    for (const entry of entries.filter(({ name }) => !isTools(name)).sort(byName)) {
      const path = join(file, entry.name);
      const [target, inner] = entry.isSymbolicLink()
        ? [realPathOf(path), kindOf(path)]
        : [join(real, entry.name), entry];
      const isWanted = inner?.isDirectory()
        ? target !== skipped
        : extensions.some((end) => entry.name.toLowerCase().endsWith(end));
      if (isWanted) await visit(path, target, inner);
    }
  }

  for (const path of paths) await visit(path, realPathOf(path), kindOf(path));
  if (found.length > 0) return found;
  throw fileError(paths.join(", "), `there is no ${noun} here: no ${extensions.join(", ")} file.`);
}
