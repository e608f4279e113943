export { exp, log } from "./exponential.ts";
export { pow } from "./power.ts";
export * as quat from "./quat.ts";
export type { Quat, ReadonlyQuat } from "./quat.ts";
export { Random } from "./random.ts";
export { clamp, lerp, smoothstep } from "./scalar.ts";
export { acos, asin, atan, atan2, cos, sin, tan } from "./trigonometry.ts";
export * as vec3 from "./vec3.ts";
export type { ReadonlyVec3, Vec3 } from "./vec3.ts";
