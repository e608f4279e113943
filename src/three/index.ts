/** Showing and steering simulations in three.js. */
export type { FrameSource, ViewSource } from "./playback.ts";
export { SceneView, type SceneViewEvents, type SceneViewOptions } from "./scene-view.ts";
export { CenterOfMassTrail, type TrailOptions, type TrailSource } from "./center-of-mass-trail.ts";
export { DebugOverlay, type DebugSource } from "./debug-overlay.ts";
export type { MeshBodyOptions } from "./meshes/make-links.ts";
export type { SoftMeshOptions } from "./meshes/soft-link.ts";
export { MeshBodies } from "./meshes/mesh-bodies.ts";
export {
  type DragHandle,
  type Pickable,
  PointerDrag,
  type PointerDragOptions,
} from "./pointer-drag.ts";
export { addLimbs } from "./ragdoll/add-limbs.ts";
export type { SkinnedLimbs, SkinnedLimbsOptions } from "./ragdoll/skinned-limbs.ts";
export { addRagdoll } from "./ragdoll/add-ragdoll.ts";
export type { SkinnedRagdoll, SkinnedRagdollOptions } from "./ragdoll/skinned-ragdoll.ts";
export { sourceFromMesh, type SourceFromMeshOptions } from "./source-from-mesh.ts";
