import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { InputError } from "../input-error.ts";
import { isMisread } from "./misread.ts";

/**
 * The text of a file in UTF-8, or in the encoding that its byte-order mark names. Unless `fatal`, a
 * stray byte becomes U+FFFD.
 */
export function textOf(bytes: Uint8Array, file: string, { fatal = true } = {}): string {
  let text: string | undefined;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal }).decode(bytes);
  } catch {
    // Refused below.
  }
  if (text !== undefined && !isMisread(text)) return text;
  throw new InputError([], "cannot read it: it is not UTF-8 text. Save it as UTF-8.", file);
}
