import { createHash } from "node:crypto";
import { appendFileSync, closeSync, createReadStream, existsSync } from "node:fs";
import { fstatSync, mkdirSync, openSync, readSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { deserialize, serialize } from "node:v8";
import packageJson from "../../../package.json" with { type: "json" };
import { onFile } from "../../disk/file-error.ts";
import { hashOf } from "./files.ts";
import { type Job, JOB_VERSION, type Stamp } from "./job.ts";
import { stampsOf } from "./run-job.ts";

/** A finished job. It stands only while the files that it read and wrote are as they were. */
export interface Entry {
  readonly value: unknown;
  readonly sources: readonly Stamp[];
  readonly written: readonly Stamp[];
}

/** The name of the journal of a run that writes `output`. */
export const journalBeside = (output: string): string =>
  join(dirname(output), `.${basename(output)}.aplomb-journal`);

/** For a run that writes nothing, and so leaves the user's folders alone. `facts` tell it from others. */
export function journalInCache(facts: unknown): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return join(cache, "aplomb", `${hashOf(Buffer.from(JSON.stringify(facts)))}.journal`);
}

/** The hash of all that decides a job's result, but for the files that it reads from the disk. */
export function keyOf({ kind, input, files = {} }: Job, output?: string): string {
  const facts = [packageJson.version, JOB_VERSION, kind, input, stampsOf(files), output];
  // JSON alone would spell these like null or 0.
  const exact = (_: string, value: unknown): unknown =>
    typeof value === "number" && (!Number.isFinite(value) || Object.is(value, -0))
      ? { number: `${value}` }
      : value;
  return createHash("sha256").update(JSON.stringify(facts, exact)).digest("base64url");
}

/** A line is a key and an entry in base 64. One that a kill cut short lacks the full stop. */
const LINE = /^([\w-]+) ([\w-]+)\.$/;

/** The jobs that a run has finished, in a file that only grows. Entries stay on the disk. */
export class Journal {
  readonly #file: string;
  readonly #earlier = new Map<string, { start: number; length: number }>();
  #descriptor: number | undefined;

  private constructor(file: string) {
    this.#file = file;
  }

  static async open(file: string): Promise<Journal> {
    const journal = new Journal(file);
    if (!existsSync(file)) return journal;
    await onFile(file, "read", async () => {
      let at = 0;
      for await (const line of createInterface(createReadStream(file, "latin1"))) {
        const [, key, { length } = ""] = LINE.exec(line) ?? [];
        if (key) journal.#earlier.set(key, { start: at + key.length + 1, length });
        at += line.length + 1;
      }
    });
    return journal;
  }

  /** What an interrupted run recorded under `key`. */
  find(key: string): Entry | undefined {
    const place = this.#earlier.get(key);
    if (!place) return undefined;
    try {
      const text = Buffer.alloc(place.length);
      readSync(this.#opened(), text, 0, place.length, place.start);
      return deserialize(Buffer.from(text.toString(), "base64url"));
    } catch {
      // It is damaged, or from a later Node. The job is run again.
      return undefined;
    }
  }

  record(key: string, entry: Entry): void {
    const line = `${key} ${serialize(entry).toString("base64url")}.\n`;
    try {
      appendFileSync(this.#opened(), line);
    } catch {
      // A full or read-only disk costs the run only its resumption. Outputs tell of it themselves.
    }
  }

  close({ finished }: { finished: boolean }): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    if (finished && existsSync(this.#file)) rmSync(this.#file, { force: true });
  }

  #opened(): number {
    if (this.#descriptor !== undefined) return this.#descriptor;
    mkdirSync(dirname(this.#file), { recursive: true });
    const descriptor = (this.#descriptor = openSync(this.#file, "a+"));
    // Its last line may be cut short.
    if (fstatSync(descriptor).size > 0) appendFileSync(descriptor, "\n");
    return descriptor;
  }
}
