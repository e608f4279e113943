// A soft body and the dynamic bodies that it bears on sleep and wake as one island.
import { wakeBody } from "../../bodies/sleep";
import { BoxSearch } from "../../broadphase/box-search";
import { Bounds } from "../../math/bounds";
import { NONE } from "../../memory/list";
import { BodyType, ProxyFlag } from "../../state/body";
import { state } from "../../state/state";
import { SLEEP_TIME } from "../../tuning";
import { SoftBody } from "../records";
import { mayTouch } from "./gather";

/** After the narrow phase, which wakes rigid bodies, and before the moved ones are forgotten. */
export function wakeWithRigidBodies(): void {
  for (let i = 0; i < state.softBodies.length; i++) {
    const soft = state.softBodies.at(i);
    if (soft.isPresent && (!soft.isAwake || soft.restTime >= SLEEP_TIME) && isDisturbed(soft))
      soft.wake();
  }
  const loads = state.softLoads;
  dropLoads(NONE);
  for (let isSpreading = true; isSpreading;) {
    isSpreading = false;
    for (let i = 0; i < loads.length; i++) {
      const soft = state.softBodies.at(loads.at(i).soft);
      if ((soft.isAwake != 0) == (state.proxies.at(loads.at(i).body).slot != 0)) continue;
      if (soft.isAwake) wakeBody(loads.at(i).body);
      else soft.wake();
      isSpreading = true;
    }
  }
}

/** Before a body is moved, changed or removed. */
export function wakeSoftBodiesAround(id: i32): void {
  const body = state.bodies.at(id);
  for (let i = 0; i < state.softBodies.length; i++) {
    const soft = state.softBodies.at(i);
    if (soft.isPresent && !soft.isAwake && isNear(soft, body.pairedBounds)) soft.wake();
  }
  dropLoads(id);
}

/** Whether a body that it bears on keeps it awake. */
export function bearsOnAwakeBody(soft: SoftBody): bool {
  for (let i = 0; i < state.softLoads.length; i++) {
    const load = state.softLoads.at(i);
    if (load.soft == soft.index && state.proxies.at(load.body).slot != 0) return true;
  }
  return false;
}

/** Those on one body, and those of soft bodies that are gone. What is left of each pair wakes. */
function dropLoads(id: i32): void {
  const loads = state.softLoads;
  let kept = 0;
  for (let i = 0; i < loads.length; i++) {
    const load = loads.at(i);
    const soft = state.softBodies.at(load.soft);
    if (!soft.isPresent || !state.bodies.at(load.body).isDynamic) wakeBody(load.body);
    else if (load.body == id) soft.wake();
    else loads.put(kept++, load);
  }
  loads.length = kept;
}

function isDisturbed(soft: SoftBody): bool {
  for (let i = 0; i < state.movedBodies.length; i++) {
    const id = state.movedBodies.at(i);
    if (state.bodies.at(id).type == BodyType.Static && threatens(id, soft)) return true;
  }
  const bounds = soft.bounds.shift(soft.origin).grow(soft.model.hide.radius);
  const search = new BoxSearch(state.movingTree, bounds);
  for (let id = search.next(); id != NONE; id = search.next()) {
    const proxy = state.proxies.at(id);
    const body = state.bodies.at(id);
    const isStill = body.isDynamic ? body.restTime > 0 : proxy.has(ProxyFlag.Resting);
    if (proxy.slot != 0 && (!isStill || proxy.has(ProxyFlag.Moved)) && threatens(id, soft))
      return true;
  }
  return false;
}

function threatens(id: i32, soft: SoftBody): bool {
  return mayTouch(soft, state.bodies.at(id)) && isNear(soft, state.proxies.at(id).bounds);
}

/** Whether any of its surface may be in a box. */
function isNear(soft: SoftBody, bounds: Bounds): bool {
  const hide = soft.model.hide;
  const local = bounds.shift(soft.origin.negate()).grow(2 * hide.radius);
  if (!local.overlaps(soft.bounds)) return false;
  const wide = local.grow(hide.span);
  for (let i = 0; i < soft.model.particleCount; i++) {
    const point = soft.points.at(i).vector;
    if (wide.overlaps(new Bounds(point, point))) return true;
  }
  return false;
}
