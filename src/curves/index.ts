/** A rule's motion as curves, keys and files. */
export type { CurveFormat } from "./curve-formats.ts";
export { curveKeys, type ChannelKeys, type CurveKeysOptions } from "./curve-keys.ts";
export { encodeCurve, type EncodeCurveOptions } from "./encode-curve.ts";
export { fitKeys, type FitKeysOptions } from "./fit-keys.ts";
export { sampleKeys, type BezierKey, type Key } from "./keys.ts";
export type { CurveChannel, CurveMotion } from "./motion.ts";
export { ruleCurve, type Curve, type CurveOptions } from "./rule-curve.ts";
