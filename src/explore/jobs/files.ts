import { createHash } from "node:crypto";
import { readBytes } from "../../disk/read-text.ts";
import type { Files } from "./job.ts";

/** The jobs of a sweep share their files, which are hashed once. */
const hashes = new WeakMap<Uint8Array, string>();

export function hashOf(bytes: Uint8Array): string {
  const hash = hashes.get(bytes) ?? createHash("sha256").update(bytes).digest("base64url");
  hashes.set(bytes, hash);
  return hash;
}

/** Reads from the disk, each file once, and keeps in `files` what a job must carry to do the same. */
export function recordReads(): { read: (file: string) => Promise<Uint8Array>; files: Files } {
  const files: Record<string, Uint8Array> = Object.create(null);
  return { files, read: async (file) => (files[file] ??= await readBytes(file)) };
}
