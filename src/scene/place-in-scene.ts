import { InputError } from "../schema/input-error.ts";
import type { Scene } from "./scene.ts";

/** A player's errors name a setting. One that is not among `options` came from the scene. */
export function placeInScene(error: unknown, options: object, scene: Scene): unknown {
  if (!(error instanceof InputError) || error.place !== undefined) return error;
  return error.path[0] in options ? error : scene.errorAt(error.path, error.reason, error.cause);
}
