import { InputError } from "../schema/input-error.ts";
import { mustBe } from "../schema/wording.ts";
import type { World } from "./world.ts";

/** It does not use `instanceof`, which would bring the engine into every entry that checks. */
export function checkWorld(world: World): void {
  if (world?.bodyStore) return;
  const hint = (world as { world?: World } | undefined)?.world ? " Give its .world." : "";
  throw new InputError(["world"], mustBe("a World", world) + hint);
}
