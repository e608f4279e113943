import type { OpenedScene } from "../app/opened-files.ts";
import { SideWorker, startWorker } from "../session/side-worker.ts";
import { readOpened } from "./sources.ts";

const checker = new SideWorker(startWorker);

/** Rejects with the scene's fault, if it has one. It ends a check that is still under way. */
export async function checkScene(scene: OpenedScene): Promise<void> {
  const { file, text, assets } = await readOpened(scene);
  checker.stop();
  const { caller } = checker;
  await caller.call("load", { kind: "text", file, text, assets }).finally(() => caller.close());
}
