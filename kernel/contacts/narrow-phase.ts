// Tests the awake pairs that have used up their slack. Threads change only their own pairs, and
// leave whatever touches shared lists to a pass in a fixed order.
import { Warmer } from "../memory/warm";
import { wakeBody } from "../bodies/sleep";
import { NONE } from "../memory/list";
import { sortKeys } from "../memory/sort";
import { parallel, Task } from "../parallel";
import { ProxyFlag } from "../state/body";
import { Pair, PairFlag } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { destroyPair, settleManifolds } from "./pairs";
import { remainingSlack } from "./recycle";
import { setTouching } from "./report";
import { Change, testPair } from "./test-pair";
import { isTidyingDue, tidyContacts } from "./tidy-contacts";
import { tidyPairs } from "./tidy-pairs";

const MANIFOLD_STOCK = 64;
const DUE_BATCH = 16;

export function updateContacts(): void {
  const changes = scratch.found;
  const count = state.awakePairs.length;
  changes.reset(count);
  changes.length = 0;
  state.manifolds.stock(MANIFOLD_STOCK + (count >> 5));
  parallel(Task.UpdatePairs, 0, isMostlyAwake() ? state.pairs.all.length : count);

  sortKeys(changes);
  // Waking changes nothing that a test reads, so a postponed one gives what it would have given.
  for (let i = 0; i < changes.length; i++) {
    const id = i32(changes.at(i) >> 32);
    const pair = state.pairs.at(id);
    const change = i32(changes.at(i));
    if (change == Change.Crossed) setTouching(pair, !pair.has(PairFlag.Touching));
    if (change == Change.Postponed) {
      state.manifolds.stock(MANIFOLD_STOCK);
      testPair(pair);
    }
    if (pair.manifold != NONE) {
      if (state.bodies.at(pair.a).isDynamic) wakeBody(pair.a);
      wakeBody(pair.b);
    }
    if (change == Change.Parted) destroyPair(id);
    else settleManifolds(id);
  }
  if (!isTidyingDue()) return;
  tidyContacts();
  if (isMostlyAwake()) tidyPairs();
}

/** Pairs that have run out of slack. */
class DuePairs {
  ids: Inline<i32, typeof DUE_BATCH>;
  travels: Inline<f32, typeof DUE_BATCH>;
}

/** Then the pairs are taken as they lie in memory, which is far quicker than as they are listed. */
function isMostlyAwake(): bool {
  return 4 * state.awakePairs.length > state.pairs.all.length;
}

export function updatePairs(begin: i32, end: i32): void {
  const takesAll = isMostlyAwake();
  const due = new DuePairs();
  let count = 0;
  for (let i = begin; i < end; i++) {
    const id = takesAll ? i : state.awakePairs.at(i);
    const pair = state.pairs.at(id);
    if (pair.awakeIndex == NONE) continue;
    const a = state.proxies.at(pair.a);
    const b = state.proxies.at(pair.b);
    if ((a.flags | b.flags) & ProxyFlag.Moved && !a.bounds.overlaps(b.bounds)) {
      noteChange(id, Change.Parted);
      continue;
    }
    const slack = pair.slack - a.last.relativeTo(b.last);
    const travel = a.next.relativeTo(b.next);
    pair.slack = slack;
    due.ids.put(count, id);
    due.travels.put(count, travel);
    count += i32(!(slack > travel));
    if (count < DUE_BATCH) continue;
    testDue(due, count);
    count = 0;
  }
  testDue(due, count);
}

function testDue(due: DuePairs, count: i32): void {
  const warmer = new Warmer();
  for (let i = 0; i < count; i++) {
    const pair = state.pairs.at(due.ids.at(i));
    warmer.touch(state.bodies.at(pair.a));
    warmer.touch(state.bodies.at(pair.b));
    warmer.touch(state.manifolds.at(max(pair.manifold, 0)));
  }
  for (let i = 0; i < count; i++) {
    warmer.touch(state.bodies.at(state.pairs.at(due.ids.at(i)).a).shape.half);
    warmer.touch(state.bodies.at(state.pairs.at(due.ids.at(i)).b).shape.half);
  }
  warmer.finish();
  for (let i = 0; i < count; i++) {
    const pair = state.pairs.at(due.ids.at(i));
    if (!canWait(pair, due.travels.at(i))) noteChange(due.ids.at(i), testPair(pair));
  }
}

function noteChange(id: i32, change: Change): void {
  if (change != Change.None) scratch.found.claim((u64(id) << 32) | u64(change));
}

/** Whether the pair's last test still holds after `travel` more. */
function canWait(pair: Pair, travel: f32): bool {
  if (pair.manifold == NONE || pair.tolerance <= travel) return false;
  const manifold = state.manifolds.at(pair.manifold);
  pair.slack = remainingSlack(
    manifold,
    state.bodies.at(pair.a),
    state.bodies.at(pair.b),
    pair.tolerance,
  );
  return pair.slack > travel;
}
