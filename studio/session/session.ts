import { batch, computed, signal } from "@preact/signals";
import type { Numbers } from "../../src/schema/index.ts";
import type { Frame } from "../../src/simulation/simulation.ts";
import { stepAt } from "../../src/simulation/steps.ts";
import type { DebugLines, DebugOptions } from "../../src/world/debug-lines.ts";
import { Closed } from "../../src/worker/calls.ts";
import { SceneWorker } from "../../src/worker/scene-worker.ts";
import { readAssetText } from "./assets.ts";
import { Contents } from "./contents.ts";
import { Latest } from "./latest.ts";
import type { Take } from "./methods.ts";
import { type Problem, problemOf } from "./problem.ts";
import { Selection } from "./selection.ts";
import { type StartWorker, startWorker } from "./side-worker.ts";
import type { ModuleSource, Source, TextSource } from "./source.ts";
import { watchForStalls } from "./stalls.ts";

/** Seconds that a scene plays on for after a throw, even past its end. */
const FOLLOW_THROUGH = 2;

const ABANDONED = "The scene was abandoned. Change it, or play to try again.";

interface OpenOptions {
  /** For a new version of the same file. */
  keepTime?: boolean;
}

/** One open scene. Pages read its signals and call its methods, and a worker does the rest. */
export class Session {
  readonly text = signal("");
  readonly file = signal("");
  readonly isModule = signal(false);
  /** The last good one. */
  readonly scene = signal<{ text: string; rate: number; duration: number } | undefined>();
  readonly error = signal<Problem | undefined>();
  readonly frame = signal<Frame | undefined>();
  readonly contents = new Contents(this.frame);
  readonly time = signal(0);
  readonly playing = signal(false);
  readonly speed = signal(1);
  readonly loop = signal(true);
  readonly selection: Selection;
  /** Whether the worker has been silent for so long that the user may want to `abandon` it. */
  readonly stalled = signal(false);
  /** Drags since the scene was loaded. */
  readonly #commands = signal(0);
  /** Whether the motion differs from what the text says. */
  readonly hasCommands = computed(() => this.#commands.value > 0);
  readonly #pending = signal(0);
  readonly busy = computed(() => this.#pending.value > 0);

  readonly startWorker: StartWorker;
  readonly #loads = new Latest();
  readonly #stopWatching: () => void;
  #worker: SceneWorker<Source> | undefined;
  /** Whether `#worker` has a scene. */
  #isLoaded = false;
  #source: Source | undefined;
  #good: Source | undefined;
  #loading: Promise<void> = Promise.resolve();
  /** Whether the next good scene is another one, and not an edit. */
  #restarts = false;
  /** Becomes `scene` along with its first frame. */
  #adopted: Session["scene"]["value"];
  #isHolding = false;
  #playsUntil = 0;
  #isClosed = false;

  constructor(start = startWorker) {
    this.startWorker = start;
    this.#stopWatching = watchForStalls(() => this.#worker?.line, this.stalled);
    this.selection = new Selection(start, {
      scene: this.scene,
      commands: this.#commands,
      contents: this.contents,
      entryOf: async (name) => (await this.#ready()).entryOf(name),
      take: () => this.take(),
    });
  }

  /** Opens text as data, whatever it holds. */
  open({ file, text, assets }: TextSource, options?: OpenOptions): Promise<void> {
    return this.#open({ kind: "text", file, text, assets }, text, options);
  }

  /** Runs code. Only for the examples and the file that the user named on the command line. */
  async openModule({ file, assets }: ModuleSource, options?: OpenOptions): Promise<void> {
    const source: Source = { kind: "module", file, assets };
    this.#source = source;
    // The worker reads it too, and tells of any fault.
    const text = await readAssetText(assets, file).catch(() => "");
    if (this.#source === source) await this.#open(source, text, options);
  }

  async edit(text: string): Promise<void> {
    const source = this.#source;
    if (source?.kind !== "text" || text === source.text) return;
    await this.#open({ ...source, text }, text, { keepTime: true });
  }

  play(): void {
    const scene = this.scene.peek();
    if (!this.#isLoaded && !this.busy.peek()) void this.#load();
    else if (scene && this.time.peek() >= scene.duration) void this.seek(0);
    this.playing.value = true;
  }

  /** Stops on a whole step, so that what is shown is exactly what is hashed. */
  pause(): void {
    if (!this.playing.peek()) return;
    this.playing.value = false;
    const rate = this.scene.peek()?.rate;
    if (rate) void this.seek(stepAt(this.time.peek(), rate) / rate);
  }

  async seek(seconds: number): Promise<void> {
    const time = Math.max(0, Math.min(seconds, this.scene.peek()?.duration ?? Infinity));
    this.time.value = time;
    this.#playsUntil = 0;
    await this.#whileBusy(async () => {
      if (this.#isLoaded) await this.#worker?.seek(time);
    });
  }

  /** Call it in every animation frame. */
  tick(seconds: number): void {
    const worker = this.#worker;
    if (!worker || !this.#isLoaded || !this.playing.peek() || this.busy.peek()) return;
    worker.timeScale = this.speed.peek();
    worker.advance(Math.max(seconds, 0));
    // A drag goes on past the end, and is not torn from the hand.
    if (worker.time >= Math.max(worker.duration, this.#playsUntil) && !this.#isHolding) {
      this.playing.value = this.loop.peek();
      void this.seek(this.loop.peek() ? 0 : worker.duration);
    } else if (worker.time !== this.time.peek()) {
      batch(() => {
        this.time.value = worker.time;
        this.frame.value = { ...worker.frame() };
      });
    }
  }

  async hash(): Promise<string> {
    return (await this.#ready()).hash();
  }

  async debugLines(options?: DebugOptions): Promise<DebugLines> {
    return (await this.#ready()).debugLines(options);
  }

  /** Does nothing to an object that is not a dynamic or a soft body. */
  grab(body: string, point: Numbers): void {
    if (!this.#isLoaded) return;
    this.#isHolding = true;
    this.#worker?.send({ type: "grab", body, point: Array.from(point) }).then(
      () => void (this.playing.value = true),
      () => void (this.#isHolding = false),
    );
  }

  move(point: Numbers): void {
    if (this.#isHolding) this.#worker?.move(point);
  }

  release(): void {
    if (!this.#isHolding) return;
    this.#isHolding = false;
    this.#playsUntil = this.time.peek() + FOLLOW_THROUGH;
    this.#worker?.release();
    this.#commands.value++;
  }

  /** Plays the scene as it is written again, from the same time. */
  forgetCommands(): Promise<void> {
    return this.#load();
  }

  /** The last good scene with the commands that it was given, once any edit has been read. */
  async take(): Promise<Take> {
    const history = await (await this.#ready()).history();
    return { source: this.#good!, history };
  }

  /** Ends a scene that runs away. */
  abandon(): void {
    this.#endWorkers();
    this.playing.value = false;
    this.error.value = problemOf(ABANDONED, "");
  }

  close(): void {
    this.#isClosed = true;
    this.#endWorkers();
    this.#stopWatching();
    this.selection.close();
  }

  #open(source: Source, text: string, { keepTime = false }: OpenOptions = {}): Promise<void> {
    this.#source = source;
    this.#restarts ||= !keepTime;
    batch(() => {
      this.text.value = text;
      this.file.value = source.file;
      this.isModule.value = source.kind === "module";
    });
    return this.#load();
  }

  #load(): Promise<void> {
    const [source, text] = [this.#source, this.text.peek()];
    if (!source || this.#isClosed) return Promise.resolve();
    if (this.stalled.peek() || this.#worker?.line.end) this.#endWorkers();
    this.#loading = this.#whileBusy(() =>
      this.#loads.run(async (isNewest) => {
        const worker = (this.#worker ??= this.#startWorker());
        try {
          await worker.load(source, { time: () => this.#adopt(source, text, worker) });
        } catch (error) {
          if (isNewest()) throw error;
        }
      }),
    );
    return this.#loading;
  }

  /** Takes a scene that the worker has accepted, and gives the time to show. */
  #adopt(source: Source, text: string, { rate, duration }: SceneWorker<Source>): number {
    [this.#good, this.#isLoaded, this.#isHolding] = [source, true, false];
    this.#adopted = { text, rate, duration };
    batch(() => {
      this.error.value = undefined;
      [this.#commands.value, this.#playsUntil] = [0, 0];
      this.time.value = this.#restarts ? 0 : Math.min(this.time.peek(), duration);
      if (this.#restarts && this.scene.peek()) this.selection.name.value = undefined;
    });
    if (source === this.#source) this.#restarts = false;
    return this.time.peek();
  }

  #startWorker(): SceneWorker<Source> {
    const worker = new SceneWorker<Source>(this.startWorker());
    worker.on("frame", (frame) =>
      batch(() => {
        this.frame.value = { ...frame };
        this.scene.value = this.#adopted;
      }),
    );
    worker.on("error", (error) => {
      this.playing.value = false;
      this.#fail(error);
    });
    return worker;
  }

  #endWorkers(): void {
    this.#loads.cancel();
    this.#worker?.close();
    [this.#worker, this.#isLoaded, this.#isHolding] = [undefined, false, false];
    this.selection.stopTracing();
    this.stalled.value = false;
  }

  #fail(error: unknown): void {
    if (this.#worker?.line.end) this.#endWorkers();
    this.error.value = problemOf(error, this.file.peek());
  }

  async #whileBusy(task: () => Promise<void>): Promise<void> {
    this.#pending.value = this.#pending.peek() + 1;
    try {
      await task();
    } catch (error) {
      if (!(error instanceof Closed)) this.#fail(error);
    } finally {
      this.#pending.value = this.#pending.peek() - 1;
    }
  }

  async #ready(): Promise<SceneWorker<Source>> {
    await this.#loading;
    if (this.#worker && this.#isLoaded) return this.#worker;
    throw new Error(this.error.peek()?.message ?? "No scene is open.");
  }
}
