export type { BoneMap } from "../../anatomy/mapping/bone-map.ts";
export { printBoneMap, readBoneMap } from "./bone-map-file.ts";
export type * from "./kinematics.ts";
export { measureBody, remeasure } from "./measure-body.ts";
export { bodyOptionKeys, type BodyOptions } from "./options.ts";
export { rotationAt, setRotation, setVector, vectorAt } from "./series.ts";
export { pointFromFile, pointToFile, rotationToLocal, worldToLocal } from "./space.ts";
