// A light particle between a heavy one and a rigid body must pass the load on, which takes a
// solver of one pass hundreds of substeps. So it is marked, and counts as heavy in that direction.
import { LANES } from "../../math/float-wide";
import { greater, lesser, square } from "../../math/scalar";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point } from "../point";
import { SoftBody } from "../records";
import { SoftContact } from "./contact";
import { copyPoints, pairedBody } from "./pairs";
import { Track } from "./records";
import { tracksOf } from "./refit";
import { FIRM_GIVE, SUPPORT_COSINE } from "./tuning";

/** Just before the rigid contacts of a substep. */
export function watchForSupports(): void {
  const touch = scratch.soft.touch;
  if (touch.contacts.length == 0) return;
  touch.unsupported.reset(state.softPoints.length);
  for (let i = 0; i < touch.paired.length; i++) copyPoints(pairedBody(i), touch.unsupported);
}

/** Just after them. */
export function findSupports(): void {
  const touch = scratch.soft.touch;
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const before = body.particles.of<Point>(touch.unsupported);
    const points = body.points;
    const tracks = tracksOf(body);
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      if (!(points.at(j).wide.sub(before.at(j).wide).abs().positive().bits() & 7)) continue;
      tracks.at(j).support = points.at(j).vector.sub(before.at(j).vector);
      tracks.at(j).supportedAt = touch.clock;
      tracks.at(j).layer = 0;
    }
  }
}

export function notePush(particle: i32): void {
  scratch.soft.touch.pushedAt.put(particle / LANES, scratch.soft.substepNumber);
}

/** Whether soft contacts have moved any of four particles in a row in this substep. */
export function wasPushed(body: SoftBody, first: i32): bool {
  const block = (body.particles.first + first) / LANES;
  return scratch.soft.touch.pushedAt.at(block) == scratch.soft.substepNumber;
}

export function isSupported(track: Track): bool {
  return track.supportedAt >= scratch.soft.touch.clock - 1;
}

export function isOnRigidBody(contact: SoftContact): bool {
  for (let k = 0; k < 4; k++) {
    const track = scratch.soft.touch.tracks.at(contact.particles.at(k));
    if (isSupported(track) && track.layer == 0) return true;
  }
  return false;
}

/**
 * Fills in each particle's 1 / mass, and gives the contact's. One that is pressed into its support
 * changes places in the ratio of masses with a heavier one that presses it, and supports that in turn.
 * Where both sides are supported, the one that is nearer to a rigid body holds.
 */
export function findGives(contact: SoftContact, gives: Span<f32>): f32 {
  const touch = scratch.soft.touch;
  let held = NONE;
  let layer = i32.MAX_VALUE;
  let total: f32 = 0;
  for (let k = 0; k < 4; k++) {
    const particle = contact.particles.at(k);
    const track = touch.tracks.at(particle);
    const weight = contact.weights.at(k);
    gives.put(k, state.softPoints.at(particle).weight * track.freedom);
    total += square(weight) * gives.at(k);
    if (!isSupported(track) || track.layer >= layer) continue;
    const into = -weight * track.support.dot(contact.normal);
    if (into <= SUPPORT_COSINE * abs(weight) * track.support.length()) continue;
    held = k;
    layer = track.layer;
  }
  if (held == NONE) return total;
  const isFirstHeld = held < contact.split;
  let pressing: f32 = 0;
  for (let k = 0; k < 4; k++) {
    if (k < contact.split == isFirstHeld) continue;
    pressing = greater(pressing, gives.at(k));
    const track = touch.tracks.at(contact.particles.at(k));
    if (track.supportedAt == touch.clock) continue;
    track.support = contact.normal.scale(isFirstHeld ? -1 : 1);
    track.supportedAt = touch.clock;
    track.layer = layer + 1;
  }
  const share = layer == 0 ? FIRM_GIVE : f32(1);
  total = 0;
  for (let k = 0; k < 4; k++) {
    if (k < contact.split == isFirstHeld && pressing > 0 && gives.at(k) > 0)
      gives.put(k, share * lesser(gives.at(k), square(pressing) / gives.at(k)));
    total += square(contact.weights.at(k)) * gives.at(k);
  }
  return total;
}
