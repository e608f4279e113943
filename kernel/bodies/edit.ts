// Changes to bodies between steps. JavaScript writes a body's fields, then calls the function here
// that brings everything else into line with them.
import { weighJoint } from "../joints/edit";
import { foresee, listIfMoved, treeOf } from "../broadphase/proxies";
import { removeItem } from "../broadphase/tree";
import { destroyPair, wakePair } from "../contacts/pairs";
import { Bounds } from "../math/bounds";
import { clear } from "../math/scalar";
import { NONE } from "../memory/list";
import { wakeSoftBodiesAround } from "../soft/rigid/waking";
import { BodyType, ProxyFlag } from "../state/body";
import { wakeAllSoftBodies } from "../soft/sleep";
import { state } from "../state/state";
import { addToAwake, removeFromAwake, wakeAround } from "./sleep";

/** The index of a blank body, to be filled in and passed to `addBody`. */
export function reserveBody(): i32 {
  const id = state.bodies.take();
  if (id == state.proxies.length) clear(state.proxies.at(state.proxies.extend()));
  state.pairGraph.addBody(id);
  state.jointGraph.addBody(id);
  clear(state.bodies.at(id));
  return id;
}

export function addBody(id: i32): void {
  const body = state.bodies.at(id);
  state.proxies.at(id).set(ProxyFlag.Dynamic, body.isDynamic);
  state.proxies
    .at(id)
    .set(ProxyFlag.Bullet, body.isDynamic && body.isBullet != 0 && !body.isSensor);
  state.proxies.at(id).bounds = Bounds.empty();
  body.pairedBounds = Bounds.empty();
  if (body.type != BodyType.Static) addToAwake(id);
  placeBody(id);
}

/** Its joints must be gone. */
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
  body.center = body.pose.toWorld(body.localCenter);
  body.previousCenter = body.center;
  body.previousRotation = body.pose.rotation;
  if (!body.isDynamic) state.proxies.at(id).bounds = Bounds.empty();
  const joints = state.jointGraph;
  for (let end = joints.first(id); end != NONE; end = joints.next(end))
    weighJoint(state.joints.at(end >> 1));
  retestPairs(id);
  stirBody(id);
}

/** After a change of velocity or force. */
export function stirBody(id: i32): void {
  const body = state.bodies.at(id);
  if (body.isDynamic) {
    body.velocity = body.velocity.mul(body.freeAxes);
    body.angularVelocity = body.angularVelocity.mul(body.freeTurns);
  }
  wakeAround(id);
  foresee(body, state.proxies.at(id));
  listIfMoved(id);
}

/** After a change to anything that its manifolds were made from. */
export function retestPairs(id: i32): void {
  wakeSoftBodiesAround(id);
  wakeAround(id);
  const graph = state.pairGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end)) {
    const pair = state.pairs.at(end >> 1);
    pair.expire();
    if (pair.awakeIndex == NONE) wakePair(pair);
  }
}

/** After a change of layers. */
export function refilterBody(id: i32): void {
  dropPairs(id);
  state.proxies.at(id).bounds = Bounds.empty();
  stirBody(id);
}

/** After a change of gravity. */
export function wakeAll(): void {
  for (let id = 0; id < state.proxies.length; id++) if (state.bodies.at(id).isDynamic) stirBody(id);
  wakeAllSoftBodies();
}

/** Wakes what the body held up. The next step finds its pairs afresh. */
function dropPairs(id: i32): void {
  wakeSoftBodiesAround(id);
  wakeAround(id);
  const graph = state.pairGraph;
  while (graph.first(id) != NONE) destroyPair(graph.first(id) >> 1);
  state.bodies.at(id).pairedBounds = Bounds.empty();
}
