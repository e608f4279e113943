import type { SceneDefinition } from "../scene/format/scene.ts";
import type { Scene } from "../scene/scene.ts";
import { InputError } from "../schema/index.ts";
import type { Port } from "./calls.ts";
import { SceneWorker } from "./scene-worker.ts";

/** What `playInWorker()` takes. */
export interface PlayInWorkerOptions {
  /** A worker of your own, whose file calls `serveScenes`. */
  worker: Port;
}

type SceneSource = Scene | SceneDefinition | string;

let scriptUrl: string | undefined;

/** Its code is text, so no bundler has to find a file, and no import map has to reach it. */
async function startWorker(): Promise<Port> {
  const { default: script } = await import("./thread.ts?script");
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (threads) return new threads.Worker(script, { eval: true, execArgv: [] });
  scriptUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  return new Worker(scriptUrl);
}

/**
 * Starts a worker, and in it a scene: plain data, a scene file's text, or a `Scene`.
 *
 * @example
 * const worker = await playInWorker(scene);
 * worker.advance(elapsedSeconds);
 * draw(worker.frame());
 */
export function playInWorker(scene: SceneSource): Promise<SceneWorker<SceneSource>>;
export function playInWorker<Source>(
  source: Source,
  options: PlayInWorkerOptions,
): Promise<SceneWorker<Source>>;
export async function playInWorker(
  scene: unknown,
  options?: PlayInWorkerOptions,
): Promise<SceneWorker> {
  if (options && typeof options.worker?.postMessage !== "function") {
    throw new InputError(["worker"], "must be a Worker or a MessagePort.");
  }
  const worker = new SceneWorker(options?.worker ?? (await startWorker()));
  try {
    await worker.load(scene);
  } catch (error) {
    worker.close();
    throw error;
  }
  return worker;
}
