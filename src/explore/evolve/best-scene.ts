import { realpathSync } from "node:fs";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { applyEdits, modify } from "jsonc-parser";
import { urlOf } from "../../disk/module/module-files.ts";
import { pathBeside } from "../../formats/paths.ts";
import type { Path } from "../../schema/index.ts";
import type { Subject } from "../subject.ts";
import { type Change, isPlain, withChanges } from "../values/changes.ts";
import { moduleText } from "./module-text.ts";

/** The key of a file's name, or an address that varies one. */
const FILE_KEY = /(^|\.)(file|sprite)$/;

/** The way to `target` from the folder of `output`. Links are followed, since ".." follows them. */
function pathFrom(output: string, target: string): string {
  const way = relative(realpathSync(dirname(output)), target);
  return way.split(sep).join("/");
}

/** What keeps a definition's files within its reach once it is in `output`. */
function movesOf(definition: unknown, { file, files }: Subject, output: string): Change[] {
  const home = realpathSync(dirname(file));
  if (home === realpathSync(dirname(output))) return [];
  const visited = new Set<unknown>();
  function visit(value: unknown, path: Path): Change[] {
    if (isPlain(value) && !visited.has(value)) {
      visited.add(value);
      const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
      const moves = keys.flatMap((key) =>
        key === "state" ? [] : visit(value[key], [...path, key]),
      );
      visited.delete(value);
      return moves;
    }
    // One that is absolute, or an address, is the same from anywhere.
    if (typeof value !== "string" || pathBeside("./", value) === pathBeside("", value)) return [];
    const key = path.filter((each) => typeof each === "string" && each !== "oneOf").at(-1);
    const isRead = FILE_KEY.test(`${key}`) && Object.hasOwn(files, pathBeside(file, value));
    if (!isRead && key !== "$schema") return [];
    return [{ path, value: pathFrom(output, resolve(home, pathBeside("", value))) }];
  }
  return visit(definition, []);
}

/** The text of the subject with the changes made, for a file whose folder exists. */
export async function bestSceneText(
  subject: Subject,
  found: readonly Change[],
  output: string,
): Promise<string> {
  const { written, text, module, isData } = subject;
  const changes = [...found, ...movesOf(withChanges(written, found), subject, output)];
  if (module !== undefined) {
    const way = pathFrom(output, realpathSync(module));
    const escaped = way.replace(/[%#?]/g, encodeURIComponent);
    const specifier = isAbsolute(way) ? urlOf(module) : escaped.replace(/^(?!\.\.\/)/, "./");
    return moduleText(withChanges(written, changes), await import(urlOf(module)), specifier);
  }
  if (isData) return `${JSON.stringify(withChanges(written, changes), null, 2)}\n`;
  // Edits in place keep the user's comments and layout.
  return changes.reduce(
    (edited, { path, value }) => applyEdits(edited, modify(edited, [...path], value, {})),
    text!,
  );
}
