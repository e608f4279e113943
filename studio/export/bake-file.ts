import type { BakeFormat } from "../../src/scene/bake-formats.ts";
import type { Session } from "../session/session.ts";
import { SideWorker } from "../session/side-worker.ts";
import type { Job } from "./job.ts";

/** Bakes what the session shows, throws and all, in a worker of its own. */
export async function bakeFile(
  session: Session,
  format: BakeFormat,
  { fps, signal, onProgress, onWarning }: Job,
): Promise<Blob> {
  const take = await session.take();
  signal.throwIfAborted();
  const worker = new SideWorker(session.startWorker);
  signal.addEventListener("abort", () => worker.stop());
  try {
    const { blob, warnings } = await worker.caller.call(
      "bake",
      { take, format, fps },
      { onProgress },
    );
    for (const warning of warnings) onWarning?.(warning);
    return blob;
  } finally {
    worker.stop();
  }
}
