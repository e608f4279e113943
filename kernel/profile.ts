import { endStage } from "./host";
import { scratch } from "./state/scratch";

export enum Stage {
  BroadPhase,
  NarrowPhase,
  Prepare,
  Solve,
  Finish,
  Sleep,
  Soft,
}

export function finished(stage: Stage): void {
  if (scratch.isProfiling) endStage(stage);
}
