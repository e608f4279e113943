import { Caller, type Port } from "../../src/worker/calls.ts";
import type { StudioMethods } from "./methods.ts";

export type StartWorker = () => Port;

export const startWorker: StartWorker = () =>
  new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

/** A worker for long jobs. It starts when it is needed, and a job is cancelled by ending it. */
export class SideWorker {
  readonly #start: StartWorker;
  #caller: Caller<StudioMethods> | undefined;

  constructor(start: StartWorker) {
    this.#start = start;
  }

  get caller(): Caller<StudioMethods> {
    if (!this.#caller || this.#caller.end) this.#caller = new Caller(this.#start());
    return this.#caller;
  }

  stop(): void {
    this.#caller?.close();
  }
}
