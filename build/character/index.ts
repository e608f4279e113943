import type { Take } from "../../src/clip/take.ts";
import { create } from "../../src/formats/bvh/codec.ts";

export { handstand, lean, stand, topple } from "./balance.ts";
export { run, walk } from "./gait.ts";
export { hang, jump } from "./jump.ts";
export { withMannequin } from "./mannequin.ts";

/** A take with Y up as a BVH file, in its own unit. */
export function toBvh(take: Take): Promise<Uint8Array> {
  return create(take, { format: "bvh", metersPerUnit: 1, up: "y" });
}
