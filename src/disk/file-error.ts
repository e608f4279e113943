import { getSystemErrorMap } from "node:util";
import { InputError } from "../schema/input-error.ts";

export function fileError(file: string, reason: string): InputError {
  return new InputError([], reason, file);
}

/** Runs `work`, and turns a refusal by the operating system into an error that names the file. */
export async function onFile<Result>(
  file: string,
  verb: "read" | "write",
  work: () => Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw cause ? fileError(file, `cannot ${verb} it: ${cause}.`) : error;
  }
}
