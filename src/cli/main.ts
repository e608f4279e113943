#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { printable } from "../formats/printable.ts";
import { InputError } from "../schema/input-error.ts";
import { COMMANDS } from "./commands.ts";
import { BAD_INPUT } from "./exit-codes.ts";
import { allowClosedPipe } from "./print.ts";

const program = new Command("aplomb")
  .description(packageJson.description)
  .version(packageJson.version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();

// Only the command that is asked for is loaded, so that none pays for another's start-up.
const asked = process.argv.slice(2).find((word) => word !== "help" && !word.startsWith("-"));
for (const [name, { about, load }] of Object.entries(COMMANDS)) {
  const command = program.command(name).description(about);
  if (name === asked) (await load()).define(command);
}

for (const stream of [process.stdout, process.stderr]) stream.on("error", allowClosedPipe);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof InputError) {
    console.error(error.message.split("\n").map(printable).join("\n"));
    process.exitCode = BAD_INPUT;
  } else throw error;
}
