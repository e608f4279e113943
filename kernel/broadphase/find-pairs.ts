// A pair exists exactly while its boxes overlap. So a pair is new when the boxes overlap now and
// did not before, and no table of pairs has to be looked up.
import { createPair, mayCollide } from "../contacts/pairs";
import { NONE } from "../memory/list";
import { sortKeys } from "../memory/sort";
import { parallel, Task } from "../parallel";
import { BodyType, ProxyFlag } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { BoxSearch } from "./box-search";
import { updateTrees } from "./proxies";
import { Tree } from "./tree";

export function findPairs(): void {
  updateTrees();
  const moved = state.movedBodies;
  const found = scratch.found;
  found.reset(4 * moved.length);
  do {
    found.reset(found.length);
    found.length = 0;
    parallel(Task.FindPairs, 0, moved.length);
  } while (found.length > found.capacity);

  sortKeys(found);
  for (let i = 0; i < found.length; i++) createPair(i32(found.at(i) >> 32), i32(found.at(i)));

  for (let i = 0; i < moved.length; i++) {
    const id = moved.at(i);
    state.bodies.at(id).pairedBounds = state.proxies.at(id).bounds;
  }
}

/** Ends the narrow phase, which looks only at moved bodies for pairs that have parted. */
export function forgetMoves(): void {
  for (let i = 0; i < state.movedBodies.length; i++) {
    state.proxies.at(state.movedBodies.at(i)).flags &= ~(ProxyFlag.Moved | ProxyFlag.Listed);
  }
  state.movedBodies.length = 0;
  state.indexedCount = 0;
}

export function findPairsOfMoved(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const id = state.movedBodies.at(i);
    const type = state.bodies.at(id).type;
    if (type == BodyType.Absent) continue;
    findPairsIn(state.movingTree, id);
    if (type != BodyType.Static) findPairsIn(state.staticTree, id);
  }
}

function findPairsIn(tree: Tree, id: i32): void {
  const before = state.bodies.at(id).pairedBounds;
  const search = new BoxSearch(tree, state.proxies.at(id).bounds);
  for (;;) {
    const other = search.next();
    if (other == NONE) break;
    const proxy = state.proxies.at(other);
    const alsoMoved = proxy.has(ProxyFlag.Moved);
    if (alsoMoved && other <= id) continue;
    if (before.overlaps(alsoMoved ? state.bodies.at(other).pairedBounds : proxy.bounds)) continue;
    if (mayCollide(id, other))
      scratch.found.claim((u64(min(id, other)) << 32) | u64(max(id, other)));
  }
}
