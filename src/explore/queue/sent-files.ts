import type { Redis } from "ioredis";
import { hashOf } from "../jobs/files.ts";
import type { Job } from "../jobs/job.ts";
import { fileKey } from "./keys.ts";

/** The files that a run has in Redis: each once, and only while a job needs it. */
export class SentFiles {
  readonly #redis: Redis;
  readonly #run: string;
  readonly #lease: number;
  readonly #uploads = new Map<string, Promise<unknown> | undefined>();

  /** @param lease The milliseconds after which a file expires, unless it is renewed. */
  constructor(redis: Redis, run: string, lease: number) {
    this.#redis = redis;
    this.#run = run;
    this.#lease = lease;
  }

  get keys(): string[] {
    return [...this.#uploads.keys()];
  }

  send({ files = {} }: Job): Promise<unknown> {
    const uploads = Object.values(files).map((bytes) => {
      const key = this.#keyOf(bytes);
      const view = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
      const upload = this.#uploads.get(key) ?? this.#redis.set(key, view, "PX", this.#lease);
      this.#uploads.set(key, upload);
      return upload;
    });
    return Promise.all(uploads);
  }

  /** Redis may have lost any of them, so each is sent again with the next job that needs it. */
  doubt(): void {
    for (const key of this.keys) this.#uploads.set(key, undefined);
  }

  async keepOnlyFor(jobs: readonly Job[]): Promise<void> {
    const files = jobs.flatMap(({ files = {} }) => Object.values(files));
    const needed = new Set(files.map((bytes) => this.#keyOf(bytes)));
    const spare = this.keys.filter((key) => !needed.has(key));
    for (const key of spare) this.#uploads.delete(key);
    if (spare.length > 0) await this.#redis.del(spare);
  }

  #keyOf(bytes: Uint8Array): string {
    return fileKey(this.#run, hashOf(bytes));
  }
}
