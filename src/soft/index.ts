/** Cloth, balloons, jelly and strands. */
export type { SoftBody } from "../world/soft/soft-body.ts";
export { addSoftBody } from "./add-soft-body.ts";
export type { SoftBodyDefinition } from "./format.ts";
export type { MeshData } from "./mesh/format.ts";
