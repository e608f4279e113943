// An island sleeps and wakes as one. Awake islands are found afresh when a body rests; a sleeping
// one is kept as a ring, and costs nothing.
import { findIslands, islandOf, joinThroughSoftBodies } from "./islands";
import { listJoint } from "../joints/edit";
import { EventType, report } from "../state/events";
import { listPair } from "../contacts/pairs";
import { greater, lesser } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { Body, BodyType, Proxy, ProxyFlag, Travel } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import {
  FREE_SLEEP_SHARE,
  HANGING_SLEEP_SHARE,
  SLEEP_RADII_PER_SECOND,
  SLEEP_SPEED,
  SLEEP_TIME,
} from "../tuning";

/** In `islandValues`, for an island with a body that is not resting. */
const RESTLESS = -2;

/** Safe on any thread. */
export function updateRest(body: Body, proxy: Proxy): void {
  const moving = body.velocity.length() + body.angularVelocity.length() * body.outerRadius;
  if (!body.isDynamic) {
    proxy.set(ProxyFlag.Resting, moving == 0);
    return;
  }
  // Bodies that are being pushed out of each other move without any velocity.
  const speed = greater(moving, proxy.last.relativeTo(Travel.none()) / state.stepTime);
  let limit = lesser(SLEEP_SPEED, SLEEP_RADII_PER_SECOND * body.outerRadius);
  const isHanging = body.jointCount > 0 || proxy.has(ProxyFlag.Borne);
  if (body.contactColors == 0) limit *= isHanging ? HANGING_SLEEP_SHARE : FREE_SLEEP_SHARE;
  // A pole that has begun to topple is slow for a long time, but it is gaining.
  if (body.restTime < 0.5 * SLEEP_TIME) body.restSpeed = speed;
  const isResting = speed <= lesser(limit, 1.25 * body.restSpeed + 0.02 * limit);
  body.restTime = isResting ? lesser(body.restTime + state.stepTime, SLEEP_TIME) : 0;
  proxy.set(ProxyFlag.Resting, body.restTime >= SLEEP_TIME);
}

export function addToAwake(id: i32): void {
  state.proxies.at(id).slot = state.awakeBodies.push(id) + 1;
}

export function removeFromAwake(id: i32): void {
  const index = state.proxies.at(id).slot - 1;
  state.proxies.at(id).slot = 0;
  if (index < 0 || !state.awakeBodies.removeAt(index)) return;
  state.proxies.at(state.awakeBodies.at(index)).slot = index + 1;
}

/** Wakes the body's island, if it is asleep. */
export function wakeBody(first: i32): void {
  if (state.proxies.at(first).slot != 0 || state.bodies.at(first).type == BodyType.Static) return;
  state.mayNeedRefining = 1;
  let id = first;
  do {
    addToAwake(id);
    state.bodies.at(id).restTime = 0;
    if (state.bodies.at(id).isDynamic) report(EventType.Wake, id, NONE);
    listLinksOf(id);
    id = state.bodies.at(id).nextAsleep;
  } while (id != first);
}

/** Wakes the body and all that touches it, and keeps them awake for a while. */
export function wakeAround(id: i32): void {
  wakeBody(id);
  state.bodies.at(id).restTime = 0;
  if (state.bodies.at(id).isDynamic) return;
  const graph = state.pairGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end)) {
    const pair = state.pairs.at(end >> 1);
    if (pair.manifold != NONE) wakeAround(pair.b);
  }
  const joints = state.jointGraph;
  for (let end = joints.first(id); end != NONE; end = joints.next(end))
    wakeAround(state.joints.at(end >> 1).mover);
}

function listLinksOf(id: i32): void {
  const graph = state.pairGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end)) listPair(end >> 1);
  const joints = state.jointGraph;
  for (let end = joints.first(id); end != NONE; end = joints.next(end)) listJoint(end >> 1);
}

export function putIslandsToSleep(): void {
  const count = state.awakeBodies.length;
  const links = scratch.islandValues;
  findIslands();
  joinThroughSoftBodies();
  links.reset(count);
  for (let i = 0; i < count; i++) links.put(i, NONE);
  for (let i = 0; i < count; i++) {
    const id = state.awakeBodies.at(i);
    if (state.proxies.at(id).has(ProxyFlag.Resting)) continue;
    if (state.proxies.at(id).has(ProxyFlag.Dynamic)) keepAwake(id);
    else keepRidersAwake(id);
  }
  for (let i = 0; i < state.activeJoints.length; i++) {
    const joint = state.joints.at(state.activeJoints.at(i));
    if (joint.isTurning) keepAwake(joint.mover);
  }
  for (let i = 0; i < state.contacts.length; i++) {
    const contact = state.contacts.at(i);
    const isCarried =
      contact.hasExtras != 0 &&
      state.manifolds.at(contact.manifold).surfaceVelocity.lengthSquared() > 0;
    if (isCarried) keepAwake(contact.b);
  }
  for (let i = 0; i < state.softLoads.length; i++) {
    const load = state.softLoads.at(i);
    const soft = state.softBodies.at(load.soft);
    if (soft.isAwake && soft.restTime < SLEEP_TIME) keepAwake(load.body);
  }

  // For a resting island, its root's link is the first body of its ring.
  const sleepers = scratch.sleepers;
  sleepers.length = 0;
  for (let i = 0; i < count; i++) {
    const root = islandOf(state.awakeBodies.at(i));
    if (links.at(root) == RESTLESS) continue;
    const id = state.awakeBodies.at(i);
    if (links.at(root) == NONE) {
      links.put(root, id);
      state.bodies.at(id).nextAsleep = id;
    }
    const first = state.bodies.at(links.at(root));
    state.bodies.at(id).nextAsleep = first.nextAsleep;
    first.nextAsleep = id;
    sleepers.push(id);
  }
  for (let i = 0; i < sleepers.length; i++) stop(sleepers.at(i));
  for (let i = 0; i < sleepers.length; i++) listLinksOf(sleepers.at(i));
}

function keepAwake(id: i32): void {
  if (state.proxies.at(id).slot != 0) scratch.islandValues.put(islandOf(id), RESTLESS);
}

/** A kinematic body that moves, and all that touches it or hangs from it. */
function keepRidersAwake(id: i32): void {
  keepAwake(id);
  const graph = state.pairGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end)) {
    if (state.pairs.at(end >> 1).manifold != NONE) keepAwake(state.pairs.at(end >> 1).b);
  }
  const joints = state.jointGraph;
  for (let end = joints.first(id); end != NONE; end = joints.next(end))
    keepAwake(state.joints.at(end >> 1).mover);
}

function stop(id: i32): void {
  const body = state.bodies.at(id);
  body.velocity = Vec3.zero();
  body.angularVelocity = Vec3.zero();
  body.previousCenter = body.center;
  body.previousRotation = body.pose.rotation;
  state.proxies.at(id).last = Travel.none();
  state.proxies.at(id).next = Travel.none();
  removeFromAwake(id);
  if (body.isDynamic) report(EventType.Sleep, id, NONE);
}
