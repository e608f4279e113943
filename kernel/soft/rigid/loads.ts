// The force of a soft body on a dynamic one lasts into the next rigid solve, so that joints and
// contacts bear it, and a crate that rests in a hammock does not fall and rise in every step.
import { lesser, square, TINY } from "../../math/scalar";
import { Vec3 } from "../../math/vec3";
import { Body, ProxyFlag } from "../../state/body";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftBody } from "../records";
import { meetingOf } from "./meetings";
import { brace } from "./bracing";
import { expectNext } from "./obstacle";
import { Meeting } from "./records";
import { takeOnRiders } from "./riders";
import {
  EXPECTED_GROWTH,
  LOAD_DAMPING,
  MOST_GROUNDED_LOAD,
  SWEEPING_RATE,
  USUAL_GRAVITY,
} from "./tuning";

/** One number for a force and a torque. */
export function sizeOfLoad(body: Body, force: Vec3, torque: Vec3): f32 {
  return force.length() + torque.length() / body.outerRadius;
}

/**
 * The force with which a body that has this `move` in a substep may only be sweeping a curtain along.
 * That is no load, and loans for it would make the curtain cling. What falls into a sling needs them
 * at once, so only level motion counts.
 */
export function sweepingForce(soft: SoftBody, move: Vec3): f32 {
  if (!scratch.softRigid.spreads.at(soft.index).isCurtain) return 0;
  const velocity = move.scale(1 / scratch.soft.substep).sub(scratch.soft.flights.at(soft.index));
  return SWEEPING_RATE * soft.model.hide.mass * velocity.reject(state.gravity.normalize()).length();
}

/** How many times its own weight presses on a body that hangs from pins. */
function burdenOf(soft: SoftBody): f32 {
  let peak = soft.burden.peak;
  for (let i = 0; i < state.softLoads.length && soft.pins.count > 0; i++)
    if (state.softLoads.at(i).soft == soft.index) peak += state.softLoads.at(i).peak;
  return peak / (USUAL_GRAVITY * soft.model.hide.mass);
}

/** The rate at which a body's own motion dies away. Taut under a load, its threads rub harder. */
export function dampingOf(soft: SoftBody): f32 {
  return soft.model.damping * (burdenOf(soft) > 1 ? LOAD_DAMPING : 1);
}

/** Before the rigid solve. */
export function applySoftLoads(): void {
  for (let i = 0; i < state.softLoads.length; i++) {
    const load = state.softLoads.at(i);
    if (state.proxies.at(load.body).slot == 0) continue;
    const body = state.bodies.at(load.body);
    body.force = body.force.add(load.force);
    body.torque = body.torque.add(load.torque);
    state.proxies.at(load.body).set(ProxyFlag.Borne, true);
  }
}

/** Moves the awake soft bodies' loads to their meetings. */
export function takeUpLoads(): void {
  const loads = state.softLoads;
  let kept = 0;
  for (let i = 0; i < loads.length; i++) {
    const load = loads.at(i);
    const soft = state.softBodies.at(load.soft);
    if (!soft.isAwake) {
      loads.put(kept++, load);
      continue;
    }
    const index = meetingOf(soft, load.body);
    const meeting = scratch.softRigid.meetings.at(index);
    const obstacle = meeting.obstacle;
    obstacle.move.expected = obstacle.move.expected.add(load.force);
    obstacle.turn.expected = obstacle.turn.expected.add(load.torque);
    obstacle.isPushed = 1;
    meeting.expected = sizeOfLoad(obstacle.body, load.force, load.torque);
    meeting.force = load.force;
    meeting.torque = load.torque;
    meeting.peak = load.peak;
    state.proxies.at(load.body).set(ProxyFlag.Borne, false);
  }
  loads.length = kept;
  const obstacles = scratch.softRigid.obstacles;
  for (let i = 0; i < obstacles.length; i++) {
    if (obstacles.at(i).body.jointCount > 0) brace(obstacles.at(i));
    else takeOnRiders(obstacles.at(i));
  }
}

export function storeLoad(meeting: Meeting): void {
  const body = meeting.obstacle.body;
  const scale: f32 = 1 / (square(scratch.soft.substep) * f32(scratch.soft.substeps));
  const size = scale * sizeOfLoad(body, meeting.pushes, meeting.twists);
  if (!isFinite(size)) return;
  // A blow is over by the next step, and expecting it again would fling the body at its neighbours.
  let most: f32 = 2 * meeting.expected + EXPECTED_GROWTH * meeting.obstacle.mass;
  if (meeting.obstacle.footing.lengthSquared() > 0)
    most = lesser(most, MOST_GROUNDED_LOAD * body.mass);
  const share = lesser(1, most / (size + TINY));
  const load = state.softLoads.at(state.softLoads.extend());
  load.soft = meeting.softIndex;
  load.body = meeting.obstacle.id;
  const trust = meeting.obstacle.trust;
  load.force = meeting.force.lerp(meeting.pushes.scale(scale * share), trust);
  load.torque = meeting.torque.lerp(meeting.twists.scale(scale * share), trust);
  load.peak = meeting.peak;
  meeting.obstacle.isPushed = 1;
  expectNext(meeting.obstacle, load.force, load.torque);
}
