/** Baked motion and characters' takes as plain data, and ways to sample them. */
export type { Finish, Surface, Texture } from "../geometry/surface.ts";
export type { Unit } from "../schema/file-space.ts";
export type {
  Appearance,
  Clip,
  ClipMesh,
  ClipNode,
  ClipSkin,
  Morph,
  MorphTarget,
  Pose,
  Span,
  Track,
} from "./clip.ts";
export { isPresent, samplePose, sampleWorldPoint } from "./sample.ts";
export type { EditedTake, Skin, Take, UpAxis } from "./take.ts";
