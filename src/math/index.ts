/** Vectors, rotations, seeded random numbers, and functions that give the same bits everywhere. */
export { exp, log } from "./exponential.ts";
export { pow } from "./power.ts";
/** Rotations as plain arrays. No function changes what it is given. */
export * as quat from "./quat.ts";
export type { Quat, ReadonlyQuat } from "./quat.ts";
export { Random } from "./random.ts";
export { clamp, lerp, smoothstep } from "./scalar.ts";
export { acos, asin, atan, atan2, cos, sin, tan } from "./trigonometry.ts";
/** Vectors as plain arrays. No function changes what it is given. */
export * as vec3 from "./vec3.ts";
export type { ReadonlyVec3, Vec3 } from "./vec3.ts";
