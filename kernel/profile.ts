import { endStage } from "./host";
import { scratch } from "./state/scratch";

export enum Stage {
  BroadPhase,
  NarrowPhase,
  Prepare,
  Solve,
  Finish,
  Sleep,
}

export function finished(stage: Stage): void {
  if (scratch.isProfiling) endStage(stage);
}
