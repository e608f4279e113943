import * as C from "cannon-es";
import type { Vec3 } from "../../vectors.ts";

export { C };

export const vec = (a: Vec3): C.Vec3 => new C.Vec3(...a);
