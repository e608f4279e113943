import type { Pose } from "../pose.ts";

/** Where one repeat puts its copies. The count is known first, so that too many cost nothing. */
export interface Layout {
  readonly count: number;
  poses(): Iterable<Pose>;
}
