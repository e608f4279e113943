import * as z from "zod/mini";
import { didYouMean, InputError, numberIn, parse, quote } from "../schema/index.ts";
import { type Apply, byPlayer, callable, hashText, playerNames, stepNumber } from "./forms.ts";
import { type Desync, HashLog } from "./hashes.ts";
import { type Choice, PlayerInputs } from "./inputs.ts";
import { plain } from "./plain-data.ts";
import { Recorder, type Recording } from "./recording.ts";

/** How many steps ahead of the present an input or a hash may be. */
const MAX_LEAD = 10_000;

/** What can be rolled back: a `World`, or a game that holds one. */
export interface Rewindable<Mark = unknown> {
  /** Where the numbering of steps starts. Default 0. */
  readonly stepCount?: number;
  step(): void;
  /** `reuse` is a checkpoint that is no longer needed. */
  checkpoint(reuse?: Mark): Mark;
  rewind(mark: Mark): void;
  hash(): string;
}

/** What `new Rollback()` takes. */
export interface RollbackOptions<Input, Player extends string> {
  /** The same names on every peer. */
  players: readonly Player[];
  /** Stands for a player's input until the first one arrives. */
  idle: Input;
  /** Gives the inputs to the simulation, before each step and each repeat of one. */
  apply: Apply<Input, Player>;
  /** How many steps late an input may be. Default 30. */
  window?: number;
  /** Guesses a missing input from the one `age` steps before it. Default: that one again. */
  predict?: (last: Input, age: number, player: Player) => Input;
  /** Called once, when a peer's hash first differs. */
  onDesync?: (desync: Desync) => void;
  /** Whether to keep the inputs for `recording()`. Default false. */
  record?: boolean;
}

const optionsForm = z.strictObject({
  players: playerNames,
  idle: z.unknown(),
  apply: callable,
  window: z._default(numberIn({ min: 1, max: 1000, whole: true }), 30),
  predict: z.optional(callable),
  onDesync: z.optional(callable),
  record: z.optional(z.boolean()),
});

const simulationForm = z.object({
  stepCount: z._default(stepNumber, 0),
  ...{ step: callable, checkpoint: callable, rewind: callable, hash: callable },
});

/** A step that was taken: the moment before it, its inputs, and the hash after it. */
interface Taken<Input, Mark> {
  mark: Mark;
  inputs: Choice<Input>[];
  hash: string;
}

/**
 * Steps a simulation without waiting for every player's input. It guesses those that are missing,
 * and when one arrives that it guessed wrong, goes back and takes the steps again.
 *
 * @example
 * const game = new Rollback(world, { players: ["ann", "bo"], idle: 0, apply: push });
 * game.input("ann", game.stepCount, 1);
 * game.step();
 * game.input("bo", 0, -1); // late
 */
export class Rollback<Input, Player extends string = string, Mark = unknown> {
  readonly #simulation: Rewindable<Mark>;
  readonly #options: RollbackOptions<Input, Player> & { window: number };
  readonly #players: PlayerInputs<Input, Player>[];
  readonly #hashes: HashLog;
  readonly #recorder: Recorder<Input, Player> | undefined;
  readonly #taken = new Map<number, Taken<Input, Mark>>();
  #spareMark: Mark | undefined;
  #stepCount: number;
  #oldestStep: number;
  #inputsBeforeOldest: Choice<Input>[];
  /** The first step with an input that has arrived since it was taken. */
  #newsFrom = Infinity;
  /** The step under way. If something throws, the next call starts again from there. */
  #brokenAt = Infinity;
  #isBusy = false;
  #isResimulating = false;
  #hasToldDesync = false;

  constructor(simulation: Rewindable<Mark>, options: RollbackOptions<Input, Player>) {
    const { stepCount } = parse(simulationForm, simulation, ["simulation"]);
    this.#simulation = simulation;
    const { window } = parse(optionsForm, options);
    this.#options = { ...options, players: [...options.players], window };
    const { players, predict, record } = this.#options;
    const idle = plain(options.idle, ["idle"]);
    const hash = simulation.hash();
    this.#players = players.map((player) => new PlayerInputs(player, predict));
    this.#inputsBeforeOldest = players.map(() => ({ ...idle, last: idle, age: 0 }));
    this.#stepCount = this.#oldestStep = stepCount;
    this.#hashes = new HashLog(stepCount, hash);
    this.#recorder = record ? new Recorder(players, stepCount, hash) : undefined;
  }

  /** The step that is taken next. */
  get stepCount(): number {
    return this.#stepCount;
  }

  /** The earliest step that still takes an input. */
  get oldestStep(): number {
    return this.#oldestStep;
  }

  /** Whether the next step would put a missing input out of the window, for good. */
  get mustWait(): boolean {
    const isFull = this.#stepCount - this.#oldestStep === this.#options.window;
    return isFull && !this.#hasAllInputs(this.#oldestStep);
  }

  /** True while steps are being taken again: the time to keep sounds and effects quiet. */
  get resimulating(): boolean {
    return this.#isResimulating;
  }

  /** The latest step count that no input can change any more, and its hash. Send it to the peers. */
  get confirmed(): { readonly step: number; readonly hash: string } {
    return this.#hashes.latest;
  }

  /** The earliest difference from a peer that has been found. */
  get desync(): Desync | undefined {
    return this.#hashes.desync;
  }

