import * as z from "zod/mini";
import { field, Refusal } from "../schema/field.ts";
import { InputError, parse } from "../schema/index.ts";
import { mustBe } from "../schema/wording.ts";
import { type Apply, byPlayer, callable, hashText, playerNames, stepNumber } from "./forms.ts";
import type { Desync } from "./hashes.ts";
import { type Plain, plain } from "./plain-data.ts";

const FORMAT_VERSION = 1;
/** Steps between the hashes that a recording keeps. */
const HASH_INTERVAL = 60;

/** A game's inputs, as plain data that JSON can hold. */
export interface Recording<Input = unknown, Player extends string = string> {
  /** The version of this format. */
  aplombRecording: number;
  players: Player[];
  /** It covers the steps from `start` up to, but not including, `end`. */
  start: number;
  end: number;
  /** For each player, each step at which the input changed, and what it became. */
  inputs: [step: number, input: Input][][];
  /** The simulation's hash before some of the steps, and at the end. */
  hashes: [step: number, hash: string][];
}

export class Recorder<Input, Player extends string> {
  readonly #players: readonly Player[];
  readonly #changes: [step: number, input: Plain<Input>][][];
  readonly #start: [step: number, hash: string];
  readonly #hashes: [step: number, hash: string][] = [];
  #end: [step: number, hash: string];

  constructor(players: readonly Player[], step: number, hash: string) {
    this.#players = players;
    this.#changes = players.map(() => []);
    this.#start = this.#end = [step, hash];
  }

  /** Takes the next step's inputs, and the hash that they led to. */
  add(inputs: readonly Plain<Input>[], hash: string): void {
    const [step] = this.#end;
    if ((step - this.#start[0]) % HASH_INTERVAL === 0) this.#hashes.push(this.#end);
    inputs.forEach((input, player) => {
      const changes = this.#changes[player];
      if (changes.at(-1)?.[1].text !== input.text) changes.push([step, input]);
    });
    this.#end = [step + 1, hash];
  }

  recording(): Recording<Input, Player> {
    return {
      aplombRecording: FORMAT_VERSION,
      players: [...this.#players],
      start: this.#start[0],
      end: this.#end[0],
      inputs: this.#changes.map((changes) => changes.map(([step, { value }]) => [step, value])),
      hashes: [...this.#hashes, this.#end].map(([step, hash]) => [step, hash]),
    };
  }
}

const version = field<number, number>({}, (value) => {
  if (value === FORMAT_VERSION) return value;
  return new Refusal(
    typeof value === "number" && value > FORMAT_VERSION
      ? `format version ${value} needs a newer Aplomb. This one reads version ${FORMAT_VERSION}.`
      : mustBe(`the format version of a recording, ${FORMAT_VERSION}`, value),
  );
});

const form = z.strictObject({
  aplombRecording: version,
  players: playerNames,
  start: stepNumber,
  end: stepNumber,
  inputs: z.array(z.array(z.tuple([stepNumber, z.unknown()]))),
  hashes: z.array(z.tuple([stepNumber, hashText])),
});

function checkOrder({ players, start, end, inputs }: z.output<typeof form>): void {
  if (end < start) throw new InputError(["end"], `${end} is before the start, ${start}.`);
  if (inputs.length !== players.length)
    throw new InputError(["inputs"], "must have one list for each player.");
  inputs.forEach((changes, player) => {
    if (end > start && changes[0]?.[0] !== start) {
      throw new InputError(
        ["inputs", player],
        `must begin with an input for the first step, ${start}.`,
      );
    }
    const stray = changes.findIndex(
      ([step], i) => step >= end || step <= (changes[i - 1]?.[0] ?? -1),
    );
    if (stray >= 0)
      throw new InputError(
        ["inputs", player, stray],
        `the steps must rise, and stay under ${end}.`,
      );
  });
}

/**
 * Plays a recording into a simulation that is as the recorded one was at its start.
 *
 * @example
 * const replay = new Replay(world, recording, apply);
 * while (!replay.done) replay.step();
 */
export class Replay<Input = unknown, Player extends string = string> {
  readonly #simulation: { step(): void; hash(): string };
  readonly #apply: Apply<Input, Player>;
  readonly #players: readonly Player[];
  readonly #changes: Map<number, Plain<Input>>[];
  readonly #hashes: Map<number, string>;
  readonly #end: number;
  #inputs: Plain<Input>[] = [];
  #stepCount: number;
  #desync: Desync | undefined;

  constructor(
    simulation: { step(): void; hash(): string },
    recording: Recording<Input, Player>,
    apply: Apply<Input, Player>,
  ) {
    const checked = parse(form, recording);
    checkOrder(checked);
    parse(callable, apply, ["apply"]);
    this.#simulation = simulation;
    this.#apply = apply;
    this.#players = checked.players as Player[];
    this.#changes = checked.inputs.map(
      (changes, player) =>
        new Map(
          changes.map(([step, input], i) => [
            step,
            plain(input as Input, ["inputs", player, i, 1]),
          ]),
        ),
    );
    this.#hashes = new Map(checked.hashes);
    this.#stepCount = checked.start;
    this.#end = checked.end;
    this.#compare();
  }

  /** The step that is taken next. */
  get stepCount(): number {
    return this.#stepCount;
  }

  get done(): boolean {
    return this.#stepCount === this.#end;
  }

  /** The first recorded hash that the simulation did not meet. */
  get desync(): Desync | undefined {
    return this.#desync;
  }

  step(): void {
    const step = this.#stepCount;
    if (this.done) throw new Error(`The recording ends at step ${step}.`);
    this.#inputs = this.#changes.map(
      (changes, player) => changes.get(step) ?? this.#inputs[player],
    );
    this.#apply(byPlayer(this.#players, this.#inputs), step);
    this.#simulation.step();
    this.#stepCount++;
    this.#compare();
  }

  #compare(): void {
    const remote = this.#hashes.get(this.#stepCount);
    if (remote === undefined || this.#desync) return;
    const local = this.#simulation.hash();
    if (local !== remote) this.#desync = { step: this.#stepCount, local, remote };
  }
}
