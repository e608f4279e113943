import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { onTestFinished } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const manifest = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));

/** The names that users import code by: "aplomb", "aplomb/math"... */
export const ENTRIES = Object.keys(manifest.exports)
  .filter((subpath) => !subpath.endsWith(".json"))
  .map((subpath) => `aplomb${subpath.slice(1)}`);

/** A program's standard output. If it fails, the error holds all that it printed. */
export async function run(cwd, program, ...args) {
  // Under `npm test` these would point a nested npm back at this project.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([key]) => !/^npm_(package|lifecycle|config_local)_/.test(key),
    ),
  );
  try {
    return (await promisify(execFile)(program, args, { cwd, env })).stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Deleted when the test ends, or when `atEnd` says. */
export function emptyFolder(atEnd = onTestFinished) {
  const folder = mkdtempSync(join(tmpdir(), "aplomb-"));
  atEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function emptyProject(atEnd = onTestFinished) {
  const folder = emptyFolder(atEnd);
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }');
  return folder;
}

/** A user's project, in which "aplomb" is the package as last built here. */
export function linkedProject() {
  const folder = emptyProject();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(ROOT, join(folder, "node_modules/aplomb"), "junction");
  return folder;
}

/** Compiles a project's TypeScript strictly, the package's own declarations included. */
export function typeCheck(folder, options = {}) {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    target: "es2023",
    module: "nodenext",
    types: [],
    ...options,
  };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
  return run(folder, process.execPath, join(ROOT, "node_modules/typescript/bin/tsc"));
}
