// A light tray would be pushed up into the pile on it, and be knocked down again in every step. So
// bodies that stand on an obstacle alone ride with it: the soft substeps see them as one rigid body.
import { Mat3 } from "../../math/mat3";
import { Vec3 } from "../../math/vec3";
import { NONE } from "../../memory/list";
import { Pair } from "../../state/pair";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { addBodyInertia, addPointInertia, invertInertia } from "../inertia";
import { Obstacle } from "./obstacle";
import { RIDDEN_TRUST } from "./tuning";

/** On fewer points, a body can roll or tip from under the load, so its inertia does not count. */
export const FIRM_POINTS = 3;

export function takeOnRiders(obstacle: Obstacle): void {
  const riders = scratch.softRigid.riders;
  const body = obstacle.body;
  if (body.hasLocks) return;
  const moment = Vec3.zero();
  const inertia = new Mat3(moment, moment, moment);
  addBodyInertia(inertia, body, moment);
  obstacle.riders.first = riders.length;
  // Each rider has one bearer, which is lower, so none is found twice.
  for (let i = -1; i < obstacle.riders.count; i++) {
    const bearer = i < 0 ? obstacle.id : riders.at(obstacle.riders.first + i);
    const graph = state.pairGraph;
    for (let end = graph.first(bearer); end != NONE; end = graph.next(end)) {
      const pair = state.pairs.at(end >> 1);
      const id = pair.a == bearer ? pair.b : pair.a;
      if (bearerOf(id) != bearer) continue;
      riders.push(id);
      obstacle.riders.count++;
      if (pressedPoints(pair) < FIRM_POINTS) continue;
      const rider = state.bodies.at(id);
      const arm = rider.center.sub(body.center);
      obstacle.mass += rider.mass;
      moment.copy(moment.addScaled(arm, rider.mass));
      addBodyInertia(inertia, rider, arm);
    }
  }
  if (obstacle.riders.count == 0) return;
  obstacle.pivot = moment.scale(1 / obstacle.mass);
  obstacle.inverseMass = Vec3.splat(1 / obstacle.mass);
  obstacle.trust = RIDDEN_TRUST;
  addPointInertia(inertia, obstacle.pivot, -obstacle.mass);
  invertInertia(inertia, obstacle.inverseInertia);
}

/** The one body that a free body stands on, or NONE. */
function bearerOf(id: i32): i32 {
  const body = state.bodies.at(id);
  const isLoaded = scratch.softRigid.obstacleSlots.at(id) != 0;
  if (!body.isDynamic || body.jointCount > 0 || body.hasLocks || isLoaded) return NONE;
  const graph = state.pairGraph;
  let bearer = NONE;
  for (let end = graph.first(id); end != NONE; end = graph.next(end)) {
    const pair = state.pairs.at(end >> 1);
    if (pressedPoints(pair) == 0) continue;
    const otherId = pair.a == id ? pair.b : pair.a;
    const other = state.bodies.at(otherId);
    if (!other.isDynamic) return NONE;
    if (other.center.dot(state.gravity) <= body.center.dot(state.gravity)) continue;
    if (bearer != NONE) return NONE;
    bearer = otherId;
  }
  return bearer;
}

export function pressedPoints(pair: Pair): i32 {
  let count = 0;
  for (let index = pair.manifold; index != NONE; index = state.manifolds.at(index).next) {
    const manifold = state.manifolds.at(index);
    for (let i = 0; i < manifold.count; i++) count += i32(manifold.impulses.at(i) > 0);
  }
  return count;
}
