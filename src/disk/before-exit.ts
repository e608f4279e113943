import { onExit } from "signal-exit";

const ignore = (): void => {};

/** Runs `clearUp` if the process ends before the returned function is called. */
export function beforeExit(clearUp: () => void): () => void {
  // Node makes a file past the system's size limit an error in its write. `onExit` would make it fatal.
  if (!process.listeners("SIGXFSZ").includes(ignore)) process.on("SIGXFSZ", ignore);
  return onExit(clearUp);
}
