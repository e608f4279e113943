import * as z from "zod/mini";
import { convert, field, Refusal } from "../schema/field.ts";
import { name, numberIn } from "../schema/index.ts";
import { mustBe } from "../schema/wording.ts";

const MAX_PLAYERS = 1024;

export const stepNumber = numberIn({ min: 0, max: 2 ** 52, whole: true });
export const hashText = z.string();

export const playerNames = convert(
  z.array(name).check(z.minLength(1), z.maxLength(MAX_PLAYERS)),
  (names) =>
    new Set(names).size === names.length ? names : new Refusal("the names must be unique."),
);

export const callable = field<unknown, unknown>({}, (value) =>
  typeof value === "function" ? value : new Refusal(mustBe("a function", value)),
);

/** Gives the players' inputs to the simulation, just before it takes the step. */
export type Apply<Input, Player extends string> = (
  inputs: Readonly<Record<Player, Input>>,
  step: number,
) => void;

export function byPlayer<Input, Player extends string>(
  players: readonly Player[],
  inputs: readonly { value: Input }[],
): Record<Player, Input> {
  return Object.fromEntries(players.map((player, i) => [player, inputs[i].value])) as Record<
    Player,
    Input
  >;
}
