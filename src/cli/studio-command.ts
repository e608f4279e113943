import { fileURLToPath } from "node:url";
import { type Command, InvalidArgumentError } from "commander";
import { printable } from "../formats/printable.ts";
import { serveStudio } from "./studio/server.ts";

interface StudioFlags {
  port?: number;
  open: boolean;
}

/** Found from the package's root, which is the same for the source and for the bundle. */
const STUDIO = new URL("dist/studio", import.meta.resolve("aplomb/package.json"));

export function define(command: Command): void {
  command
    .argument("[file]", "a scene (JSON, or a .js or .mjs module) or a character's clip")
    .option("--port <number>", "the port to listen on (default: a free one)", toPort)
    .option("--no-open", "print the address, and open no browser")
    .action(runStudio);
}

function toPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError("It must be a whole number from 0 to 65535.");
}

async function runStudio(file: string | undefined, { port, open }: StudioFlags): Promise<void> {
  const { url, close } = await serveStudio({ studio: fileURLToPath(STUDIO), file, port });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
  console.log(`The studio is at ${url}`);
  if (file !== undefined) console.log(`It reloads ${printable(file)} when that changes.`);
  console.log("Press Ctrl-C to stop.");
  if (!open) return;
  try {
    await (await import("open")).default(url);
  } catch {
    console.error("Warning: no browser could be opened. Open the address yourself.");
  }
}
