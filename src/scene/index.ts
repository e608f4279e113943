/** Scene files: reading, playing, scrubbing, baking and plotting them. */
export * from "./bake.ts";
export { bakeCaches, type CacheFile } from "./bake-caches.ts";
export { bakeCost, type BakeCost, type BakeCostOptions } from "./bake-cost.ts";
export { bakePoints } from "./bake-points.ts";
export { addCharacter, type AnimatedCharacter } from "./characters/add-character.ts";
export type { CharacterOptions } from "./characters/format.ts";
export type { MeasureDefinition, SceneDefinition } from "./format/scene.ts";
export { loadMesh, type LoadMeshOptions } from "./models/load-mesh.ts";
export { loadModel, type LoadModelOptions } from "./models/load-model.ts";
export { loadScene, type LoadSceneOptions } from "./models/load-scene.ts";
export { playScene, type SceneCheckpoint, type ScenePlayer } from "./player.ts";
export { parseScene, type ParseSceneOptions, type Scene } from "./scene.ts";
export { plot, type PlotOptions } from "./plot/plot.ts";
export { Scrubber, type ScrubberOptions } from "../simulation/scrubber.ts";
