import type { Frame } from "../simulation/simulation.ts";
import { stepAt } from "../simulation/steps.ts";
import type { Caller } from "./calls.ts";
import { Playback } from "./playback.ts";
import { FrameReader } from "./samples.ts";
import type { Arrival, sceneMethods } from "./serve.ts";
import type { Turns } from "./turns.ts";

export type SceneCaller = Caller<ReturnType<typeof sceneMethods<unknown>>>;

interface Listener {
  /** The frame has changed, and not by `advance`. */
  changed(): void;
  /** What it throws ends a jump, or is passed to `failed`. */
  arrived(arrival: Arrival): void;
  failed(error: Error): void;
}

interface Jump {
  rate: number;
  /** Whether the steps on the way raise their events. */
  isPlaying?: boolean;
  isWanted?: () => boolean;
}

/** A longer gap between two calls of `advance` counts as this many seconds. */
const MAX_ELAPSED = 0.25;

/** Asks a worker for the frames that a page shows, as fast as the worker can give them. */
export class FrameFeed {
  readonly #caller: SceneCaller;
  readonly #turns: Turns;
  readonly #listener: Listener;
  readonly #reader = new FrameReader();
  readonly #playback = new Playback();
  #goal = 0;
  #isFetching = false;
  /** Until the next jump. */
  #isHalted = false;
  /** Simulated seconds that have passed on the page since it last asked for more. */
  #owed = 0;
  /** The share of full speed that the worker keeps up. */
  #pace = 1;

  constructor(caller: SceneCaller, turns: Turns, listener: Listener) {
    this.#caller = caller;
    this.#turns = turns;
    this.#listener = listener;
  }

  get time(): number {
    return this.#playback.time;
  }

  /** Where the last jump was to. */
  get goal(): number {
    return this.#goal;
  }

  frame(): Frame {
    return this.#playback.frame();
  }

  advance(seconds: number, timeScale: number): void {
    if (this.#turns.isHeld) return;
    const passed = Math.min(seconds, MAX_ELAPSED) * timeScale;
    this.#playback.advance(passed * this.#pace);
    this.#owed = Math.min(this.#owed + passed, MAX_ELAPSED * timeScale);
    this.#fetch();
  }

  /** Takes a frame that the worker has sent in answer to a command. */
  add(frame: NonNullable<Arrival["frame"]>): void {
    this.#playback.add(this.#reader.read(frame));
    this.#listener.changed();
  }

  /** Takes the worker to another time, in slices. The caller must hold the turn. */
  async jumpTo(
    time: number,
    { rate, isPlaying = false, isWanted = () => true }: Jump,
  ): Promise<void> {
    this.#goal = time;
    while (isWanted()) {
      const arrival = await this.#go(time, isPlaying);
      if (!arrival.frame) continue;
      this.#playback.jumpTo(this.#reader.read(arrival.frame));
      [this.#owed, this.#isHalted] = [0, false];
      this.#listener.changed();
      this.#listener.arrived(arrival);
      if (stepAt(this.time, rate) >= stepAt(time, rate)) return;
    }
  }

  halt(): void {
    this.#isHalted = true;
  }

  /** Asks for the next frame, unless one is on its way: so nothing ever queues. */
  #fetch(): void {
    const playback = this.#playback;
    const time = Math.min(playback.end + this.#owed, playback.time + 2 * this.#owed);
    if (this.#isFetching || this.#isHalted || this.#turns.isHeld) return;
    this.#owed = 0;
    if (time <= playback.end) return;
    this.#isFetching = true;
    this.#turns
      .send(() => this.#go(time, true))
      .then((arrival) => {
        const sample = this.#reader.read(arrival.frame!);
        this.#pace = this.#owed > 0 ? Math.min(1, (sample.time - playback.time) / this.#owed) : 1;
        playback.add(sample);
        this.#isFetching = false;
        this.#listener.arrived(arrival);
        this.#fetch();
      })
      .catch((error: Error) => {
        [this.#isFetching, this.#isHalted, this.#pace] = [false, true, 1];
        this.#listener.failed(error);
      });
  }

  #go(time: number, isPlaying: boolean): Promise<Arrival> {
    const spare = this.#playback.takeSpare();
    return this.#caller.call("go", { time, isPlaying, spare }, { transfer: spare ? [spare] : [] });
  }
}
