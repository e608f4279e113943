/** What a long export is given. */
export interface Job {
  readonly fps: number | undefined;
  readonly signal: AbortSignal;
  /** From 0 to 1. */
  readonly onProgress: (share: number) => void;
  /** Told of what the file leaves out. */
  readonly onWarning?: (message: string) => void;
}
