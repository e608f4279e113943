export type { FrameSource, ViewSource } from "./playback.ts";
export { SceneView, type SceneViewEvents, type SceneViewOptions } from "./scene-view.ts";
