import { effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Path } from "../../src/schema/index.ts";
import { unpack } from "../../src/worker/packing.ts";
import type { Contents } from "./contents.ts";
import { Latest } from "./latest.ts";
import type { Take } from "./methods.ts";
import { SideWorker, type StartWorker } from "./side-worker.ts";
import type { Trace } from "./trace.ts";

interface OpenScene {
  /** Changes with each version of the scene. */
  readonly scene: ReadonlySignal<object | undefined>;
  /** Changes with each drag. */
  readonly commands: ReadonlySignal<number>;
  readonly contents: Contents;
  entryOf(name: string): Promise<Path | undefined>;
  take(): Promise<Take>;
}

/** The selected object, with its place in the text and its motion kept up to date. */
export class Selection {
  readonly name = signal<string | undefined>();
  /** Where it is in the text. */
  readonly entry = signal<Path | undefined>();
  readonly trace = signal<Trace | undefined>();
  /** Why it has no trace. */
  readonly traceError = signal<string | undefined>();

  readonly #open: OpenScene;
  readonly #traces = new Latest();
  readonly #tracer: SideWorker;
  readonly #cleanUp: (() => void)[];

  constructor(start: StartWorker, open: OpenScene) {
    this.#open = open;
    this.#tracer = new SideWorker(start);
    this.#cleanUp = [effect(() => this.#renewTrace()), effect(() => this.#renewEntry())];
  }

  stopTracing(): void {
    this.#traces.cancel();
    this.#tracer.stop();
  }

  close(): void {
    for (const cleanUp of this.#cleanUp) cleanUp();
  }

  #renewEntry(): void {
    const [name, scene] = [this.name.value, this.#open.scene.value];
    if (name === undefined || !scene) return void (this.entry.value = undefined);
    void this.#open
      .entryOf(name)
      .catch(() => undefined)
      .then((entry) => {
        if (name !== this.name.peek()) return;
        // An edit may take the selected copy away, and its entry's sliders must stay in the hand.
        if (entry || this.#open.contents.listed.peek().some((each) => each.name === name))
          this.entry.value = entry;
      });
  }

  #renewTrace(): void {
    // Each of these is read so that the trace follows it.
    const [name, scene] = [this.name.value, this.#open.scene.value, this.#open.commands.value];
    if (this.trace.peek()?.name !== name) this.trace.value = undefined;
    this.traceError.value = undefined;
    if (name === undefined || !scene) return this.#traces.cancel();
    void this.#traces.run(async (isNewest) => {
      if (this.#tracer.caller.isWaiting) this.#tracer.stop();
      const trace = await this.#traceOf(name).catch((error: Error) => {
        if (isNewest()) this.traceError.value = error.message;
        return undefined;
      });
      if (name === this.name.peek() && (trace || isNewest())) this.trace.value = trace;
    });
  }

  async #traceOf(name: string): Promise<Trace> {
    const take = await this.#open.take();
    return unpack(await this.#tracer.caller.call("trace", { take, name }));
  }
}
