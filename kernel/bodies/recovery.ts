// What happens to a body whose step went wrong.
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { ProxyFlag, Travel } from "../state/body";
import { EventType, report } from "../state/events";
import { state } from "../state/state";
import { MAX_FAILURES } from "../tuning";
import { placeBody, refilterBody } from "./edit";

/** It has kept its last sound pose. It tries again, slower and with the finest substeps. */
export function recover(id: i32): void {
  const body = state.bodies.at(id);
  const proxy = state.proxies.at(id);
  proxy.set(ProxyFlag.Unstable, false);
  proxy.last = Travel.none();
  body.velocity = body.velocity.scale(0.5);
  body.angularVelocity = body.angularVelocity.scale(0.5);
  releaseStrain(id);
  const graph = state.jointGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end))
    state.joints.at(end >> 1).strain.overload();
  body.failures++;
  if (body.failures > MAX_FAILURES || body.jointCount + popcnt(body.contactColors) == 0)
    setAside(id);
}

/** Holds it where it is, and lets everything pass through it. */
function setAside(id: i32): void {
  const body = state.bodies.at(id);
  body.velocity = Vec3.zero();
  body.angularVelocity = Vec3.zero();
  body.freeAxes = Vec3.zero();
  body.freeTurns = Vec3.zero();
  body.ignoredLayers = u32.MAX_VALUE;
  refilterBody(id);
  placeBody(id);
  report(EventType.Unstable, id, NONE);
}

/** At a speed cap, impulses no longer have their effect, and would wind up without end. */
export function releaseStrain(id: i32): void {
  state.proxies.at(id).set(ProxyFlag.Capped, false);
  const graph = state.jointGraph;
  for (let end = graph.first(id); end != NONE; end = graph.next(end))
    state.joints.at(end >> 1).forgetImpulses();
  const pairs = state.pairGraph;
  for (let end = pairs.first(id); end != NONE; end = pairs.next(end)) {
    let index = state.pairs.at(end >> 1).manifold;
    for (; index != NONE; index = state.manifolds.at(index).next)
      state.manifolds.at(index).forgetImpulses();
  }
}
