import { MessageChannel } from "node:worker_threads";
import { onTestFinished } from "vitest";
import { playInWorker, serveScenes } from "../../src/worker/index.ts";

export const ball = (keys = {}) => ({
  name: "ball",
  shape: { type: "sphere", radius: 0.5 },
  mass: 2,
  ...keys,
});
export const floor = { name: "floor", type: "static", shape: { type: "plane" } };
export const weightless = { gravity: [0, 0, 0], sleep: false, bodies: [ball()] };

/** The worker's code on this thread, behind real messages. `heard` is all that it sends. */
export async function play(scene, open = undefined) {
  const { port1, port2 } = new MessageChannel();
  serveScenes(open, port2);
  const heard = [];
  port1.on("message", (message) => heard.push(message));
  const worker = await playInWorker(scene, { worker: port1 });
  onTestFinished(() => worker.close());
  return { worker, heard, port: port2 };
}

export function positionOf({ objects, poses }, name = "ball") {
  const at = 10 * objects.findIndex((object) => object.name === name);
  return [...poses.subarray(at, at + 3)];
}
