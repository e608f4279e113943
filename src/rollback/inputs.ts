import { InputError, quote } from "../schema/index.ts";
import { type Plain, plain } from "./plain-data.ts";

/** The input that a step is taken with: a real one, or a guess. */
export interface Choice<Input> extends Plain<Input> {
  /** The player's latest real input up to that step, and the steps since. */
  readonly last: Plain<Input>;
  readonly age: number;
}

export type Predict<Input, Player> = (last: Input, age: number, player: Player) => Input;

/** One player's inputs, for the steps that may yet be taken or taken again. */
export class PlayerInputs<Input, Player extends string> {
  readonly #player: Player;
  readonly #predict: Predict<Input, Player> | undefined;
  readonly #received = new Map<number, Plain<Input>>();

  constructor(player: Player, predict: Predict<Input, Player> | undefined) {
    this.#player = player;
    this.#predict = predict;
  }

  has(step: number): boolean {
    return this.#received.has(step);
  }

  /** Whether it is news. A link may deliver a message twice. */
  receive(step: number, value: Input): boolean {
    const input = plain(value, ["input"]);
    const earlier = this.#received.get(step);
    if (earlier && earlier.text !== input.text) {
      throw new InputError(
        ["input"],
        `${quote(this.#player)} has already given another input for step ${step}.`,
      );
    }
    this.#received.set(step, input);
    return !earlier;
  }

  /** `before` is the choice for the step before. */
  choose(step: number, before: Choice<Input>): Choice<Input> {
    const real = this.#received.get(step);
    if (real) return { ...real, last: real, age: 0 };
    const [last, age] = [before.last, before.age + 1];
    const guess = this.#predict
      ? plain(this.#predict(last.value, age, this.#player), ["predict"])
      : last;
    return { ...guess, last, age };
  }

  forget(step: number): void {
    this.#received.delete(step);
  }
}
