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

/** An edit in place keeps the user's comments and layout. A new key gets a line if its neighbour has one. */
function withEdit(text: string, { path, value }: Change): string {
  const edits = modify(text, [...path], value, {}).map((edit) => {
    const lineEnd = /^[ \t]*(\r?\n)/.exec(text.slice(edit.offset))?.[1];
    const [indent] = /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", edit.offset - 1) + 1))!;
    return {
      ...edit,
      content: edit.content.replace(/^,/, lineEnd ? `,${lineEnd}${indent}` : ", "),
    };
  });
  return applyEdits(text, edits);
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
  return changes.reduce(withEdit, text!);
}
