import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { type Found, isFolder, realPathOf } from "../../disk/find-files.ts";

/** Many disks tell neither letter case nor the two spellings of "é" apart. */
const folded = (name: string): string => name.normalize().toLowerCase();

/** The deepest folder that holds all that was named. */
function commonFolder(paths: readonly string[]): string {
  const folders = paths.map((path) => resolve(isFolder(path) ? path : dirname(path)));
  return folders.reduce((common, folder) => {
    while (relative(common, folder).split(sep)[0] === "..") common = dirname(common);
    return common;
  });
}

export interface Naming {
  /** As the user gave them. */
  readonly paths: readonly string[];
  readonly output: string;
  /** The extension of a file's output. */
  endingOf(file: string): string;
}

export interface OutputName {
  /** Its path, less the ending. */
  readonly stem: string;
  /** Whether it is the input itself. */
  readonly isInPlace: boolean;
}

/**
 * Where each file's output goes: to the same subfolder of `output`, under the same name. No two
 * share a name, and none takes another input's. Those that would keep their own extension, as in
 * `jump.fbx.glb`, and if that is not enough get a number, as in `jump.fbx_2.glb`.
 */
export function outputNamesOf(found: readonly Found[], naming: Naming): OutputName[] {
  const { paths, output, endingOf } = naming;
  const [root, realOutput] = [commonFolder(paths), realPathOf(output)];
  const keyOf = (name: string): string => folded(join(realOutput, name));
  const taken = new Set(found.map(({ real }) => folded(real)));
  const wishes = new Map<string, number>();
  const wished = found.map(({ file, real }) => {
    // A file on another drive has no path from the root.
    const name = relative(root, file).replace(/^([a-z]):/i, "$1") || basename(resolve(file));
    const [stem, ending] = [name.slice(0, name.length - extname(name).length), endingOf(file)];
    const key = keyOf(stem + ending);
    wishes.set(key, (wishes.get(key) ?? 0) + 1);
    for (let at = dirname(name); at !== dirname(at); at = dirname(at)) taken.add(keyOf(at));
    const isInPlace = realPathOf(join(output, stem + ending)) === real;
    return { name, stem, ending, isInPlace };
  });
  const keepsName = wished.map(({ stem, ending, isInPlace }) => {
    const key = keyOf(stem + ending);
    return isInPlace || (wishes.get(key) === 1 && !taken.has(key));
  });
  wished.forEach(({ stem, ending }, i) => keepsName[i] && taken.add(keyOf(stem + ending)));
  return wished.map(({ name, stem, ending, isInPlace }, i) => {
    if (keepsName[i]) return { stem: join(output, stem), isInPlace };
    const base = folded(extname(name)) === folded(ending) ? stem : name;
    let free = base;
    for (let n = 2; taken.has(keyOf(free + ending)); n++) free = `${base}_${n}`;
    taken.add(keyOf(free + ending));
    return { stem: join(output, free), isInPlace };
  });
}
