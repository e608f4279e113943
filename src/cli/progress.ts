import cliProgress from "cli-progress";

export type Report = (done: number, total: number) => void;

/** Runs `work` under a progress bar on standard error, if that is a terminal. */
export async function withProgress(work: (report: Report) => Promise<void>): Promise<void> {
  const bar = new cliProgress.SingleBar({
    format: "{bar} {percentage}%  frame {value} of {total}, {eta_formatted} left",
    barsize: 24,
    barCompleteChar: "█",
    barIncompleteChar: "░",
    clearOnComplete: true,
    etaBuffer: 500,
    // Cut long lines rather than change the terminal's settings, which Ctrl-C would leave changed.
    linewrap: true,
  });
  try {
    await work((done, total) => (done === 1 ? bar.start(total, done) : bar.update(done)));
  } finally {
    bar.stop();
  }
}
