import type { Call, Reply } from "./remote-workbench.ts";
import { Workbench } from "./workbench.ts";

const workbench = new Workbench();

/** The memory of every typed array in a value. */
function buffersIn(value: unknown, found = new Set<ArrayBuffer>()): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) found.add(value.buffer as ArrayBuffer);
  else if (value instanceof Object) for (const part of Object.values(value)) buffersIn(part, found);
  return found;
}

addEventListener("message", async ({ data: { id, method, parameters } }: MessageEvent<Call>) => {
  try {
    const result: unknown = await Reflect.apply(workbench[method], workbench, parameters);
    postMessage({ id, result } satisfies Reply, { transfer: [...buffersIn(result)] });
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    postMessage({ id, error: message } satisfies Reply);
  }
});
