import { fileError } from "../../disk/file-error.ts";
import { InputError, quote } from "../../schema/input-error.ts";
import { hashOf, recordReads } from "./files.ts";
import { failureOf, type Files, type Job, type JobContext } from "./job.ts";
import type { JobResult, Output, Stamp } from "./job.ts";
import { type JobKind, KINDS, type ValueOf } from "./kinds.ts";

/** A job's output is held in memory until it is complete. */
const MAX_OUTPUT_MEBIBYTES = 1024;

interface KindModule {
  run(input: unknown, context: JobContext): Promise<unknown>;
  open?(input: unknown, context: Omit<JobContext, "write">): Promise<unknown>;
}

const loaded: Partial<Record<JobKind, Promise<KindModule>>> = {};

function loadKind(kind: JobKind): Promise<KindModule> {
  if (Object.hasOwn(KINDS, kind)) return (loaded[kind] ??= KINDS[kind]());
  throw new InputError(["kind"], `there is no kind of job named ${quote(String(kind))}.`);
}

/**
 * Runs a job on this thread, and never rejects.
 *
 * @param trusted Whether the job is this user's own, and so may read the disk and run modules.
 * @param onStart Called once the code for its kind has been loaded.
 */
export async function runJob<Kind extends JobKind>(
  job: Job<Kind>,
  { trusted = false, onStart = (): void => {} } = {},
): Promise<JobResult<Kind>> {
  const disk = recordReads();
  const read = trusted && !job.files ? disk.read : readerOf(job.files ?? {});
  const outputs: Output[] = [];
  let size = 0;
  const write: JobContext["write"] = async (ending, chunks) => {
    const parts: Uint8Array[] = [];
    const start = size;
    for await (const chunk of chunks) {
      if ((size += chunk.length) > MAX_OUTPUT_MEBIBYTES << 20) {
        const reason = `its output is over the limit of ${MAX_OUTPUT_MEBIBYTES} MiB for one of many runs. Run it alone.`;
        throw new InputError([], reason);
      }
      // An encoder may use its buffer again.
      parts.push(new Uint8Array(chunk));
    }
    outputs.push({ ending, bytes: joined(parts, size - start) });
  };
  try {
    const { run } = await loadKind(job.kind);
    onStart();
    const value = (await run(job.input, { read, write, mayImport: trusted })) as ValueOf<Kind>;
    return { value, outputs, sources: stampsOf(disk.files) };
  } catch (error) {
    return failureOf(error);
  }
}

/** What a job reads, so that it can run elsewhere. Undefined if any of it cannot be read. */
export async function gatherFiles(job: Job): Promise<Files | undefined> {
  const { read, files } = recordReads();
  let isWhole = true;
  const noting: JobContext["read"] = (file) =>
    read(file).catch((error) => {
      isWhole = false;
      throw error;
    });
  const { open } = await loadKind(job.kind);
  // A fault in a file is left for the run to tell.
  await open?.(job.input, { read: noting, mayImport: false }).catch(() => {});
  return isWhole ? files : undefined;
}

export const stampsOf = (files: Files): Stamp[] =>
  Object.entries(files).map(([file, bytes]) => [file, hashOf(bytes)]);

function readerOf(files: Files): JobContext["read"] {
  return async (file) => {
    if (Object.hasOwn(files, file)) return files[file];
    throw fileError(file, "cannot read it: the job does not carry it.");
  };
}

/** Node's `Buffer.concat` may give part of a larger buffer, all of which a message would copy. */
function joined(parts: readonly Uint8Array[], length: number): Uint8Array {
  if (parts.length === 1) return parts[0];
  const bytes = new Uint8Array(length);
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}
