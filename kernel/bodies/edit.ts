// Changes to bodies between steps. JavaScript writes a body's fields, then calls the function here
// that brings everything else into line with them.
import { foresee, listIfMoved, treeOf } from "../broadphase/proxies";
import { removeItem } from "../broadphase/tree";
import { destroyPair } from "../contacts/pairs";
import { Bounds } from "../math/bounds";
import { clear } from "../math/scalar";
import { NONE } from "../memory/list";
import { BodyType, ProxyFlag } from "../state/body";
import { state } from "../state/state";
import { addToAwake, removeFromAwake, wakeAround, wakeBody } from "./sleep";

/** The index of a blank body, to be filled in and passed to `addBody`. */
export function reserveBody(): i32 {
  const id = state.bodies.take();
  if (id == state.proxies.length) clear(state.proxies.at(state.proxies.extend()));
  state.pairGraph.addBody(id);
  clear(state.bodies.at(id));
  return id;
}

export function addBody(id: i32): void {
  const body = state.bodies.at(id);
  state.proxies.at(id).set(ProxyFlag.Dynamic, body.isDynamic);
  if (body.type != BodyType.Static) addToAwake(id);
  placeBody(id);
}

export function removeBody(id: i32): void {
  const body = state.bodies.at(id);
  dropPairs(id);
  removeFromAwake(id);
  if (treeOf(body).holds(id)) removeItem(treeOf(body), id);
  const proxy = state.proxies.at(id);
  const listed = proxy.flags & ProxyFlag.Listed;
  clear(proxy);
  proxy.flags = listed;
  clear(body);
  state.bodies.giveBack(id);
}

/** After a change of pose or shape. It is a jump: display does not interpolate across it. */
export function placeBody(id: i32): void {
  const body = state.bodies.at(id);
  dropPairs(id);
  body.center = body.pose.toWorld(body.localCenter);
  body.previousCenter = body.center;
  body.previousRotation = body.pose.rotation;
  state.proxies.at(id).bounds = Bounds.empty();
  stirBody(id);
}

/** After a change of velocity or force. */
export function stirBody(id: i32): void {
  wakeAround(id);
  foresee(state.bodies.at(id), state.proxies.at(id));
  listIfMoved(id);
}

/** After a change of friction or restitution, which manifolds keep a copy of. */
export function retestPairs(id: i32): void {
  wakeAround(id);
  const graph = state.pairGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end))
    state.pairs.at(end >> 1).expire();
}

/** After a change of gravity. */
export function wakeAll(): void {
  for (let id = 0; id < state.proxies.length; id++) {
    if (state.bodies.at(id).isDynamic) wakeBody(id);
  }
}

/** Wakes what the body held up. The next step finds its pairs afresh. */
function dropPairs(id: i32): void {
  wakeAround(id);
  const graph = state.pairGraph;
  while (graph.first(id) != NONE) destroyPair(graph.first(id) >> 1);
  state.bodies.at(id).pairedBounds = Bounds.empty();
}
