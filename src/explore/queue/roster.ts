import { InputError } from "../../schema/input-error.ts";
import { BUILD, ROSTER } from "./keys.ts";
import type { Link } from "./link.ts";

/** Each entry expires by Redis's clock, since those of the machines may differ. */
const CALL_ROLL = `
local time = redis.call("TIME")
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call("ZREMRANGEBYSCORE", KEYS[1], 0, now)
if #ARGV == 0 then return redis.call("ZRANGE", KEYS[1], 0, -1) end
redis.call("ZADD", KEYS[1], now + ARGV[2], ARGV[1])
redis.call("PEXPIRE", KEYS[1], ARGV[2])`;

/** Every release reads this, to say that a worker is of another build. */
export const rosterEntry = (threads: number): string =>
  `${BUILD} ${threads} ${crypto.randomUUID()}`;

export const enrol = ({ pulse, timing }: Link, entry: string): Promise<unknown> =>
  pulse.eval(CALL_ROLL, 1, ROSTER, entry, timing.lock);

/** Follows, for a run, which workers there are, and says when there is none. */
export class Staff {
  /** Of all the workers that can take this build's jobs. */
  threads = 0;
  readonly #link: Link;
  readonly #onWarning: (message: string) => void;
  readonly #otherBuilds = new Set<string>();
  #waited = 0;

  constructor(link: Link, onWarning: (message: string) => void) {
    this.#link = link;
    this.#onWarning = onWarning;
  }

  /** Once a beat. Throws when jobs have waited too long for a worker. */
  async count({ isNeeded }: { isNeeded: boolean }): Promise<void> {
    const { pulse, shown, timing } = this.#link;
    const entries = (await pulse.eval(CALL_ROLL, 1, ROSTER)) as string[];
    this.threads = 0;
    for (const [build, threads] of entries.map((entry) => entry.split(" "))) {
      if (build === BUILD) this.threads += Number(threads);
      else this.#tellOfBuild(build);
    }
    this.#waited = isNeeded && this.threads === 0 ? this.#waited + timing.beat : 0;
    const advice = "Start one with `aplomb worker --queue` and the same address.";
    const limit = `${timing.abandoned / 1000} s`;
    if (this.#waited === timing.unstaffed) {
      this.#onWarning(`No worker is serving ${shown}. ${advice} Waiting up to ${limit}.`);
    } else if (this.#waited >= timing.abandoned) {
      throw new InputError(["queue"], `no worker has served ${shown} for ${limit}. ${advice}`);
    }
  }

  #tellOfBuild(build: string): void {
    if (this.#otherBuilds.has(build)) return;
    this.#otherBuilds.add(build);
    const name = build.replace(/[^\w.+-]/g, "?");
    this.#onWarning(
      `Workers of Aplomb ${name} get no job from this run, which is of ${BUILD}: their results could differ. Install the same build of Aplomb, and the same Node, on both.`,
    );
  }
}
