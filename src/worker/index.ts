/** A scene that plays in a worker. */
export type { Port } from "./calls.ts";
export type { Command, GivenCommand } from "./commands.ts";
export type { NamedBodyEvent, NamedPairEvent } from "./events.ts";
export { playInWorker, type PlayInWorkerOptions } from "./play-in-worker.ts";
export type { LoadOptions, SceneWorker, SceneWorkerEvents } from "./scene-worker.ts";
export { serveScenes } from "./serve.ts";
