import { quat, vec3, type Quat, type ReadonlyVec3 } from "../math/index.ts";
import type { UpAxis } from "./take.ts";

export const UP_VECTORS: Record<UpAxis, ReadonlyVec3> = {
  y: [0, 1, 0],
  z: [0, 0, 1],
  x: [1, 0, 0],
  "-y": [0, -1, 0],
  "-z": [0, 0, -1],
  "-x": [-1, 0, 0],
};

export const turnToYUp = (up: UpAxis): Quat => quat.between(UP_VECTORS[up], vec3.Y);
