import type { Command } from "commander";
import type { Scene } from "../scene/index.ts";
import { InputError } from "../schema/index.ts";
import { fileError } from "../disk/file-error.ts";

/** The library's errors name an option, which came either from a flag or from the scene. */
export function blameFlagOrScene(
  error: unknown,
  flags: object,
  scene: Scene,
  file: string,
): unknown {
  if (!(error instanceof InputError) || error.place !== undefined) return error;
  const { path, reason } = error;
  const flag = `${path[0]}`.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return path[0] in flags
    ? fileError(file, `--${flag}: ${reason}`)
    : scene.errorAt(path, reason, error.cause);
}

/** The library names options, and the user typed flags. */
export function withFlags(error: unknown, { options }: Command): unknown {
  if (!(error instanceof InputError) || error.place !== undefined) return error;
  const optionOf = (key: unknown) => options.find((option) => option.attributeName() === key);
  const option = optionOf(error.path[0]);
  const reason = error.reason.replace(/"(\w+)"/g, (quoted, key) => optionOf(key)?.long ?? quoted);
  const hint = / rad, not/.test(reason) ? " For degrees, write 5deg." : "";
  return option ? new InputError([], `${option.long}: ${reason}${hint}`) : error;
}
