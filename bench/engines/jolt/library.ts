import Jolt from "jolt-physics/wasm-multithread";
import type { Quat, Vec3 } from "../../vectors.ts";

export type { Jolt };

// Only the multithread build has SIMD; with no worker threads it is the fastest on one thread too.
export const J = await Jolt();

// Jolt copies the vectors that it is given, so one of each kind serves every call.
const [V, P, Q] = [new J.Vec3(), new J.RVec3(), new J.Quat()];

export const vec = (a: Vec3): Jolt.Vec3 => (V.Set(a[0], a[1], a[2]), V);
export const point = (a: Vec3): Jolt.RVec3 => (P.Set(a[0], a[1], a[2]), P);
export const quat = (a: Quat): Jolt.Quat => (Q.Set(a[0], a[1], a[2], a[3]), Q);
export const list = (v: Jolt.Vec3 | Jolt.RVec3 | Jolt.Quat): Vec3 => [v.GetX(), v.GetY(), v.GetZ()];
