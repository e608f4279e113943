/** The kinds of file that a curve can be, by their extensions. */
export const CURVE_FORMATS = ["txt", "csv", "json", "xlsx", "svg", "png", "glb", "gltf"] as const;

/** The formats that `encodeCurve()` writes. */
export type CurveFormat = (typeof CURVE_FORMATS)[number];
