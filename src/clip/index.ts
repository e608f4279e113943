export type { Appearance, Clip, ClipNode, Pose, Span, Track } from "./clip.ts";
export { isPresent, samplePose, sampleWorldPoint } from "./sample.ts";
