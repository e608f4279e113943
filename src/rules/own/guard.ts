import { formatPath, InputError } from "../../schema/index.ts";
import { show } from "../../schema/wording.ts";

/** How a message gives a moment. */
function atTime(time: number): string {
  return `at ${Number(time.toFixed(4))} s`;
}

/** What was thrown, in one line. */
export function describeThrown(thrown: unknown): string {
  return thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : show(thrown);
}

/** Runs one of the user's functions. What it throws becomes the `cause` of an `InputError`. */
export function guard<Result>(key: string, time: number, call: () => Result): Result {
  try {
    return call();
  } catch (cause) {
    const thrown = describeThrown(cause);
    const isPrivate = cause instanceof TypeError && /private/i.test(thrown);
    const advice = isPrivate ? ". A class with private fields needs a clone() method." : "";
    throw new InputError([key], `${atTime(time)}, it threw ${thrown}${advice}`, undefined, cause);
  }
}

/** Runs a check on what the function `key` gave. Its fault is told as one of that function. */
export function blame<Result>(key: string, time: number, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { path, reason, message } = error;
    const fault = /^(is|has|must) /.test(reason) ? `${formatPath(path)} ${reason}` : message;
    throw new InputError([key], `${atTime(time)}, ${fault}`);
  }
}
