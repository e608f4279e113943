import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import { InputError } from "../../schema/input-error.ts";
import { type Address, parseAddress } from "./address.ts";
import { type Libraries, loadLibraries } from "./libraries.ts";
import { type Timing, TIMING } from "./timing.ts";

const CAUSES: [RegExp, string][] = [
  [/ECONNREFUSED/, "nothing is listening there"],
  [/ENOTFOUND|EAI_AGAIN/, "no host has that name"],
  [/WRONGPASS/, "the user or the password is wrong"],
  [/NOAUTH/, "it needs a password, in the address or in APLOMB_REDIS_PASSWORD"],
  [/Protocol error|Unknown RESP type/, "what answers there is not Redis"],
  [/\bOOM\b/, "it is out of memory"],
];

/**
 * The connections of one process to Redis. The client would wait for ever for a server that is
 * gone, so this watches it, and turns every way of failing into one error.
 */
export class Link {
  readonly libraries: Libraries;
  readonly timing: Timing;
  /** For short commands alone, so that a large transfer is not taken for silence. */
  readonly pulse: Redis;
  readonly #address: Address;
  readonly #connections: Redis[] = [];
  readonly #breaker = new AbortController();
  #state: "connecting" | "open" | "lost" | "closed" = "connecting";
  #watch: NodeJS.Timeout | undefined;
  #beating: Promise<void> | undefined;

  private constructor(address: Address, libraries: Libraries, timing: Timing) {
    this.#address = address;
    this.libraries = libraries;
    this.timing = timing;
    this.pulse = this.connect();
  }

  static async open(queue: string, timing: Timing = TIMING): Promise<Link> {
    const link = new Link(parseAddress(queue), await loadLibraries(), timing);
    try {
      await link.keepUp(() => link.pulse.ping());
    } catch (error) {
      await link.close();
      throw error;
    }
    link.#state = "open";
    return link;
  }

  get shown(): string {
    return this.#address.shown;
  }

  /** Aborts, with the error to show, when the work cannot go on. */
  get broken(): AbortSignal {
    return this.#breaker.signal;
  }

  connect(): Redis {
    const { host, port, db, username, password, isEncrypted } = this.#address;
    const connection = new this.libraries.Redis({
      ...{ host, port, db, username, password },
      tls: isEncrypted ? {} : undefined,
      protocol: 2,
      maxRetriesPerRequest: null,
      retryStrategy: () => this.timing.beat / 4,
      disconnectTimeout: 0,
    });
    this.#connections.push(connection);
    // BullMQ's worker makes a copy to wait on, which must end with the rest.
    connection.duplicate = (() => this.connect()) as Redis["duplicate"];
    return connection.on("error", (error) => {
      // Later, a broken connection is tried again for as long as the watch allows.
      if (this.#state === "connecting" || error.name === "ReplyError") this.fail(error);
    });
  }

  /** Does `work` now and at every beat, in place of any before. Resolves when it is first done. */
  keepUp(work: () => Promise<unknown>): Promise<void> {
    // Counted, not timed: a process that was busy or suspended has not been kept waiting.
    let missed = 0;
    const tick = (): void => {
      if (this.#beating) return this.#checkSilence(++missed);
      missed = 0;
      this.#beating = work()
        .catch(this.fail)
        .then(() => (this.#beating = undefined));
    };
    clearInterval(this.#watch);
    this.#watch = setInterval(tick, this.timing.beat);
    tick();
    return this.unlessBroken(this.#beating);
  }

  /** Commands that wait for a lost server never settle. */
  async unlessBroken(work: Promise<unknown> | undefined): Promise<void> {
    if (!this.broken.aborted) await Promise.race([work, once(this.broken, "abort")]);
    this.broken.throwIfAborted();
  }

  /** The client's errors hold the commands that failed, password and all, so none is passed on. */
  readonly fail = (error: unknown): void => {
    if (error instanceof InputError) return this.#breaker.abort(error);
    const { code = "", message } = error as NodeJS.ErrnoException;
    const { password } = this.#address;
    const known = CAUSES.find(([pattern]) => pattern.test(`${code} ${message}`))?.[1];
    const cause = known ?? (password ? message.replaceAll(password, "***") : message);
    const reason = `cannot use Redis at ${this.shown}: ${(cause || code).replace(/\.?\s*$/, ".")}`;
    this.#breaker.abort(new InputError(["queue"], reason));
  };

  /** @param farewell Clears up, if Redis is still there. */
  async close(farewell?: () => Promise<unknown>): Promise<void> {
    clearInterval(this.#watch);
    if (this.#state === "open") {
      const clearing = Promise.resolve(this.#beating).then(farewell);
      const limit = sleep(this.timing.farewell, undefined, { ref: false });
      await Promise.race([clearing.catch(() => {}), limit]);
    }
    this.#state = "closed";
    for (const connection of this.#connections) {
      connection.disconnect();
      // BullMQ would open one again whose last wait went unanswered, and so keep the process alive.
      connection.connect = () => Promise.reject(new Error("Connection is closed."));
    }
  }

  #checkSilence(missed: number): void {
    const isFirst = this.#state === "connecting";
    const { beat, connecting, silence } = this.timing;
    const limit = isFirst ? connecting : silence;
    if (missed * beat < limit) return;
    const time = `${limit / 1000} s`;
    const reason = isFirst
      ? `cannot use Redis at ${this.shown}: it gave no answer in ${time}.`
      : `lost Redis at ${this.shown}: it has not answered for ${time}. Start again when it is back.`;
    this.#state = "lost";
    this.fail(new InputError(["queue"], reason));
  }
}
