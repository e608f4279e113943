import { InputError, type Path } from "../../schema/input-error.ts";
import type { InputOf, JobKind, ValueOf } from "./kinds.ts";

/** Changes when a job or a result of an earlier release would be misread. */
export const JOB_VERSION = 1;

/** Bytes, by the name under which a job asks for them. */
export type Files = Readonly<Record<string, Uint8Array>>;

/** One piece of work, as plain data. */
export interface Job<Kind extends JobKind = JobKind> {
  readonly kind: Kind;
  readonly input: InputOf<Kind>;
  /** All that it reads. Without them, a local worker reads the disk. */
  readonly files?: Files;
  /** The user's module that it runs, if any. Such a job is for local workers only. */
  readonly module?: string;
  /** Whether it needs a thread that no other job has used or will use. */
  readonly alone?: boolean;
}

/** All that a kind of job may touch. */
export interface JobContext {
  read(file: string): Promise<Uint8Array>;
  /** Gives one output. Whoever sent the job puts `ending`, such as ".glb", after a name of theirs. */
  write(ending: string, chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<void>;
  /** Whether users' modules may be run. */
  readonly mayImport: boolean;
}

export interface Output {
  readonly ending: string;
  readonly bytes: Uint8Array;
}

/** A file, and the hash of what it held. */
export type Stamp = readonly [file: string, hash: string];

export interface JobSuccess<Kind extends JobKind = JobKind> {
  readonly value: ValueOf<Kind>;
  readonly outputs: readonly Output[];
  /** What it read from the disk. */
  readonly sources: readonly Stamp[];
}

/** An `InputError` as plain data. */
export interface JobFailure {
  readonly failure: { readonly path: Path; readonly reason: string; readonly place?: string };
}

export type JobResult<Kind extends JobKind = JobKind> = JobSuccess<Kind> | JobFailure;

export function failureOf(error: unknown): JobFailure {
  const { path, reason, place } =
    error instanceof InputError ? error : new InputError([], `it stopped with ${String(error)}`);
  return { failure: { path, reason, place } };
}
