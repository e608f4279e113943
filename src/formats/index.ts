export { encodeGlb, encodeGltf } from "./gltf.ts";
export * from "./charts/chart.ts";
