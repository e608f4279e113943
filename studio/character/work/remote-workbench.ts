import type { Workbench } from "./workbench.ts";

type Method = keyof Workbench;

export interface Call {
  readonly id: number;
  readonly method: Method;
  readonly parameters: readonly unknown[];
}

export interface Reply {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: string;
}

export interface RemoteWorkbench extends Pick<Workbench, Method> {
  /** Stops the work at once. Calls that are under way are rejected. */
  close(): void;
}

/** A `Workbench` in a worker of its own. */
export function startWorkbench(): RemoteWorkbench {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  const waiting = new Map<number, (reply: Reply) => void>();
  let calls = 0;
  let ending: string | undefined;

  function end(error: string): void {
    ending = error;
    worker.terminate();
    for (const [id, settle] of waiting) settle({ id, error });
  }
  function remote<Name extends Method>(method: Name): Workbench[Name] {
    const call = (...parameters: unknown[]): Promise<unknown> =>
      new Promise((resolve, reject) => {
        if (ending !== undefined) return reject(new Error(ending));
        const id = calls++;
        waiting.set(id, ({ result, error }) => {
          waiting.delete(id);
          if (error === undefined) resolve(result);
          else reject(new Error(error));
        });
        worker.postMessage({ id, method, parameters } satisfies Call);
      });
    return call as Workbench[Name];
  }

  worker.addEventListener("message", ({ data }: MessageEvent<Reply>) =>
    waiting.get(data.id)?.(data),
  );
  worker.addEventListener("error", () => end("The worker has stopped. Open the file again."));
  return {
    open: remote("open"),
    check: remote("check"),
    fix: remote("fix"),
    write: remote("write"),
    report: remote("report"),
    close: () => end("The file was closed."),
  };
}
