import { Command, type Argument, type Option } from "commander";
import { COMMANDS } from "../../src/cli/commands.ts";
import type { Line } from "./printer.ts";
import type { Item, Section } from "./surface.ts";

function lineOf(term: string, { argChoices, defaultValue, description }: Argument | Option): Line {
  const fallback = defaultValue === undefined ? undefined : JSON.stringify(defaultValue);
  return {
    text: argChoices ? `${term}: ${argChoices.join(" | ")}` : term,
    comment: { text: description, examples: [], fallback },
  };
}

function itemsOf(command: Command, before: string): Item[] {
  const name = `${before} ${command.name()}`;
  const comment = { text: command.description(), examples: [] };
  const lines = [
    ...command.registeredArguments.map((argument) => lineOf(argument.name(), argument)),
    ...command.options.map((flag) =>
      lineOf(flag.flags + (flag.mandatory ? " (required)" : ""), flag),
    ),
  ];
  return [
    { name, heads: [{ text: `${name} ${command.usage()}`, comment }], lines, parts: [] },
    ...command.commands.flatMap((inner) => itemsOf(inner, name)),
  ];
}

/** Every command, with its arguments and flags. */
export async function readCommands(): Promise<Section> {
  const items: Item[] = [];
  for (const [name, { about, load }] of Object.entries(COMMANDS)) {
    const command = new Command(name).description(about);
    (await load()).define(command);
    items.push(...itemsOf(command, "aplomb"));
  }
  const comment = { text: "The arguments and flags of `aplomb`.", examples: [] };
  return { name: "commands", comment, items };
}
