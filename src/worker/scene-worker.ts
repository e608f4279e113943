import { type Numbers, numberIn, parse, time, type Path } from "../schema/index.ts";
import type { Frame } from "../simulation/simulation.ts";
import { lastStepBy, stepAt } from "../simulation/steps.ts";
import type { DebugLines, DebugOptions } from "../world/debug-lines.ts";
import { Emitter } from "../world/emitter.ts";
import { EVENT_NAMES } from "../world/events.ts";
import { Caller, Closed, errorOf, type Port } from "./calls.ts";
import type { Command, GivenCommand } from "./commands.ts";
import type { NamedEvents } from "./events.ts";
import { pack, unpack } from "./packing.ts";
import { Playback } from "./playback.ts";
import { FrameReader } from "./samples.ts";
import type { Arrival, sceneMethods } from "./serve.ts";

/** The events of a `SceneWorker`, each with what its handler is given. */
export interface SceneWorkerEvents extends NamedEvents {
  /** `frame()` has changed without an `advance`: after a load, a seek, a step or a command. */
  frame: Frame;
  /** A fault of `advance`, `grab`, `move` or `release`, which have no promise to reject. */
  error: Error;
}

/** What a `SceneWorker`'s `load()` takes. */
export interface LoadOptions {
  /** Where to start, in seconds. A function is asked once the new `duration` is known. Default 0. */
  time?: number | (() => number);
}

/** A longer gap between two calls of `advance` counts as this many seconds. */
const MAX_ELAPSED = 0.25;

const elapsedTime = numberIn({ min: 0, max: Number.MAX_VALUE, unit: "s" });
const timeScale = numberIn({ min: 0, max: 100 });
const stepCount = numberIn({ min: -1e6, max: 1e6, whole: true });

/** A `Scene` travels as what it was made from. Its class is not named, to keep it off the page. */
function dataOf(scene: unknown): unknown {
  const isScene = typeof scene === "object" && scene !== null && "errorAt" in scene;
  return pack(isScene && "definition" in scene ? scene.definition : scene);
}

/** A scene that plays in a worker. Calls act in the order that they are made. */
export class SceneWorker<Source = unknown> extends Emitter<SceneWorkerEvents> {
  readonly #caller: Caller<ReturnType<typeof sceneMethods<unknown>>>;
  readonly #reader = new FrameReader();
  readonly #playback = new Playback();
  #about = { rate: 60, duration: 0 };
  #timeScale = 1;
  /** Settles when the next call may be sent. */
  #turn: Promise<unknown> = Promise.resolve();
  /** The time that was last asked for. */
  #goal = 0;
  #seeks = 0;
  /** The last seek and the last move, while nothing has been asked after them. */
  #lastSeek: { isWanted: boolean } | undefined;
  #lastMove: { type: "move"; point: Numbers } | undefined;
  #isFetching = false;
  /** By a fault, until the next seek. */
  #isHalted = false;
  /** Simulated seconds that have passed on the page since it last asked for more. */
  #owed = 0;
  /** The share of full speed that the worker keeps up. */
  #pace = 1;
  #unheard: Error | undefined;

  /** @internal */
  constructor(port: Port) {
    super([...EVENT_NAMES, "frame", "error"]);
    this.#caller = new Caller(port);
  }

  /** Fixed steps per second. */
  get rate(): number {
    return this.#about.rate;
  }

  get duration(): number {
    return this.#about.duration;
  }

  /** The moment that `frame()` shows, in seconds. */
  get time(): number {
    return this.#playback.time;
  }

  /** Simulated seconds for each real one. */
  get timeScale(): number {
    return this.#timeScale;
  }

  set timeScale(value: number) {
    this.#timeScale = parse(timeScale, value, ["timeScale"]);
  }

  /** @internal */
  get line(): Pick<Caller<never>, "end" | "heard" | "isWaiting"> {
    return this.#caller;
  }

