/** The kinds of file that a bake can make, by their extensions. */
export const BAKE_FORMATS = ["glb", "gltf", "fbx", "csv", "xlsx"] as const;

export type BakeFormat = (typeof BAKE_FORMATS)[number];

/** With the point cache, which is a file for each frame. */
export const COSTED_FORMATS = [...BAKE_FORMATS, "ply"] as const;
