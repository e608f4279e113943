import type { Command } from "commander";

interface LazyCommand {
  readonly about: string;
  /** Its module, which gives the command its arguments, flags and action. */
  readonly load: () => Promise<{ define: (command: Command) => void }>;
}

export const COMMANDS: Record<string, LazyCommand> = {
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
  sweep: {
    about: "run a scene with many sets of values, and give a table of outcomes",
    load: () => import("./sweep-command.ts"),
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
  evolve: {
    about: "search for the values of a scene that best meet its goals",
    load: () => import("./evolve-command.ts"),
  },
  worker: {
    about: "run the jobs that sweeps, evolutions and batches send to a queue",
    load: () => import("./worker-command.ts"),
  },
};
