import type { Costs, ExportFormat } from "../session/methods.ts";
import type { Session } from "../session/session.ts";
import { SideWorker } from "../session/side-worker.ts";
import type { Job } from "./job.ts";

/** Bakes what the session shows, throws and all, in a worker of its own. */
export async function bakeFile(
  session: Session,
  format: ExportFormat,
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

/** What each bake of the session's scene would cost. */
export async function costsOf(
  session: Session,
  fps: number | undefined,
  signal: AbortSignal,
): Promise<Costs> {
  const take = await session.take();
  signal.throwIfAborted();
  const worker = new SideWorker(session.startWorker);
  signal.addEventListener("abort", () => worker.stop());
  return worker.caller.call("costs", { take, fps }).finally(() => worker.stop());
}
