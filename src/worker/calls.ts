// Calls from a page to a worker, and their answers, in browsers and in Node.
import { InputError, type Path } from "../schema/index.ts";

/** A `Worker` of a browser or of Node, or a `MessagePort`. */
export interface Port {
  postMessage(message: unknown, transfer: ArrayBuffer[]): void;
  /** Node's. */
  on?(name: string, listener: (value: unknown) => void): unknown;
  addEventListener?(name: string, listener: (event: Event) => void): void;
  start?(): void;
  terminate?(): unknown;
  close?(): void;
  ref?(): void;
  unref?(): void;
}

/** An error in the form that survives a message. */
export interface Fault {
  readonly reason: string;
  /** Only of an `InputError`. */
  readonly path?: Path;
  readonly place?: string | undefined;
}

export function faultOf(error: unknown): Fault {
  if (!(error instanceof InputError)) {
    return { reason: error instanceof Error ? error.message : String(error) };
  }
  return { reason: error.reason, path: error.path, place: error.place };
}

export function errorOf({ reason, path, place }: Fault): Error {
  return path ? new InputError(path, reason, place) : new Error(reason);
}

/** Why a call to a worker that was ended on purpose is refused. */
export class Closed extends Error {}

/** What a method can do beside giving its answer. */
export interface Line {
  /** Buffers to move to the page with the answer, and not copy. */
  readonly transfer: ArrayBuffer[];
  report(share: number): void;
}

type Methods = Record<string, (input: never, line: Line) => unknown>;
type Call = { id: number; method: string; input: never };
type Answer = { id: number; value?: unknown; fault?: Fault; share?: number };

function listen<Message>(port: Port, receive: (message: Message) => void): void {
  if (port.on) port.on("message", (message) => receive(message as Message));
  else port.addEventListener!("message", (event) => receive((event as MessageEvent).data));
  port.start?.();
}

/** The worker's end of its line to the page. */
function ownPort(): Port {
  const inNode = globalThis.process?.getBuiltinModule?.("node:worker_threads").parentPort;
  return inNode ?? (globalThis as unknown as Port);
}

/** Answers calls one at a time, in their order. */
export function answerCalls(methods: Methods, port = ownPort()): void {
  let last = Promise.resolve();
  listen(port, ({ id, method, input }: Call) => {
    last = last.then(async () => {
      const line: Line = { transfer: [], report: (share) => port.postMessage({ id, share }, []) };
      try {
        port.postMessage({ id, value: await methods[method](input, line) }, line.transfer);
      } catch (error) {
        port.postMessage({ id, fault: faultOf(error) }, []);
      }
    });
  });
}

interface CallOptions {
  transfer?: ArrayBuffer[];
  onProgress?: ((share: number) => void) | undefined;
}

interface Waiter extends CallOptions {
  resolve(value: never): void;
  reject(error: Error): void;
}

/** The page's end. Once the worker has ended, for any cause, every call is refused. */
export class Caller<Offered extends Methods> {
  /** Why the worker has ended, if it has. */
  end: Error | undefined;
  /** Grows with every message from the worker. */
  heard = 0;
  readonly #port: Port;
  readonly #waiters = new Map<number, Waiter>();
  #count = 0;

  constructor(port: Port) {
    this.#port = port;
    const fail = (cause: string): void => this.close(new Error(`The worker has stopped: ${cause}`));
    listen(port, (answer: Answer) => this.#receive(answer));
    if (port.on) {
      port.on("error", (error: unknown) => fail(String(error)));
      for (const name of ["exit", "close"]) port.on(name, () => fail("it was ended."));
    } else {
      for (const name of ["error", "messageerror"]) {
        port.addEventListener!(name, (event) =>
          fail(
            (event as ErrorEvent).message || "it could not start. Does the page's policy allow it?",
          ),
        );
      }
    }
  }

  get isWaiting(): boolean {
    return this.#waiters.size > 0;
  }

  call<Method extends keyof Offered>(
    method: Method,
    input: Parameters<Offered[Method]>[0],
    options: CallOptions = {},
  ): Promise<Awaited<ReturnType<Offered[Method]>>> {
    return new Promise((resolve, reject) => {
      if (this.end) throw this.end;
      const id = this.#count++;
      try {
        this.#port.postMessage({ id, method, input }, options.transfer ?? []);
      } catch (cause) {
        const reason = "only data can go to a worker. For a scene with code, see serveScenes().";
        throw new InputError([], reason, undefined, cause);
      }
      this.#waiters.set(id, { ...options, resolve, reject });
      this.#port.ref?.();
    });
  }

  close(reason: Error = new Closed("The worker is closed.")): void {
    if (this.end) return;
    this.end = reason;
    if (this.#port.terminate) this.#port.terminate();
    else this.#port.close?.();
    for (const { reject } of this.#waiters.values()) reject(reason);
    this.#waiters.clear();
  }

  #receive({ id, value, fault, share }: Answer): void {
    const waiter = this.#waiters.get(id);
    this.heard++;
    if (share !== undefined) return waiter?.onProgress?.(share);
    this.#waiters.delete(id);
    // An idle worker must not keep Node's process alive.
    if (!this.isWaiting) this.#port.unref?.();
    if (fault) waiter?.reject(errorOf(fault));
    else waiter?.resolve(value as never);
  }
}
