// Keeps each contact's features a thickness apart: C = n · Σ wᵢ xᵢ − target, with Coulomb friction.
// Contacts share too many particles to colour well, so they are solved one by one, in a fixed order.
import { FloatWide } from "../../math/float-wide";
import { greater, lesser, square, TINY } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftContact } from "./contact";
import { findNearest, NearestWide } from "./nearest";
import { findGives, findSupports, isOnRigidBody, notePush } from "./supports";
import {
  MAX_CONTACT_PASSES,
  MET_SHARE,
  PARTING_SPEED,
  PRESSED_SHARE,
  SETTLED_SHARE,
  SLIDE_SHARE,
} from "./tuning";

/** Gives the deepest overlap that it found on particles that a rigid body supports. */
export function solveSoftContacts(): f32 {
  const touch = scratch.soft.touch;
  const contacts = touch.contacts.items;
  const count = touch.contacts.length;
  touch.pressed.reset(count);
  if (count == 0) return 0;
  findSupports();
  const points = state.softPoints.items;
  const parting = PARTING_SPEED * scratch.soft.substep;
  const pressed = touch.pressed.items;
  let pressedCount = 0;
  let deepest: f32 = 0;
  let worst: f32 = 0;
  for (let i = 0; i < count; i++) {
    const contact = contacts.at(i);
    contact.target = lesser(contact.target + parting, contact.thickness);
    const span = contact.span(points);
    const gap = span.dot(contact.normal);
    const spare = greater(gap - contact.thickness, 0);
    const slideSquared = span.lengthSquared() - square(gap);
    const isStale = slideSquared > square(SLIDE_SHARE * contact.thickness + 2 * spare);
    pressed.put(pressedCount, i);
    pressedCount += i32(isStale) | i32(spare < PRESSED_SHARE * contact.thickness);
    if (!(i32(isStale) | i32(gap < contact.target))) continue;
    if (isStale) relocate(contact);
    const depth = separate(contact);
    if (depth > deepest && isOnRigidBody(contact)) deepest = depth;
    if (depth > SETTLED_SHARE * contact.target) worst = greater(worst, depth);
  }
  touch.pressed.length = pressedCount;
  settle(worst);
  return deepest;
}

/**
 * Goes over the pressed contacts again, given the worst overlap that was left unsettled. Supports make
 * a particle heavy in one contact and light in the next, so a pass may multiply it. That pass is the last.
 */
function settle(atFirst: f32): void {
  const touch = scratch.soft.touch;
  const contacts = touch.contacts.items;
  const points = state.softPoints.items;
  let worst = atFirst;
  for (let pass = 1; pass < MAX_CONTACT_PASSES && worst > 0 && worst <= atFirst; pass++) {
    worst = 0;
    for (let i = 0, count = touch.pressed.length; i < count; i++) {
      const contact = contacts.at(touch.pressed.at(i));
      if (contact.span(points).dot(contact.normal) >= MET_SHARE * contact.target) continue;
      const depth = separate(contact);
      if (depth > SETTLED_SHARE * contact.target) worst = greater(worst, depth);
    }
  }
}

/** Finds the nearest points again, as the substep began. Features that had crossed keep their side. */
function relocate(contact: SoftContact): void {
  const pairs = new NearestWide();
  for (let k = 0; k < 4; k++) {
    const corner = contact.at(scratch.soft.starts.items, k);
    pairs.corners.put(k, Vec3Wide.splat(corner.addScaled(contact.offset, f32(k < contact.split))));
  }
  const isInside = findNearest(pairs, contact.split) != 0;
  for (let k = 0; k < 4; k++) contact.weights.put(k, pairs.weights.at(k).lane(0));
  const span = pairs.span.lane(0);
  const distance = span.length();
  if (distance == 0) return;
  const hasCrossed = isInside && span.dot(contact.normal) < 0;
  contact.normal = span.scale((hasCrossed ? f32(-1) : f32(1)) / distance);
}

/** Gives how far it was from its target. */
function separate(contact: SoftContact): f32 {
  const points = state.softPoints.items;
  const span = contact.span(points);
  const depth = contact.target - span.dot(contact.normal);
  if (depth <= 0) return 0;
  const slip = span.sub(contact.span(scratch.soft.starts.items)).reject(contact.normal);
  const push = contact.normal.scale(depth).sub(slip.clampLength(contact.friction * depth));
  const gives = new ContactGives();
  const total = findGives(contact, gives.each);
  if (total < TINY) return 0;
  const move = FloatWide.of(push.x, push.y, push.z, 0).times(1 / total);
  for (let k = 0; k < 4; k++) {
    const point = points.at(contact.particles.at(k)).wide;
    point.copy(point.add(move.times(contact.weights.at(k) * gives.each.at(k))));
    notePush(contact.particles.at(k));
  }
  return depth;
}

class ContactGives {
  each: Inline<f32, 4>;
}
