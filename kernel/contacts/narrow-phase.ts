// Tests the awake pairs that have used up their slack. Threads change only their own pairs, and
// leave whatever touches shared lists to a pass in a fixed order.
import { remainingSlack } from "./recycle";
import { wakeBody } from "../bodies/sleep";
import { lesser } from "../math/scalar";
import { NONE } from "../memory/list";
import { sortKeys } from "../memory/sort";
import { parallel, Task } from "../parallel";
import { ShapeType } from "../shapes/shape";
import { ProxyFlag } from "../state/body";
import { Pair } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { LOOK_AHEAD, LOOK_AHEAD_SHARE, RECYCLE_DISTANCE, RECYCLE_SHARE } from "../tuning";
import { findFirstTouch, Mover } from "./first-touch";
import { addManifold, fillManifold } from "./manifolds";
import { destroyPair, settleManifolds } from "./pairs";
import { Patch } from "./patch";

enum Change {
  None,
  /** It has gained or lost a manifold. */
  Manifolds,
  /** It found no manifold in stock, and is as it was. */
  Postponed,
  /** Its boxes no longer overlap. */
  Parted,
}

const MANIFOLD_STOCK = 64;

export function updateContacts(): void {
  const changes = scratch.found;
  const count = state.awakePairs.length;
  changes.reset(count);
  changes.length = 0;
  state.manifolds.stock(MANIFOLD_STOCK + (count >> 5));
  parallel(Task.UpdatePairs, 0, count);

  sortKeys(changes);
  for (let i = 0; i < changes.length; i++) {
    const id = i32(changes.at(i) >> 32);
    const pair = state.pairs.at(id);
    let change = i32(changes.at(i));
    while (change == Change.Postponed) {
      state.manifolds.stock(MANIFOLD_STOCK);
      change = testPair(pair);
    }
    if (pair.manifold != NONE) {
      if (state.bodies.at(pair.a).isDynamic) wakeBody(pair.a);
      wakeBody(pair.b);
    }
    if (change == Change.Parted) destroyPair(id);
    else settleManifolds(id);
  }
}

export function updatePairs(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const id = state.awakePairs.at(i);
    const pair = state.pairs.at(id);
    const a = state.proxies.at(pair.a);
    const b = state.proxies.at(pair.b);
    let change = Change.None;
    pair.slack -= a.last.relativeTo(b.last);
    if ((a.flags | b.flags) & ProxyFlag.Moved && !a.bounds.overlaps(b.bounds))
      change = Change.Parted;
    else if (!canWait(pair, a.next.relativeTo(b.next))) change = testPair(pair);
    if (change != Change.None) scratch.found.claim((u64(id) << 32) | u64(change));
  }
}

/** Whether the pair's last test still holds after `travel` more. */
function canWait(pair: Pair, travel: f32): bool {
  if (pair.slack > travel) return true;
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

function testPair(pair: Pair): Change {
  const origin = state.bodies.at(pair.b).center;
  const a = new Mover(state.bodies.at(pair.a), state.proxies.at(pair.a).next, origin);
  const b = new Mover(state.bodies.at(pair.b), state.proxies.at(pair.b).next, origin);
  const size = lesser(a.shape.innerRadius, b.shape.innerRadius);
  const fall = scratch.timing.fall;
  const lookAhead = lesser(LOOK_AHEAD, LOOK_AHEAD_SHARE * size) + fall;
  const patch = new Patch();
  patch.margin = lookAhead + a.travel.relativeTo(b.travel);
  patch.tolerance = lesser(RECYCLE_DISTANCE, RECYCLE_SHARE * size);
  const share = findFirstTouch(a, b, state.bodies.at(pair.a).isDynamic ? 0 : fall, patch);

  if (patch.count == 0) {
    pair.slack = patch.distance - lookAhead;
    if (pair.manifold == NONE) return Change.None;
    state.manifolds.at(pair.manifold).count = 0;
    return Change.Manifolds;
  }
  const isNew = pair.manifold == NONE;
  if (isNew && !addManifold(pair)) return Change.Postponed;
  const offset = b.centerAt(share).sub(a.centerAt(share));
  fillManifold(state.manifolds.at(pair.manifold), pair, patch, offset);
  // Two balls roll off each other from the slightest lean, which a reused normal would hide.
  const areBalls = a.shape.type == ShapeType.Sphere && b.shape.type == ShapeType.Sphere;
  pair.tolerance = share > 0 ? 0 : areBalls ? 0.25 * patch.tolerance : patch.tolerance;
  pair.slack = pair.tolerance;
  return isNew ? Change.Manifolds : Change.None;
}
