import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MAGIC } from "./binary-layout.ts";
import { parseAscii } from "./parse-ascii.ts";
import { parseBinary } from "./parse-binary.ts";
import type { FbxTree } from "./record.ts";

export function parseFbx(bytes: Uint8Array, file: string): FbxTree {
  const opening = String.fromCharCode(...bytes.subarray(0, MAGIC.indexOf("  ")));
  if (opening && MAGIC.startsWith(opening)) return parseBinary(bytes, file);
  return parseAscii(new TextDecoder(getBOMEncoding(bytes) ?? "utf-8").decode(bytes), file);
}
