// Workers in Node and in browsers. Their code is text, so that no bundler has to find a file.

export interface Assignment {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  thread: number;
  stackTop: number;
  /** The word to set on failure. The calling thread may be too busy to read a message. */
  failureWord: number;
}

export interface WorkerHandle {
  /** Settles once it can take work. */
  ready: Promise<void>;
  stop(): Promise<void>;
}

const SERVE = `function serve({ module, memory, thread, stackTop, failureWord }, reply) {
  try {
    const refuse = () => { throw new Error("a worker called the host"); };
    const host = new Proxy({}, { get: () => refuse });
    const { exports } = new WebAssembly.Instance(module, { env: { memory }, host });
    exports.stackTop.value = stackTop;
    reply("");
    exports.work(thread);
  } catch (error) {
    Atomics.add(new Int32Array(memory.buffer), failureWord, 1);
    reply(String(error));
  }
}`;

const IN_NODE = `${SERVE}
const { parentPort } = process.getBuiltinModule("node:worker_threads");
parentPort.once("message", (assignment) => serve(assignment, (text) => parentPort.postMessage(text)));`;

const IN_BROWSER = `${SERVE}
onmessage = ({ data }) => serve(data, (text) => postMessage(text));`;

type Listener = (fault: string) => void;
type Stop = () => Promise<void>;

function startInNode(assignment: Assignment, listen: Listener): Stop {
  const { Worker } = process.getBuiltinModule("node:worker_threads");
  const worker = new Worker(IN_NODE, { eval: true, execArgv: [] });
  worker.on("message", (fault: string) => {
    // A world that is never closed must not keep its process alive.
    worker.unref();
    listen(fault);
  });
  worker.on("error", (error) => listen(String(error)));
  worker.on("exit", () => listen("it has stopped"));
  worker.postMessage(assignment);
  return async () => void (await worker.terminate());
}

function startInBrowser(assignment: Assignment, listen: Listener): Stop {
  const url = URL.createObjectURL(new Blob([IN_BROWSER], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }: MessageEvent<string>) => listen(data);
  worker.onerror = ({ message }) =>
    listen(message || "it could not start. Does the page's policy allow blob: workers?");
  worker.postMessage(assignment);
  return async () => {
    worker.terminate();
    URL.revokeObjectURL(url);
  };
}

export function startWorker(
  assignment: Assignment,
  onFailure: (error: Error) => void,
): WorkerHandle {
  const start = globalThis.process?.getBuiltinModule === undefined ? startInBrowser : startInNode;
  let stop: Stop;
  const ready = new Promise<void>((resolve, reject) => {
    stop = start(assignment, (fault) => {
      if (fault === "") return resolve();
      const error = new Error(
        `Worker ${assignment.thread} of a threaded world has failed: ${fault}`,
      );
      onFailure(error);
      reject(error);
    });
  });
  return { ready, stop: async () => stop?.() };
}
