import { createHash } from "node:crypto";
import { accessSync, constants, createReadStream, existsSync, mkdirSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileError, onFile } from "../../disk/file-error.ts";
import { isFolder } from "../../disk/find-files.ts";
import { isSameFile, replaceFiles } from "../../disk/replace-file.ts";
import { quote } from "../../schema/input-error.ts";
import type { Output, Stamp } from "./job.ts";

export interface NamedOutput {
  readonly file: string;
  readonly bytes: Uint8Array;
}

/** Refuses a folder that could take no output. Nothing is made yet. */
export async function checkFolder(folder: string): Promise<void> {
  let nearest = resolve(folder);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!isFolder(nearest)) throw fileError(folder, "many files go to a folder, and this is a file.");
  await onFile(folder, "write", async () => accessSync(nearest, constants.W_OK));
}

/** A result may come from another machine, which must not choose a folder on this one. */
export function nameOutputs(stem: string, outputs: readonly Output[]): NamedOutput[] {
  return outputs.map(({ ending, bytes }) => {
    if (/^[._-][^/\\:]*[^/\\:.]$/.test(ending)) return { file: stem + ending, bytes };
    throw fileError(stem, `a file's name cannot end in ${quote(ending)}.`);
  });
}

export type Replaces = "nothing" | "others" | "all";

export function vetOutputs(
  outputs: readonly NamedOutput[],
  replaces: Replaces = "others",
  sources: readonly Stamp[],
): void {
  if (replaces === "all") return;
  for (const { file } of outputs.filter(({ file }) => existsSync(file))) {
    if (sources.some(([source]) => isSameFile(source, file))) {
      throw fileError(file, "the output would replace this input. Choose another folder.");
    }
    if (replaces === "nothing") {
      throw fileError(file, 'it is there already. Choose another folder, or give "overwrite".');
    }
  }
}

/** @param tag Marks the files while they are partial. */
export async function writeOutputs(outputs: readonly NamedOutput[], tag: string): Promise<void> {
  if (outputs.length === 0) return;
  const [{ file }] = outputs;
  await onFile(file, "write", async () => mkdirSync(dirname(file), { recursive: true }));
  await replaceFiles(
    outputs.map(({ file, bytes }) => ({ file, chunks: [bytes] })),
    { tag },
  );
}

/** Whether each file still holds what it did. */
export async function areUnchanged(stamps: readonly Stamp[]): Promise<boolean> {
  for (const [file, before] of stamps) {
    const hash = createHash("sha256");
    try {
      for await (const chunk of createReadStream(file)) hash.update(chunk);
    } catch {
      return false;
    }
    if (hash.digest("base64url") !== before) return false;
  }
  return true;
}
