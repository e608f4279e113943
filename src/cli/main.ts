#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { InputError } from "../schema/index.ts";
import { addBakeCommand } from "./bake-command.ts";
import { addCurveCommand } from "./curve-command.ts";
import { addPlotCommand } from "./plot-command.ts";

const BAD_INPUT = 2;

const program = new Command("aplomb")
  .description(packageJson.description)
  .version(packageJson.version)
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride();
addBakeCommand(program);
addPlotCommand(program);
addCurveCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help that was asked for.
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof InputError) {
    console.error(error.message);
    process.exitCode = BAD_INPUT;
  } else throw error;
}
