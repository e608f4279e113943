import { type Numbers, numberIn, parse, time, type Path } from "../schema/index.ts";
import type { Frame } from "../simulation/simulation.ts";
import { lastStepBy, stepAt } from "../simulation/steps.ts";
import type { DebugLines, DebugOptions } from "../world/debug-lines.ts";
import { Emitter } from "../world/emitter.ts";
import { EVENT_NAMES } from "../world/events.ts";
import { Caller, Closed, errorOf, type Port } from "./calls.ts";
import type { Command, GivenCommand } from "./commands.ts";
import type { NamedEvents } from "./events.ts";
import { FrameFeed, type SceneCaller } from "./frame-feed.ts";
import { pack, unpack } from "./packing.ts";
import type { Arrival } from "./serve.ts";
import { Turns } from "./turns.ts";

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
  readonly #caller: SceneCaller;
  readonly #turns = new Turns();
  readonly #feed: FrameFeed;
  #about = { rate: 60, duration: 0 };
  #timeScale = 1;
  #unheard: Error | undefined;

  /** @internal */
  constructor(port: Port) {
    super([...EVENT_NAMES, "frame", "error"]);
    this.#caller = new Caller(port);
    this.#feed = new FrameFeed(this.#caller, this.#turns, {
      changed: () => this.emit("frame", this.frame()),
      arrived: (arrival) => this.#tell(arrival),
      failed: this.#report,
    });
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
    return this.#feed.time;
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
    return this.#feed.frame();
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
    this.#feed.advance(seconds, this.#timeScale);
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
    const wasSeeking = this.#turns.isHeld;
    return this.#turns.seek(async (isWanted) => {
      const goTo = (goal: number) => this.#feed.jumpTo(goal, { rate: this.rate, isWanted });
      try {
        this.#about = await this.#caller.call("load", data);
      } catch (error) {
        if (wasSeeking) await goTo(this.#feed.goal).catch(() => {});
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
    return this.#turns.seek((isWanted) =>
      this.#feed.jumpTo(seconds, { rate: this.rate, isWanted }),
    );
  }

  /**
   * Goes that many fixed steps on, with their events, or back if it is negative.
   *
   * @example
   * await worker.step(60);
   */
  async step(count = 1): Promise<void> {
    parse(stepCount, count, ["count"]);
    return this.#turns.hold(() => {
      const { rate } = this;
      const from = (count > 0 ? lastStepBy : stepAt)(this.time, rate);
      return this.#feed.jumpTo(Math.max(0, from + count) / rate, { rate, isPlaying: count > 0 });
    });
  }

  /**
   * Acts on the scene at the step that the worker has come to. The command is repeated whenever
   * that step is played again, and those given for later steps are forgotten.
   *
   * @example
   * await worker.send({ type: "impulse", body: "ball", impulse: [0, 5, 0] });
   */
  send(command: Command): Promise<void> {
    return this.#turns.send(() => this.#give(command));
  }

  /** Takes hold of a dynamic or a soft body at a point in the world. */
  grab(body: string, point: Numbers): void {
    this.send({ type: "grab", body, point: Array.from(point) }).catch(this.#report);
  }

  /** Pulls the point that is held toward this one. */
  move(point: Numbers): void {
    const command: Command = { type: "move", point: Array.from(point) };
    this.#turns.move(() => this.#give(command)).catch(this.#report);
  }

  /** Lets go. The body keeps its speed. */
  release(): void {
    this.send({ type: "release" }).catch(this.#report);
  }

  /** Of the step that the worker has come to, which after `advance` may be ahead of `time`. */
  hash(): Promise<string> {
    return this.#turns.send(() => this.#caller.call("hash", undefined));
  }

  /** The path of the scene's entry that makes an object, as `Scene.entryOf` gives it. */
  entryOf(name: string): Promise<Path | undefined> {
    return this.#turns.send(() => this.#caller.call("entryOf", name));
  }

  /** The commands that are remembered, in order. */
  async history(): Promise<GivenCommand[]> {
    return unpack(await this.#turns.send(() => this.#caller.call("history", undefined)));
  }

  /** As `world.debugLines()`. */
  debugLines(options: DebugOptions = {}): Promise<DebugLines> {
    return this.#caller.call("debugLines", options);
  }

  /** Ends the worker, even in the middle of a step. Calls that are waiting reject. */
  close(): void {
    this.#feed.halt();
    this.#caller.close();
  }

  protected override handlersChanged(): void {
    const names = EVENT_NAMES.filter((name) => this.isHeard(name));
    this.#turns.notify(() => this.#caller.call("listen", names));
  }

  readonly #report = (error: Error): void => {
    if (error instanceof Closed) return;
    if (this.isHeard("error")) this.emit("error", error);
    else this.#unheard = error;
  };

  async #give(command: Command): Promise<void> {
    const frame = await this.#caller.call("give", pack(command));
    if (frame) this.#feed.add(frame);
  }

  #tell({ events = [], fault }: Arrival): void {
    for (const [name, event] of events) this.emit(name, event);
    if (fault) throw errorOf(fault);
  }
}
