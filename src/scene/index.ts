export * from "./bake.ts";
export type { SceneDefinition } from "./format/scene.ts";
export { loadModel, type LoadModelOptions } from "./models/load-model.ts";
export { loadScene, type LoadSceneOptions } from "./models/load-scene.ts";
export { playScene, type SceneCheckpoint, type ScenePlayer } from "./player.ts";
export { parseScene, type ParseSceneOptions, type Scene } from "./scene.ts";
export { plot, type PlotOptions } from "./plot/plot.ts";
export { Scrubber, type ScrubberOptions } from "../simulation/scrubber.ts";