  /** The objects and their poses at `time`. Valid until it is next called. */
  frame(): Frame {
    return this.#playback.frame();
  }

  /**
   * Lets real time pass, and never waits. A scene that is too heavy for it slows down.
   *
   * @example
   * worker.advance(elapsedSeconds);
   * draw(worker.frame());
   */
  advance(seconds: number): void {
    if (!(seconds >= 0 && seconds < Infinity)) parse(elapsedTime, seconds, ["seconds"]);
    const fault = this.#unheard;
    this.#unheard = undefined;
    if (fault) throw fault;
    if (this.#seeks > 0) return;
    const passed = Math.min(seconds, MAX_ELAPSED) * this.#timeScale;
    this.#playback.advance(passed * this.#pace);
    this.#owed = Math.min(this.#owed + passed, MAX_ELAPSED * this.#timeScale);
    this.#fetch();
  }

  /**
   * Replaces the scene and forgets all commands. A bad scene leaves the old one as it was.
   *
   * @example
   * await worker.load(editedText, { time: worker.time });
   */
  async load(scene: Source, { time: start = 0 }: LoadOptions = {}): Promise<void> {
    if (typeof start !== "function") parse(time, start, ["time"]);
    const data = dataOf(scene);
    const wasSeeking = this.#seeks > 0;
    return this.#jump(async (goTo) => {
      try {
        this.#about = await this.#caller.call("load", data);
      } catch (error) {
        if (wasSeeking) await goTo(this.#goal).catch(() => {});
        throw error;
      }
      await goTo(typeof start === "function" ? parse(time, start(), ["time"]) : start);
    });
  }

  /**
   * Goes to any time, either way. It gives up as soon as another seek or a load follows it.
   *
   * @example
   * await worker.seek(2.5);
   */
  async seek(seconds: number): Promise<void> {
    parse(time, seconds, ["time"]);
    return this.#jump((goTo) => goTo(seconds));
  }

