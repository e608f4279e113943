import { readFile, stat } from "node:fs/promises";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MAX_FILE_MEBIBYTES } from "../formats/paths.ts";
import { fileError, onFile } from "./file-error.ts";

export function readBytes(file: string): Promise<Uint8Array> {
  return onFile(file, "read", async () => {
    const found = await stat(file);
    if (found.isDirectory()) throw fileError(file, "cannot read it: it is a folder.");
    if (found.size <= MAX_FILE_MEBIBYTES << 20) return readFile(file);
    throw fileError(file, `cannot read it: it is over the limit of ${MAX_FILE_MEBIBYTES} MiB.`);
  });
}

/** The text of a file in UTF-8, or in the encoding that its byte-order mark names. */
export async function readText(file: string): Promise<string> {
  return textOf(await readBytes(file), file);
}

export function textOf(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw fileError(file, "cannot read it: it is not UTF-8 text. Save it as UTF-8.");
  }
}
