import { InputError, type Path } from "../../schema/index.ts";
import { showCount } from "../../schema/wording.ts";
import { SCENE_LIMITS } from "../limits.ts";
import type { SoftActor } from "./expand.ts";

/** Refuses soft bodies that, each within its own limits, are too much together. */
export class SoftTally {
  #bodies = 0;
  #vertices = 0;

  /** @param copies Those of one entry. */
  add(copies: readonly SoftActor[], path: Path): void {
    const { masses, shown } = copies[0].lowered.model;
    this.#bodies += copies.length;
    this.#vertices += copies.length * Math.max(masses.length, shown.sources.length / shown.width);
    check(this.#bodies, SCENE_LIMITS.softBodies, "soft bodies", path);
    check(this.#vertices, SCENE_LIMITS.softVertices, "vertices of soft bodies", path);
  }
}

function check(count: number, most: number, what: string, path: Path): void {
  if (count <= most) return;
  const [have, limit] = [count, most].map(showCount);
  throw new InputError(
    path,
    `with this, the scene has ${have} ${what}, and the limit is ${limit}.`,
  );
}
