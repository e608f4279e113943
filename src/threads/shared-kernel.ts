import { compileKernel } from "../effects/compile-kernel.ts";
import { CrewLayout, HEAP_START, MAX_PAGES, STACK_BYTES } from "../world/generated/layout.ts";
import { binary } from "../world/generated/threaded-binary.ts";
import { Kernel, pagesFor, WORD } from "../world/kernel.ts";
import { startWorker, type WorkerHandle } from "./workers.ts";

const CREW = HEAP_START / WORD;
const CREW_BYTES = CrewLayout.words * WORD;
/** No piece of a step takes anything like this long, unless its worker is gone. */
const DEADLINE_MS = 20_000;

let compiled: WebAssembly.Module | undefined;

/** A kernel whose memory workers share. */
export class SharedKernel extends Kernel {
  readonly #workers: WorkerHandle[];
  /** A worker has ended, but no work was lost with it. */
  #loss: Error | undefined;
  /** A step was left half done. */
  #failure: Error | undefined;
  #waitingSince = 0;

  constructor(threads: number) {
    const module = (compiled ??= compileKernel(binary));
    const reserved = CREW_BYTES + (threads - 1) * STACK_BYTES;
    const memory = new WebAssembly.Memory({
      initial: pagesFor(reserved),
      maximum: MAX_PAGES,
      shared: true,
    });
    super({ module, memory, reserved });
    this.ints[CREW + CrewLayout.threads.at] = threads;
    const failureWord = CREW + CrewLayout.failures.at;
    this.#workers = Array.from({ length: threads - 1 }, (_, i) => {
      const stackTop = HEAP_START + CREW_BYTES + (i + 1) * STACK_BYTES;
      return startWorker({ module, memory, thread: i + 1, stackTop, failureWord }, (error) => {
        this.#loss ??= error;
      });
    });
  }

  get threads(): number {
    return this.ints[CREW + CrewLayout.threads.at];
  }

  async start(): Promise<void> {
    await Promise.all(this.#workers.map(({ ready }) => ready));
  }

  override step(): void {
    if (this.#failure) throw this.#failure;
    if (this.#loss && this.threads > 1) throw this.#loss;
    super.step();
  }

  /** Later steps run on the calling thread alone. */
  async close(): Promise<void> {
    Atomics.store(this.ints, CREW + CrewLayout.threads.at, 1);
    Atomics.add(this.ints, CREW + CrewLayout.alarm.at, 1);
    Atomics.notify(this.ints, CREW + CrewLayout.alarm.at);
    await Promise.all(this.#workers.map((worker) => worker.stop()));
  }

  protected override checkWorkers(round: number): void {
    if (round === 1) this.#waitingSince = performance.now();
    const hasTrapped = Atomics.load(this.ints, CREW + CrewLayout.failures.at) > 0;
    if (!hasTrapped && performance.now() - this.#waitingSince < DEADLINE_MS) return;
    const cause = hasTrapped ? "has failed" : "has stopped answering";
    this.#failure = new Error(
      `A worker ${cause} in the middle of a step. This world cannot go on.`,
    );
    throw this.#failure;
  }
}
