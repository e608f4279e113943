import type { Command } from "commander";
import type { Scene } from "../scene/index.ts";
import { placeInScene } from "../scene/place-in-scene.ts";
import { formatPath, InputError } from "../schema/input-error.ts";
import { fileError } from "../disk/file-error.ts";

/** The library's errors name an option, which came either from a flag or from the scene. */
export function blameFlagOrScene(
  error: unknown,
  flags: object,
  scene: Scene,
  file: string,
): unknown {
  const placed = placeInScene(error, flags, scene);
  if (!(placed instanceof InputError) || placed.place !== undefined) return placed;
  const flag = `${placed.path[0]}`.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
  return fileError(file, `--${flag}: ${placed.reason}`);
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

/** The library names options and knows no file, and the user typed flags and a file's name. */
export function blameFlag<Thrown>(
  error: Thrown,
  { options }: Command,
  file?: string,
): Thrown | InputError {
  if (!(error instanceof InputError)) return error;
  const { path, place = file } = error;
  const flagOf = (key: unknown): string | undefined =>
    options.find((option) => option.attributeName() === (key === "props" ? "prop" : key))?.long;
  const reason = error.reason.replace(
    /(?<=\b(?:[Gg]ive|with|or|and) )"(\w+)"/g,
    (quoted, key) => flagOf(key) ?? quoted,
  );
  const flag = flagOf(path[0]);
  if (flag === undefined) return new InputError(path, reason, place);
  const within = formatPath(path.slice(1).filter((key) => typeof key === "string"));
  return new InputError([], `${`${flag} ${within}`.trim()}: ${reason}`, place);
}
