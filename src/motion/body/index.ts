export type { BoneMap } from "../../anatomy/mapping/bone-map.ts";
export { parseBoneMap, printBoneMap } from "./bone-map-file.ts";
export type * from "./kinematics.ts";
export { measureBody, remeasure } from "./measure-body.ts";
export { bodyOptionKeys, type BodyOptions } from "./options.ts";
export { rotationAt, vectorAt } from "./series.ts";
export { worldToLocal } from "./space.ts";
