/** How far many runs have come. */
export interface Progress {
  /** Jobs that have ended, with those that failed or were resumed. */
  readonly done: number;
  readonly total: number;
  /** Jobs that an interrupted run had finished, and that were not run again. */
  readonly resumed: number;
  readonly failed: number;
  /** At the pace so far. Undefined until a job has been run. */
  readonly secondsLeft: number | undefined;
}

export type Ending = "ran" | "resumed" | "failed";

/** Reports at once, and gives the function to call as each job ends. */
export function countProgress(
  total: number,
  report: (progress: Progress) => void = () => {},
  now = (): number => performance.now(),
): (ending: Ending) => void {
  const counts = { ran: 0, resumed: 0, failed: 0 };
  const start = now();
  const tell = (): void => {
    const { ran, resumed, failed } = counts;
    const done = ran + resumed + failed;
    const pace = (now() - start) / 1000 / (ran + failed);
    const secondsLeft = ran + failed > 0 ? pace * Math.max(0, total - done) : undefined;
    report({ done, total, resumed, failed, secondsLeft });
  };
  tell();
  return (ending) => {
    counts[ending]++;
    tell();
  };
}
