/** Reading and writing animation files, meshes, charts and reports. */
export { encodeFbx } from "./fbx.ts";
export { encodeGlb, encodeGltf } from "./gltf.ts";
export { encodeMesh, type EncodeMeshOptions } from "./mesh-file.ts";
export * from "./charts/chart.ts";
export type { AnimationFormat } from "./animation-codec.ts";
export {
  readAnimation,
  type AnimationFile,
  type ReadAnimationOptions,
  type WriteAnimationOptions,
} from "./animation-file.ts";
export { checkFile, type CheckedFile, type CheckFileOptions } from "./reports/check-file.ts";
export type {
  AnimationFacts,
  FileFailure,
  FileReport,
  ReportFormat,
} from "./reports/file-report.ts";
export { encodeSummary } from "./reports/summary.ts";
