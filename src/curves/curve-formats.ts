/** The kinds of file that a curve can be, by their extensions. */
export const CURVE_FORMATS = ["txt", "csv", "json", "xlsx", "svg", "png", "glb", "gltf"] as const;

export type CurveFormat = (typeof CURVE_FORMATS)[number];
