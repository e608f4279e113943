export type {
  Appearance,
  Clip,
  ClipMesh,
  ClipNode,
  ClipSkin,
  Morph,
  Pose,
  Span,
  Track,
} from "./clip.ts";
export { isPresent, samplePose, sampleWorldPoint } from "./sample.ts";
