export { encodeGlb, encodeGltf } from "./gltf.ts";
export * from "./charts/chart.ts";
export type { AnimationFormat } from "./animation-codec.ts";
export {
  readAnimation,
  type AnimationFile,
  type ReadAnimationOptions,
  type WriteAnimationOptions,
} from "./animation-file.ts";
