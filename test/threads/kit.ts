import * as workerThreads from "node:worker_threads";
import { onTestFinished, vi } from "vitest";
import { createThreadedWorld } from "../../src/threads/index.ts";

/** Closed when the test ends. */
export async function threaded(definition, threads = 2) {
  const world = await createThreadedWorld(definition, { threads });
  onTestFinished(() => world.close());
  return world;
}

/** The workers that this test starts from now on, each given what `alter` makes of its assignment. */
export function watchWorkers(alter = (assignment) => assignment) {
  const workers = [];
  class Worker extends workerThreads.Worker {
    postMessage(assignment) {
      workers.push(Object.assign(this, { assignment }));
      super.postMessage(alter(assignment));
    }
  }
  const original = process.getBuiltinModule;
  const spy = vi
    .spyOn(process, "getBuiltinModule")
    .mockImplementation((name) => (name === "node:worker_threads" ? { Worker } : original(name)));
  onTestFinished(() => spy.mockRestore());
  return workers;
}

export const hasEnded = (worker) => worker.threadId === -1;

export function hashAfter(world, steps) {
  for (let i = 0; i < steps; i++) world.step();
  return world.hash();
}
