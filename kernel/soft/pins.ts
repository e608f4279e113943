// Pins to points in space, and to static and kinematic bodies. Their particles have no weight.
import { Pose } from "../math/pose";
import { Vec3 } from "../math/vec3";
import { NONE } from "../memory/list";
import { state } from "../state/state";
import { SoftBody, SoftPin } from "./records";

function pinOf(body: SoftBody, index: i32): SoftPin {
  return body.pins.of<SoftPin>(state.softPins).at(index);
}

function isFirm(pin: SoftPin): bool {
  return pin.body == NONE || !state.bodies.at(pin.body).isDynamic;
}

/** From the particle to where its pin is, with the pin's body at `pose`. */
function gapTo(body: SoftBody, pin: SoftPin, pose: Pose): Vec3 {
  const target = pose.position.sub(body.origin).add(pose.rotation.rotate(pin.anchor));
  return target.sub(body.points.at(pin.particle).vector);
}

function gapOf(body: SoftBody, pin: SoftPin): Vec3 {
  if (pin.body != NONE) return gapTo(body, pin, state.bodies.at(pin.body).pose);
  return pin.anchor.sub(body.origin).sub(body.points.at(pin.particle).vector);
}

/** Gives each firmly pinned particle the velocity that takes it to its pin in this step. */
export function aimPins(body: SoftBody, meanVelocity: Vec3): void {
  const sum = Vec3.zero();
  let count = 0;
  for (let i = 0; i < body.pins.count; i++) {
    const pin = pinOf(body, i);
    const point = body.points.at(pin.particle);
    point.weight = isFirm(pin) ? 0 : body.model.rest.at(pin.particle).weight;
    if (point.weight > 0) continue;
    const velocity = gapOf(body, pin).scale(1 / state.stepTime);
    body.velocities.at(pin.particle).vector = velocity;
    sum.copy(sum.add(velocity));
    count++;
  }
  if (count > 0) meanVelocity.copy(sum.scale(1 / f32(count)));
  body.firmPinCount = count;
}

/** Whether it is a sheet whose pins are all within half an edge of one line. */
export function hangsFromLine(body: SoftBody): bool {
  if (body.pins.count == 0 || body.model.linkCount == 0) return false;
  const first = firstPinned(body);
  const farthest = Vec3.zero();
  for (let i = 1; i < body.pins.count; i++) {
    const way = body.points.at(pinOf(body, i).particle).vector.sub(first);
    if (way.lengthSquared() > farthest.lengthSquared()) farthest.copy(way);
  }
  return arePinsAlong(body, farthest.normalize(), 0.5 * body.model.hide.span);
}

export function firstPinned(body: SoftBody): Vec3 {
  return body.points.at(pinOf(body, 0).particle).vector;
}

/** Whether they are all within `slack` of the line that goes this way through the first. */
export function arePinsAlong(body: SoftBody, along: Vec3, slack: f32): bool {
  for (let i = 1; i < body.pins.count; i++) {
    const way = body.points.at(pinOf(body, i).particle).vector.sub(firstPinned(body));
    if (way.reject(along).length() > slack) return false;
  }
  return true;
}

/** A body whose pins have all been put down more than its size away goes along, and is not flung. */
export function followTeleport(body: SoftBody): void {
  if (body.pins.count == 0) return;
  const size = body.bounds.size().length();
  const sum = Vec3.zero();
  for (let i = 0; i < body.pins.count; i++) {
    const pin = pinOf(body, i);
    if (pin.body == NONE) return;
    const jump = gapTo(body, pin, state.bodies.at(pin.body).previousPose());
    if (jump.length() <= size) return;
    sum.copy(sum.add(jump));
  }
  body.origin = body.origin.addScaled(sum, 1 / f32(body.pins.count));
}

/** Whether a body that a sleeper is firmly pinned to has left it by more than `slack`. */
export function havePinsMoved(body: SoftBody, slack: f32): bool {
  for (let i = 0; i < body.pins.count; i++) {
    const pin = pinOf(body, i);
    if (pin.body != NONE && isFirm(pin) && gapOf(body, pin).length() > slack) return true;
  }
  return false;
}
