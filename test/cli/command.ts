import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

/** The arguments that make Node run the command as built. */
export const APLOMB = [fileURLToPath(new URL("../../dist/cli.js", import.meta.url))];

/** A folder with these files in it, for the length of one test. */
export function workspace(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "aplomb-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  }

  function start(program, args) {
    const child = spawn(program, args, { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    const ended = Promise.all([once(child, "exit"), text(child.stdout), text(child.stderr)]).then(
      ([[status, signal], stdout, stderr]) => ({ status, signal, stdout, stderr }),
    );
    return { child, ended };
  }

  return {
    path,
    start,
    aplomb: (...args) => start(process.execPath, [...APLOMB, ...args]).ended,
    read: (name) => readFileSync(path(name)),
    list: () => readdirSync(folder).sort(),
  };
}

export const ball = { name: "ball", shape: { type: "sphere", radius: 0.25 }, position: [0, 9, 0] };

export const sceneText = (changes = {}) =>
  JSON.stringify({ duration: 1, bodies: [ball], ...changes }, null, 2);
