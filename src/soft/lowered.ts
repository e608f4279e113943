import type { Look } from "../schema/index.ts";
import type { SoftModel } from "../world/soft/model.ts";

/** What a kind makes of its definition. */
export interface Lowered {
  readonly model: SoftModel;
  /** The material's, for the keys that the definition leaves out. */
  readonly look: Look;
  /** The share of its weight that the air bears. */
  readonly buoyancy?: number;
  /** For each vertex that was added to a given mesh, the two that it lies midway between. */
  readonly halved?: Uint32Array | undefined;
}

/** For the kinds that have other constraints. */
export const NO_SHEET = {
  links: {
    particles: new Uint32Array(),
    lengths: new Float32Array(),
    compliances: new Float32Array(),
  },
  hinges: { particles: new Uint32Array(), rigidities: new Float32Array() },
  hasTethers: false,
} as const satisfies Partial<SoftModel>;
