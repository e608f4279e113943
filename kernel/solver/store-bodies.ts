import { updateRest } from "../bodies/sleep";
import { foresee } from "../broadphase/proxies";
import { Mat3 } from "../math/mat3";
import { addressOf, view } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { Travel } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { MAX_SPEED, MAX_TURN } from "../tuning";
import { SolverBody } from "./solver-body";

/** Writes the step's result to the awake bodies, and gets them ready for the next. */
export function storeBodies(begin: i32, end: i32): void {
  for (let i = begin; i < end; i++) {
    const id = state.awakeBodies.at(i);
    const body = state.bodies.at(id);
    const proxy = state.proxies.at(id);
    const solved = scratch.solverBodies.at(i + 1);
    const path = solved.shift.linearPart;
    const unwhiten = unwhitenOf(solved);
    const angle = unwhiten.apply(solved.shift.angularPart).length();

    body.previousCenter = body.center;
    body.previousRotation = body.pose.rotation;
    body.moveCenter(body.center.add(path), solved.turn.mul(body.pose.rotation).normalize());
    if (body.isDynamic) {
      body.velocity = solved.velocity.linearPart.clampLength(MAX_SPEED);
      const spin = unwhiten.apply(solved.velocity.angularPart);
      body.angularVelocity = spin.clampLength(MAX_TURN / scratch.timing.substep);
    }
    body.force = Vec3.zero();
    body.torque = Vec3.zero();
    proxy.last = new Travel(path, angle * body.turnRadius);
    foresee(body, proxy);
    if (state.allowsSleep) updateRest(body, proxy);
  }
}

function unwhitenOf(body: SolverBody): Mat3 {
  const x = view<Vec3>(addressOf(body.response.at(0)));
  const y = view<Vec3>(addressOf(body.response.at(1)));
  const z = view<Vec3>(addressOf(body.response.at(2)));
  return new Mat3(x, y, z);
}
