import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../input-error.ts";

/** The text of a file in UTF-8, or in the encoding that its byte-order mark names. */
export function textOf(bytes: Uint8Array, file: string): string {
  try {
    return new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError([], "cannot read it: it is not UTF-8 text. Save it as UTF-8.", file);
  }
}