  /** Takes a player's input for a past, the present or a coming step. It is copied. */
  input(player: Player, step: number, input: Input): void {
    const { players, window } = this.#options;
    if (!players.includes(player)) {
      const hint = didYouMean(String(player), players);
      throw new InputError(["player"], `no player is named ${quote(String(player))}.${hint}`);
    }
    this.#checkStep(step);
    if (step < this.#oldestStep) {
      throw new InputError(
        ["step"],
        `the input of ${quote(player)} for step ${step} is too old: the oldest step that can be taken again is ${this.#oldestStep}. Widen "window" from ${window}, or hold back while mustWait is true.`,
      );
    }
    const isNews = this.#players[players.indexOf(player)].receive(step, input);
    if (isNews) this.#newsFrom = Math.min(this.#newsFrom, step);
  }

  /** Compares a peer's `confirmed` with this one's hash of that step, now or once it is confirmed. */
  compare({ step, hash }: { step: number; hash: string }): void {
    this.#checkStep(step);
    this.#hashes.compare(step, parse(hashText, hash, ["hash"]));
    this.#tellDesync();
  }

  /** Takes again the steps that late inputs have changed, and gives their number. */
  catchUp(): number {
    return this.#run(() => this.#resimulate());
  }

  /** Catches up, then takes one new step. Gives the number of steps that it took again. */
  step(): number {
    return this.#run(() => {
      const repeated = this.#resimulate();
      this.#take(this.#stepCount, true);
      this.#brokenAt = Infinity;
      this.#stepCount++;
      return repeated;
    });
  }

  /** The inputs of all confirmed steps. */
  recording(): Recording<Input, Player> {
    if (this.#recorder) return this.#recorder.recording();
    throw new Error("Nothing was recorded: make the Rollback with record: true.");
  }

  #run(work: () => number): number {
    if (this.#isBusy) throw new Error("A Rollback cannot be stepped from within its own step.");
    this.#isBusy = true;
    let repeated: number;
    try {
      repeated = work();
    } finally {
      this.#isBusy = this.#isResimulating = false;
    }
    this.#confirm();
    this.#tellDesync();
    return repeated;
  }

  #resimulate(): number {
    let first = Math.min(this.#newsFrom, this.#brokenAt);
    // Inputs that were guessed right change nothing but the later guesses.
    for (; first < Math.min(this.#stepCount, this.#brokenAt); first++) {
      const taken = this.#taken.get(first)!;
      const inputs = this.#choose(first);
      if (inputs.some(({ text }, player) => text !== taken.inputs[player].text)) break;
      taken.inputs = inputs;
    }
    this.#newsFrom = Infinity;
    if (!this.#taken.has(first)) return 0;
    this.#brokenAt = first;
    this.#simulation.rewind(this.#taken.get(first)!.mark);
    this.#isResimulating = true;
    for (let step = first; step < this.#stepCount; step++) this.#take(step, step > first);
    this.#isResimulating = false;
    this.#brokenAt = Infinity;
    return this.#stepCount - first;
  }

  #take(step: number, needsMark: boolean): void {
    const simulation = this.#simulation;
    const old = this.#taken.get(step);
    const mark = needsMark ? simulation.checkpoint(old?.mark ?? this.#spareMark) : old!.mark;
    if (!old) this.#spareMark = undefined;
    const taken: Taken<Input, Mark> = { mark, inputs: [], hash: "" };
    this.#taken.set(step, taken);
    this.#brokenAt = step;
    taken.inputs = this.#choose(step);
    this.#options.apply(byPlayer(this.#options.players, taken.inputs), step);
    simulation.step();
    taken.hash = simulation.hash();
  }

  #choose(step: number): Choice<Input>[] {
    const before = this.#taken.get(step - 1)?.inputs ?? this.#inputsBeforeOldest;
    return this.#players.map((player, i) => player.choose(step, before[i]));
  }

  /** A step is confirmed when all its inputs are in, or when it leaves the window with its guesses. */
  #confirm(): void {
    const horizon = this.#stepCount - this.#options.window;
    for (let step = this.confirmed.step; step < this.#stepCount; step++) {
      const { inputs, hash } = this.#taken.get(step)!;
      if (step >= horizon && (step >= this.#newsFrom || !this.#hasAllInputs(step))) break;
      this.#hashes.confirm(hash);
      this.#recorder?.add(inputs, hash);
    }
    if (this.#oldestStep >= horizon) return;
    const step = this.#oldestStep++;
    ({ mark: this.#spareMark, inputs: this.#inputsBeforeOldest } = this.#taken.get(step)!);
    this.#taken.delete(step);
    for (const player of this.#players) player.forget(step);
    this.#newsFrom = Math.max(this.#newsFrom, this.#oldestStep);
  }

  #hasAllInputs(step: number): boolean {
    return this.#players.every((player) => player.has(step));
  }

  #checkStep(step: number): void {
    if (parse(stepNumber, step, ["step"]) <= this.#stepCount + MAX_LEAD) return;
    throw new InputError(
      ["step"],
      `${step} is more than ${MAX_LEAD} steps ahead of this peer, at ${this.#stepCount}.`,
    );
  }

  #tellDesync(): void {
    if (!this.desync || this.#hasToldDesync) return;
    this.#hasToldDesync = true;
    this.#options.onDesync?.(this.desync);
  }
}
