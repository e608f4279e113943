export { encodeGlb, encodeGltf } from "./gltf.ts";
