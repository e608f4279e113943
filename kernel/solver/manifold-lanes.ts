import { NONE } from "../memory/list";
import { Manifold } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { RecordLanes } from "./record-lanes";
import { Batch } from "./schedule";

export function manifoldsOf(batch: Batch): RecordLanes<Manifold> {
  const members = batch.members;
  return new RecordLanes<Manifold>(
    manifoldOf(members.at(0)),
    manifoldOf(members.at(1)),
    manifoldOf(members.at(2)),
    manifoldOf(members.at(3)),
  );
}

function manifoldOf(contact: i32): Manifold {
  if (contact == NONE) return scratch.emptyManifold;
  return state.manifolds.at(state.contacts.at(contact).manifold);
}
