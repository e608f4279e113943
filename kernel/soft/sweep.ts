import { parallel, Task } from "../parallel";
import { Colored } from "./records";

/** Runs a task over the blocks of each colour in turn. */
export function sweepColors(colored: Colored, task: Task): void {
  for (let color = 0; color < colored.colorCount; color++)
    parallel(task, colored.starts.at(color), colored.starts.at(color + 1));
}
