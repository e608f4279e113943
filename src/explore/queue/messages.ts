// What passes through Redis. Node's serializer keeps bytes, NaN and -0, and can carry no code.
import { deserialize, serialize } from "node:v8";
import * as z from "zod/mini";
import type { Job, JobFailure, JobResult } from "../jobs/job.ts";
import { runOptionKeys } from "../jobs/options.ts";
import { stampsOf } from "../jobs/run-job.ts";

/** Redis takes no larger value, as it is usually set up. */
const MAX_MEBIBYTES = 500;

export const isTooLarge = ({ length }: Uint8Array): boolean => length > MAX_MEBIBYTES * 2 ** 20;

export const tooLarge = (what: string): JobFailure => ({
  failure: {
    path: [],
    reason: `${what} is over the limit of ${MAX_MEBIBYTES} MiB for a queue. Use local workers.`,
  },
});

const order = z.object({
  run: z.uuid(),
  ticket: z.int(),
  kind: z.string(),
  input: z.unknown(),
  /** Each file's name and hash. The bytes go apart, once for all jobs that share them. */
  files: z.array(z.tuple([z.string(), z.string()])),
  timeout: runOptionKeys.timeout,
});

/** A job, and where its result goes. */
export type Order = z.infer<typeof order>;

const report = z.object({
  ticket: z.int(),
  result: z.union([
    z.object({
      failure: z.object({
        path: z.array(z.union([z.string(), z.number()])),
        reason: z.string(),
        place: z.optional(z.string()),
      }),
    }),
    z.object({
      value: z.unknown(),
      outputs: z.array(z.object({ ending: z.string(), bytes: z.instanceof(Uint8Array) })),
      sources: z.tuple([]),
    }),
  ]),
});

export interface Report {
  readonly ticket: number;
  readonly result: JobResult;
}

/** As text, since BullMQ keeps a job's data as JSON. */
export function writeOrder(
  { kind, input, files = {} }: Job,
  terms: Pick<Order, "run" | "ticket" | "timeout">,
): string {
  return serialize({ ...terms, kind, input, files: stampsOf(files) }).toString("base64");
}

export function writeReport({ ticket, result }: Report): Buffer {
  const bytes = serialize({ ticket, result });
  return isTooLarge(bytes) ? serialize({ ticket, result: tooLarge("its output") }) : bytes;
}

export const readOrder = (text: unknown): Order | undefined =>
  read(order, Buffer.from(String(text), "base64"));

export const readReport = (bytes: Buffer): Report | undefined =>
  read(report, bytes) as Report | undefined;

function read<Message>(format: z.ZodMiniType<Message>, bytes: Buffer): Message | undefined {
  try {
    return format.parse(deserialize(bytes));
  } catch {
    return undefined;
  }
}
