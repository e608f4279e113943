import type { Path } from "../schema/index.ts";

/** Finds a scene's entries in the file that it came from. */
export interface Places {
  readonly file: string;
  /**
   * Such as `door.json:14:18`.
   *
   * @param thrown What the entry's own code threw, which may know its place better.
   */
  placeOf(path: Path, thrown?: unknown): string;
}
