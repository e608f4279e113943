import type { Redis } from "ioredis";
import { hashOf } from "../jobs/files.ts";
import type { Files } from "../jobs/job.ts";
import { fileKey } from "./keys.ts";
import type { Order } from "./messages.ts";

type Download = Promise<Uint8Array | undefined>;

/** Fetches the files of jobs, and keeps those of the latest: the jobs of a sweep share theirs. */
export class FetchedFiles {
  readonly #redis: Redis;
  readonly #jobsKept: number;
  #latest: Map<string, Download>[] = [];

  constructor(redis: Redis, jobsKept: number) {
    this.#redis = redis;
    this.#jobsKept = jobsKept;
  }

  /** Undefined if Redis has lost one. */
  async of({ run, files }: Order): Promise<Files | undefined> {
    const downloads = new Map<string, Download>();
    this.#latest = [downloads, ...this.#latest].slice(0, this.#jobsKept);
    for (const [, hash] of files) {
      const known = this.#latest.find((job) => job.has(hash))?.get(hash);
      downloads.set(hash, known ?? this.#download(run, hash));
    }
    const contents = await Promise.all(files.map(([, hash]) => downloads.get(hash)));
    if (!contents.includes(undefined)) {
      return Object.fromEntries(files.map(([name], index) => [name, contents[index]!]));
    }
    this.forget();
    return undefined;
  }

  forget(): void {
    this.#latest = [];
  }

  async #download(run: string, hash: string): Download {
    const reply = await this.#redis.getBuffer(fileKey(run, hash));
    // A reply may be part of a larger buffer, all of which would be copied to a thread.
    return reply && hashOf(reply) === hash ? new Uint8Array(reply) : undefined;
  }
}
