import { updateRest } from "../bodies/sleep";
import { undoTunnelling } from "../bodies/tunnelling";
import { foresee } from "../broadphase/proxies";
import { Mat3 } from "../math/mat3";
import { addressOf, square, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { ProxyFlag, Travel } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { MAX_DISTANCE, MAX_SPEED } from "../tuning";
import { SolverBody } from "./solver-body";

/** Writes the step's result to the awake bodies, and gets them ready for the next. */
export function storeBodies(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const id = scratch.members.at(i);
    // Kinematic bodies take part in every level, of which 0 is the last.
    if (scratch.timing.level == 0 || scratch.solverSlots.at(id) > 0)
      storeBody(id, scratch.solverBodies.at(i + 1));
  }
}

function storeBody(id: i32, solved: SolverBody): void {
  const body = state.bodies.at(id);
  const proxy = state.proxies.at(id);
  const path = solved.shift.linearPart;
  const unwhiten = unwhitenOf(solved);
  const swing = body.swingOf(unwhiten.apply(solved.shift.angularPart));
  const center = body.center.add(path);
  const rotation = solved.rest.turn.mul(body.pose.rotation).normalize();
  const velocity = solved.velocity.linearPart;
  const spin = unwhiten.apply(solved.velocity.angularPart);

  body.previousCenter = body.center;
  body.previousRotation = body.pose.rotation;
  body.force = Vec3.zero();
  body.torque = Vec3.zero();
  const sum = swing + rotation.dot(rotation) + velocity.lengthSquared() + spin.lengthSquared();
  const mostSpin = scratch.timing.mostSpin;
  const isCapped = velocity.length() > 1.1 * MAX_SPEED || spin.length() > 1.1 * mostSpin;
  // A jointed body seldom reaches a cap honestly. If it does so again, it is believed.
  const isTorn = isCapped && body.jointCount > 0 && body.isDynamic && body.failures == 0;
  if (!isFinite(sum) || !(center.lengthSquared() < square(MAX_DISTANCE)) || isTorn) {
    proxy.set(ProxyFlag.Unstable, true);
    return;
  }
  body.failures = i32(isCapped);
  body.moveCenter(center, rotation);
  proxy.last = new Travel(path, swing);
  if (body.isDynamic) {
    body.velocity = velocity.clampLength(MAX_SPEED);
    body.angularVelocity = spin.clampLength(mostSpin);
    if (isCapped) proxy.set(ProxyFlag.Capped, true);
    if (!body.isSensor && path.length() + swing > 0.5 * body.shape.innerRadius) {
      undoTunnelling(id, state.staticTree);
    }
  }
  foresee(body, proxy);
  if (state.allowsSleep) updateRest(body, proxy);
}

function unwhitenOf(body: SolverBody): Mat3 {
  const x = view<Vec3>(addressOf(body.rest.response.at(0)));
  const y = view<Vec3>(addressOf(body.rest.response.at(1)));
  const z = view<Vec3>(addressOf(body.rest.response.at(2)));
  return new Mat3(x, y, z);
}
