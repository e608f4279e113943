import type { Progress } from "../explore/jobs/progress.ts";
import { progressBar } from "./progress.ts";

/** A log gets a line this often, where a terminal gets a bar. */
const SECONDS_BETWEEN_LINES = 5;

function inWords(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 90 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** Such as "file 40 of 200, 1 failed, 12 s left". */
export function describeProgress(noun: string, progress: Progress): string {
  const { done, total, resumed, failed, secondsLeft } = progress;
  const parts = [
    `${noun} ${done} of ${total}`,
    resumed > 0 && `${resumed} resumed`,
    failed > 0 && `${failed} failed`,
    secondsLeft !== undefined && `${inWords(secondsLeft)} left`,
  ];
  return parts.filter((part) => part).join(", ");
}

/** Lets `print` write lines, which would otherwise run into the bar. */
type Aside = (print: () => void) => void;

/**
 * Shows the progress of many runs on standard error.
 *
 * @param noun What one job is called: "run" or "file".
 */
export async function withRunProgress<Result>(
  noun: string,
  work: (onProgress: (progress: Progress) => void, aside: Aside) => Promise<Result>,
): Promise<Result> {
  const bar = progressBar("{words}");
  let latest: Progress | undefined;
  const log = (): void => latest && console.error(describeProgress(noun, latest));
  const timer = process.stderr.isTTY ? undefined : setInterval(log, SECONDS_BETWEEN_LINES * 1000);
  const aside: Aside = (print) => {
    if (process.stderr.isTTY) process.stderr.write("\r\u001b[K");
    print();
  };
  try {
    return await work((progress) => {
      const payload = { words: describeProgress(noun, progress) };
      if (latest) bar.update(progress.done, payload);
      else bar.start(progress.total, progress.done, payload);
      latest = progress;
    }, aside);
  } finally {
    clearInterval(timer);
    bar.stop();
    if (latest?.resumed) {
      console.error(`Resumed: an earlier run had finished ${latest.resumed} of ${latest.total}.`);
    }
  }
}
