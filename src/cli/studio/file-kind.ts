import { fileError } from "../../disk/file-error.ts";
import { CLIPS } from "../../disk/find-files.ts";
import { isModule } from "../../disk/is-module.ts";
import { readText } from "../../disk/read-text.ts";
import type { FileKind } from "../../schema/served-state.ts";

const KINDS =
  "the studio opens a scene (JSON, or an ES module that ends in .js or .mjs) or a character's " +
  `clip (${CLIPS.extensions.join(", ")}).`;

/** A scene may have any name, as in a bake, if its text starts as a scene's does. */
export async function kindOf(file: string): Promise<FileKind> {
  if (isModule(file)) return "module";
  if (CLIPS.extensions.some((end) => file.toLowerCase().endsWith(end))) return "clip";
  if (/\.jsonc?$/i.test(file)) return "scene";
  const text = /\.([cm]?ts|cjs)$/i.test(file) ? "" : await readText(file).catch(() => "");
  if (/^\s*(\{|\/[/*])/.test(text)) return "scene";
  throw fileError(file, KINDS);
}
