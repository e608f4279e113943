import cliProgress from "cli-progress";

type Report = (frames: { done: number; total: number }) => void;

/** A bar on standard error, if that is a terminal. `words` is a format of cli-progress's. */
export function progressBar(words: string): cliProgress.SingleBar {
  return new cliProgress.SingleBar({
    format: `{bar} {percentage}%  ${words}`,
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    etaBuffer: 500,
    // Lines that are printed meanwhile wipe it.
    forceRedraw: true,
    // Cut long lines rather than change the terminal's settings, which Ctrl-C would leave changed.
    linewrap: true,
  });
}

/** Runs `work` under a bar that counts frames. */
export async function withProgress<Result>(
  work: (report: Report) => Promise<Result>,
): Promise<Result> {
  const bar = progressBar("frame {value} of {total}, {eta_formatted} left");
  try {
    return await work(({ done, total }) =>
      done === 1 ? bar.start(total, done) : bar.update(done),
    );
  } finally {
    bar.stop();
  }
}
