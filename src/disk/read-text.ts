import { readFile, stat } from "node:fs/promises";
import { MAX_FILE_MEBIBYTES, type ReadFile } from "../formats/paths.ts";
import { textOf } from "../schema/text/text-of.ts";
import { fileError, onFile } from "./file-error.ts";

export function readBytes(file: string): Promise<Uint8Array> {
  return onFile(file, "read", async () => {
    const found = await stat(file);
    if (found.isDirectory()) throw fileError(file, "cannot read it: it is a folder.");
    if (found.size <= MAX_FILE_MEBIBYTES << 20) return readFile(file);
    throw fileError(file, `cannot read it: it is over the limit of ${MAX_FILE_MEBIBYTES} MiB.`);
  });
}

export async function readText(file: string, read: ReadFile = readBytes): Promise<string> {
  return textOf(new Uint8Array(await read(file)), file);
}
