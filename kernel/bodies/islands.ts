// Bodies that touch or are joined form an island. A kinematic or static body joins none.
import { ProxyFlag } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";

/** Union-find over the awake bodies. It holds until they or their contacts change. */
export function findIslands(): void {
  const parents = scratch.islandParents;
  parents.reset(state.awakeBodies.length);
  for (let i = 0; i < parents.length; i++) parents.put(i, i);
  for (let i = 0; i < state.contacts.length; i++)
    join(state.contacts.at(i).a, state.contacts.at(i).b);
  for (let i = 0; i < state.activeJoints.length; i++) {
    const joint = state.joints.at(state.activeJoints.at(i));
    join(joint.a, joint.b);
  }
}

/** Bodies that one soft body bears on sleep together, but need not share their substeps. */
export function joinThroughSoftBodies(): void {
  for (let i = 1; i < state.softLoads.length; i++) {
    const first = state.softLoads.at(i - 1);
    const second = state.softLoads.at(i);
    const areAwake = state.proxies.at(first.body).slot && state.proxies.at(second.body).slot;
    if (first.soft == second.soft && areAwake) join(first.body, second.body);
  }
}

/** An awake body's island, as the place among the awake of one of its bodies. */
export function islandOf(id: i32): i32 {
  const parents = scratch.islandParents;
  let at = state.proxies.at(id).slot - 1;
  while (parents.at(at) != at) {
    parents.put(at, parents.at(parents.at(at)));
    at = parents.at(at);
  }
  return at;
}

function join(a: i32, b: i32): void {
  if (state.proxies.at(a).flags & state.proxies.at(b).flags & ProxyFlag.Dynamic) {
    scratch.islandParents.put(islandOf(a), islandOf(b));
  }
}
