import { InputError, type Path } from "../../src/schema/index.ts";

/** An error, as the page shows it. */
export interface Problem {
  /** With its place. */
  readonly message: string;
  readonly reason: string;
  readonly path: Path;
  /** From 1, if the fault is in the open text. */
  readonly line?: number;
  readonly column?: number;
}

export function problemOf(error: unknown, file: string): Problem {
  const message = error instanceof Error ? error.message : String(error);
  if (!(error instanceof InputError)) return { message, reason: message, path: [] };
  const { reason, path, place = "" } = error;
  const [, where, line, column] = /^(.*):(\d+):(\d+)$/s.exec(place) ?? [];
  return {
    message,
    reason,
    path,
    ...(where === file && { line: Number(line), column: Number(column) }),
  };
}
