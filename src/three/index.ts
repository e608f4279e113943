export type { FrameSource, ViewSource } from "./playback.ts";
export { SceneView, type SceneViewEvents, type SceneViewOptions } from "./scene-view.ts";
export { CenterOfMassTrail, type TrailOptions, type TrailSource } from "./center-of-mass-trail.ts";
export { DebugOverlay, type DebugSource } from "./debug-overlay.ts";
export type { MeshBodyOptions } from "./meshes/make-links.ts";
export { MeshBodies } from "./meshes/mesh-bodies.ts";
export { type DragHandle, PointerDrag, type PointerDragOptions } from "./pointer-drag.ts";
export { createRagdoll } from "./ragdoll/create-ragdoll.ts";
export type { SkinnedRagdoll, SkinnedRagdollOptions } from "./ragdoll/skinned-ragdoll.ts";
