/** The kinds of file that a bake can make, by their extensions. */
export const BAKE_FORMATS = ["glb", "gltf", "fbx", "csv", "xlsx"] as const;

/** The formats that `bake()` writes. */
export type BakeFormat = (typeof BAKE_FORMATS)[number];

/** With those that are several files: one for each moving mesh, and one for each frame. */
export const COSTED_FORMATS = [...BAKE_FORMATS, "pc2", "ply"] as const;
