export type { Command, GivenCommand } from "./commands.ts";
export { playInWorker, type PlayInWorkerOptions } from "./play-in-worker.ts";
export type { LoadOptions, SceneWorker, SceneWorkerEvents } from "./scene-worker.ts";
export { serveScenes } from "./serve.ts";
