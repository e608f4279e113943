import type { Look } from "../schema/index.ts";
import type { SoftModel } from "../world/soft/model.ts";

/** What a kind makes of its definition. */
export interface Lowered {
  readonly model: SoftModel;
  /** The material's, for the keys that the definition leaves out. */
  readonly look: Look;
}
