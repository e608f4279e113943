// The life of pairs and their manifolds. All of it runs on one thread.
import { wakeBody } from "../bodies/sleep";
import { Vec3 } from "../math/vec3";
import { setTouching } from "./report";
import { NONE } from "../memory/list";
import { colorBit, pickColor } from "../solver/schedule";
import { BodyType, ProxyFlag } from "../state/body";
import { Manifold, Pair } from "../state/pair";
import { state } from "../state/state";

export function mayCollide(first: i32, second: i32): bool {
  const a = state.bodies.at(first);
  const b = state.bodies.at(second);
  if ((a.layer & b.ignoredLayers) | (b.layer & a.ignoredLayers) || a.isSensor & b.isSensor)
    return false;
  // A sensor also feels kinematic bodies, such as characters.
  if (a.isSensor && b.type == BodyType.Kinematic) return true;
  if (b.isSensor && a.type == BodyType.Kinematic) return true;
  return a.isDynamic || b.isDynamic;
}

export function createPair(first: i32, second: i32): void {
  const id = state.pairs.take();
  const pair = state.pairs.at(id);
  const inOrder = state.proxies.at(second).has(ProxyFlag.Dynamic);
  pair.a = inOrder ? first : second;
  pair.b = inOrder ? second : first;
  pair.expire();
  pair.manifold = NONE;
  pair.awakeIndex = NONE;
  pair.flags = 0;
  pair.axis = Vec3.zero();
  state.pairGraph.link(id, pair.a, pair.b);
  listPair(id);
  // A static body has been put down beside a sleeping one.
  if (pair.awakeIndex == NONE) wakePair(pair);
}

export function wakePair(pair: Pair): void {
  wakeBody(pair.a);
  wakeBody(pair.b);
}

export function destroyPair(id: i32): void {
  const pair = state.pairs.at(id);
  setTouching(pair, false);
  while (pair.manifold != NONE) pair.manifold = releaseManifold(pair, pair.manifold);
  unlistPair(pair);
  state.pairGraph.unlink(id, pair.a, pair.b);
  state.pairs.giveBack(id);
}

/** Drops the manifolds that the narrow phase has emptied, and colours those that it has made. */
export function settleManifolds(id: i32): void {
  const pair = state.pairs.at(id);
  let previous = NONE;
  for (let index = pair.manifold; index != NONE;) {
    const manifold = state.manifolds.at(index);
    if (manifold.count == 0) {
      index = releaseManifold(pair, index);
      if (previous == NONE) pair.manifold = index;
      else state.manifolds.at(previous).next = index;
      continue;
    }
    if (manifold.color == NONE) takeColor(pair, manifold);
    previous = index;
    index = manifold.next;
  }
  listPair(id);
}

/** Puts a pair and its manifolds on the lists of the awake, or takes them off, as its bodies are. */
export function listPair(id: i32): void {
  const pair = state.pairs.at(id);
  const bAwake = state.proxies.at(pair.b).slot != 0;
  if (!bAwake && state.proxies.at(pair.a).slot == 0) unlistPair(pair);
  else if (pair.awakeIndex == NONE) pair.awakeIndex = state.awakePairs.push(id);

  for (let index = pair.manifold; index != NONE; index = state.manifolds.at(index).next) {
    const manifold = state.manifolds.at(index);
    if (!bAwake) deactivate(manifold);
    else if (manifold.activeIndex == NONE && manifold.color != NONE) {
      manifold.activeIndex = state.contacts.extend();
      const contact = state.contacts.at(manifold.activeIndex);
      contact.manifold = index;
      contact.a = pair.a;
      contact.b = pair.b;
      contact.describe(manifold);
      state.untidyContacts++;
    }
  }
}

function unlistPair(pair: Pair): void {
  const index = pair.awakeIndex;
  pair.awakeIndex = NONE;
  if (index == NONE || !state.awakePairs.removeAt(index)) return;
  state.pairs.at(state.awakePairs.at(index)).awakeIndex = index;
}

function deactivate(manifold: Manifold): void {
  const index = manifold.activeIndex;
  manifold.activeIndex = NONE;
  if (index == NONE || !state.contacts.removeAt(index)) return;
  state.manifolds.at(state.contacts.at(index).manifold).activeIndex = index;
}

function takeColor(pair: Pair, manifold: Manifold): void {
  const a = state.bodies.at(pair.a);
  const b = state.bodies.at(pair.b);
  manifold.color = pickColor(a.contactColors | b.contactColors, !a.isDynamic);
  if (a.isDynamic) a.contactColors |= colorBit(manifold.color);
  b.contactColors |= colorBit(manifold.color);
}

/** Gives the next manifold in the chain. */
function releaseManifold(pair: Pair, index: i32): i32 {
  const manifold = state.manifolds.at(index);
  deactivate(manifold);
  if (manifold.color != NONE) {
    state.bodies.at(pair.a).contactColors &= ~colorBit(manifold.color);
    state.bodies.at(pair.b).contactColors &= ~colorBit(manifold.color);
  }
  state.manifolds.giveBack(index);
  return manifold.next;
}
