#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import packageJson from "../../package.json" with { type: "json" };
import { printable } from "../formats/printable.ts";
import { InputError } from "../schema/input-error.ts";
import { BAD_INPUT } from "./exit-codes.ts";

interface LazyCommand {
  readonly about: string;
  /** Its module, which gives the command its arguments, flags and action. */
  readonly load: () => Promise<{ define: (command: Command) => void }>;
}

const COMMANDS: Record<string, LazyCommand> = {
  bake: {
    about: "simulate a scene and write its motion to an animation file",
    load: () => import("./bake-command.ts"),
  },
  plot: {
    about: "simulate a scene and chart its motion",
    load: () => import("./plot-command.ts"),
  },
  curve: {
    about: "give a rule's curve, with no scene file",
    load: () => import("./curve-command.ts"),
  },
  terrain: {
    about: "write noise terrain as a mesh file",
    load: () => import("./terrain-command.ts"),
  },
  texture: {
    about: "draw noise as a PNG, still or animated",
    load: () => import("./texture-command.ts"),
  },
  check: {
    about: "say where a character's motion breaks physics",
    load: () => import("./check-command.ts"),
  },
  fix: {
    about: "mend a character clip's flights, and on request its spin, falls and feet",
    load: () => import("./fix-command.ts"),
  },
  ragdoll: {
    about: "let a character fall from one frame of its clip",
    load: () => import("./ragdoll-command.ts"),
  },
  studio: {
    about: "open the studio in a browser, on a scene or a clip if one is named",
    load: () => import("./studio-command.ts"),
  },
};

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
