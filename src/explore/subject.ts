import type * as z from "zod/mini";
import { fileError } from "../disk/file-error.ts";
import { isModule } from "../disk/is-module.ts";
import { readText } from "../disk/read-text.ts";
import { isSameFile } from "../disk/replace-file.ts";
import type { SceneDefinition } from "../scene/format/scene.ts";
import { SCENE_LIMITS } from "../scene/limits.ts";
import { Scene } from "../scene/scene.ts";
import { InputError, parse, type Path } from "../schema/index.ts";
import { mustBe } from "../schema/wording.ts";
import { recordReads } from "./jobs/files.ts";
import type { Files } from "./jobs/job.ts";
import { refusalOfCode } from "./jobs/run-jobs.ts";
import { isObject, isPlain, memberOf } from "./values/changes.ts";
import { DATA_FILE, openVariants, type SceneOrigin, type Variants } from "./variants.ts";

/** The name of a scene's file, JSON or a module, or else the scene itself. */
export type SceneInput = string | SceneDefinition | Scene;

/** The scene that a sweep or an evolution works on. */
export interface Subject extends SceneOrigin, Pick<Variants, "scene" | "vary"> {
  /** Its file, if that is code. */
  readonly module: string | undefined;
  /** Its JSON, unless it is a module. */
  readonly text: string | undefined;
  /** Its definition, with no model read. */
  readonly written: unknown;
  /** All that it has read so far. */
  readonly files: Files;
  errorAt(path: Path, reason: string): InputError;
  /** What it has under `key`, with `overrides` in place of the keys that they give. */
  settings<Format extends z.ZodMiniType>(
    key: string,
    format: Format,
    overrides: object,
  ): { settings: z.output<Format>; blame: (error: unknown) => unknown };
}

/** Only data reaches another thread. */
function checkData(value: unknown, path: Path): void {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new InputError(path, mustBe("a finite number", value));
  }
  if (ArrayBuffer.isView(value) || !(isObject(value) || typeof value === "function")) return;
  if (!isPlain(value) || path.length > SCENE_LIMITS.nesting) {
    const advice = "Put the scene in a file, JSON or a module, and give the file's name.";
    throw new InputError(path, `this is not plain data, so no worker can be sent it. ${advice}`);
  }
  for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
    if (typeof value[key] !== "number" || !Number.isFinite(value[key]))
      checkData(value[key], [...path, key]);
  }
}

function bytesOf(scene: unknown): Uint8Array {
  if (!isObject(scene)) throw new InputError(["scene"], mustBe("a file's name or a scene", scene));
  const definition = scene instanceof Scene ? scene.definition : scene;
  checkData(definition, []);
  const listed = (_: string, value: unknown): unknown =>
    ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
  return new TextEncoder().encode(JSON.stringify(definition, listed));
}

/** @param output A file that will be written, and so must be none of the scene's own. */
export async function openSubject(
  input: SceneInput,
  { queue, output }: { queue?: string; output?: string } = {},
): Promise<Subject> {
  const isData = typeof input !== "string";
  const file = isData ? DATA_FILE : input;
  const module = isModule(file) ? file : undefined;
  if (module && queue !== undefined) throw refusalOfCode(module);
  const { read, files } = recordReads();
  if (isData) Object.assign(files, { [file]: bytesOf(input) });
  const { definition, scene, vary } = await openVariants(
    { file, isData },
    { read, mayImport: true },
  );
  if (output !== undefined && Object.keys(files).some((each) => isSameFile(each, output))) {
    throw fileError(output, "the scene needs this file. Give the output another name.");
  }
  const errorAt: Subject["errorAt"] = (path, reason) => scene.errorAt(path, reason);
  const text = module ? undefined : await readText(file, read);

  const settings: Subject["settings"] = (key, format, overrides) => {
    const declared = memberOf(definition, key) ?? {};
    if (!isObject(declared) || Array.isArray(declared))
      throw errorAt([key], mustBe("an object", declared));
    const given = Object.fromEntries(Object.entries(overrides).filter(([, v]) => v !== undefined));
    const blame = (error: unknown): unknown =>
      error instanceof InputError &&
      error.place === undefined &&
      !Object.hasOwn(given, error.path[0])
        ? errorAt([key, ...error.path], error.reason)
        : error;
    try {
      return { settings: parse(format, { ...declared, ...given }), blame };
    } catch (error) {
      throw blame(error);
    }
  };
  return { file, isData, module, text, written: definition, files, scene, vary, errorAt, settings };
}