  /**
   * Goes that many fixed steps on, with their events, or back if it is negative.
   *
   * @example
   * await worker.step(60);
   */
  async step(count = 1): Promise<void> {
    parse(stepCount, count, ["count"]);
    this.#lastSeek = undefined;
    const stepped = this.#jump((goTo) => {
      const from = (count > 0 ? lastStepBy : stepAt)(this.time, this.rate);
      return goTo(Math.max(0, from + count) / this.rate, count > 0);
    });
    this.#lastSeek = undefined;
    return stepped;
  }

  /**
   * Acts on the scene at the step that the worker has come to. The command is repeated whenever
   * that step is played again, and those given for later steps are forgotten.
   *
   * @example
   * await worker.send({ type: "impulse", body: "ball", impulse: [0, 5, 0] });
   */
  async send(command: Command): Promise<void> {
    const frame = await this.#inTurn(() => {
      if (command === this.#lastMove) this.#lastMove = undefined;
      return this.#caller.call("give", pack(command));
    });
    if (!frame) return;
    this.#playback.add(this.#reader.read(frame));
    this.emit("frame", this.frame());
  }

  /** Takes hold of a dynamic or a soft body at a point in the world. */
  grab(body: string, point: Numbers): void {
    this.send({ type: "grab", body, point: Array.from(point) }).catch(this.#report);
  }

  /** Pulls the point that is held toward this one. */
  move(point: Numbers): void {
    if (this.#lastMove) return void (this.#lastMove.point = Array.from(point));
    const move = { type: "move" as const, point: Array.from(point) };
    this.send(move).catch(this.#report);
    this.#lastMove = move;
  }

  /** Lets go. The body keeps its speed. */
  release(): void {
    this.send({ type: "release" }).catch(this.#report);
  }

  /** Of the step that the worker has come to, which after `advance` may be ahead of `time`. */
  hash(): Promise<string> {
    return this.#inTurn(() => this.#caller.call("hash", undefined));
  }

  /** The path of the scene's entry that makes an object, as `Scene.entryOf` gives it. */
  entryOf(name: string): Promise<Path | undefined> {
    return this.#inTurn(() => this.#caller.call("entryOf", name));
  }

  /** The commands that are remembered, in order. */
  async history(): Promise<GivenCommand[]> {
    return unpack(await this.#inTurn(() => this.#caller.call("history", undefined)));
  }

  /** As `world.debugLines()`. */
  debugLines(options: DebugOptions = {}): Promise<DebugLines> {
    return this.#caller.call("debugLines", options);
  }

  /** Ends the worker, even in the middle of a step. Calls that are waiting reject. */
  close(): void {
    this.#isHalted = true;
    this.#caller.close();
  }

  protected override handlersChanged(): void {
    const names = EVENT_NAMES.filter((name) => this.isHeard(name));
    this.#turn = this.#turn.then(() => void this.#caller.call("listen", names).catch(() => {}));
  }

  readonly #report = (error: Error): void => {
    if (error instanceof Closed) return;
    if (this.isHeard("error")) this.emit("error", error);
    else this.#unheard = error;
  };

  /** Sends a call after those before it. The next one need not wait for its answer. */
  async #inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    this.#lastSeek = this.#lastMove = undefined;
    const sent = this.#turn.then(() => ({ answer: call() }));
    this.#turn = sent.catch(() => {});
    return (await sent).answer;
  }

  /** Runs a task that takes the worker to another time, in slices, while all else waits. */
  #jump(
    task: (goTo: (time: number, isPlaying?: boolean) => Promise<void>) => Promise<void>,
  ): Promise<void> {
    const seek = { isWanted: true };
    if (this.#lastSeek) this.#lastSeek.isWanted = false;
    [this.#lastSeek, this.#lastMove] = [seek, undefined];
    const goTo = async (time: number, isPlaying = false): Promise<void> => {
      this.#goal = time;
      while (seek.isWanted) {
        const arrival = await this.#go(time, isPlaying);
        if (!arrival.frame) continue;
        this.#playback.jumpTo(this.#reader.read(arrival.frame));
        [this.#owed, this.#isHalted] = [0, false];
        this.emit("frame", this.frame());
        this.#tell(arrival);
        if (stepAt(this.time, this.rate) >= stepAt(time, this.rate)) return;
      }
    };
    this.#seeks++;
    const done = this.#turn.then(() => task(goTo)).finally(() => this.#seeks--);
    this.#turn = done.catch(() => {});
    return done;
  }

  /** Asks for the next frame, unless one is on its way: so nothing ever queues. */
  #fetch(): void {
    const playback = this.#playback;
    const time = Math.min(playback.end + this.#owed, playback.time + 2 * this.#owed);
    if (this.#isFetching || this.#isHalted || this.#seeks > 0) return;
    this.#owed = 0;
    if (time <= playback.end) return;
    this.#isFetching = true;
    this.#inTurn(() => this.#go(time, true))
      .then((arrival) => {
        const sample = this.#reader.read(arrival.frame!);
        this.#pace = this.#owed > 0 ? Math.min(1, (sample.time - playback.time) / this.#owed) : 1;
        playback.add(sample);
        this.#isFetching = false;
        this.#tell(arrival);
        this.#fetch();
      })
      .catch((error: Error) => {
        [this.#isFetching, this.#isHalted, this.#pace] = [false, true, 1];
        this.#report(error);
      });
  }

  #go(time: number, isPlaying: boolean): Promise<Arrival> {
    const spare = this.#playback.takeSpare();
    return this.#caller.call("go", { time, isPlaying, spare }, { transfer: spare ? [spare] : [] });
  }

  #tell({ events = [], fault }: Arrival): void {
    for (const [name, event] of events) this.emit(name, event);
    if (fault) throw errorOf(fault);
  }
}
