// A light particle between a heavy one and a rigid body must pass the load on, which takes a
// solver of one pass hundreds of substeps. So it is marked, and counts as heavy in that direction.
import { addressOf, greater, lesser, square } from "../../math/scalar";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point } from "../point";
import { SoftContact } from "./contact";
import { pairedBody } from "./pairs";
import { Track } from "./records";
import { tracksOf } from "./refit";
import { SUPPORT_COSINE } from "./tuning";

/** Just before the rigid contacts of a substep. */
export function watchForSupports(): void {
  const touch = scratch.soft.touch;
  if (touch.contacts.length == 0) return;
  touch.unsupported.reset(state.softPoints.length);
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const bytes = usize(body.particles.count) * sizeOf<Point>();
    memory.copy(
      addressOf(body.particles.of<Point>(touch.unsupported)),
      addressOf(body.points),
      bytes,
    );
  }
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
      tracks.at(j).support = points.at(j).vector.sub(before.at(j).vector).normalize();
      tracks.at(j).supportedAt = touch.clock;
    }
  }
}

export function isSupported(track: Track): bool {
  return track.supportedAt >= scratch.soft.touch.clock - 1;
}

/**
 * Fills in each particle's 1 / mass, and gives the contact's. One that is pressed into its support
 * changes places in the ratio of masses with a heavier one that presses it, and supports that in turn.
 */
export function findGives(contact: SoftContact, gives: Span<f32>): f32 {
  const touch = scratch.soft.touch;
  let held = 0;
  let total: f32 = 0;
  for (let k = 0; k < 4; k++) {
    const particle = contact.particles.at(k);
    const track = touch.tracks.at(particle);
    const weight = contact.weights.at(k);
    gives.put(k, state.softPoints.at(particle).weight * track.freedom);
    total += square(weight) * gives.at(k);
    if (
      isSupported(track) &&
      weight * track.support.dot(contact.normal) < -SUPPORT_COSINE * abs(weight)
    )
      held |= 1 << k;
  }
  if (!held) return total;
  const isFirstHeld = ctz(held) < contact.split;
  let pressing: f32 = 0;
  for (let k = 0; k < 4; k++) {
    if (k < contact.split == isFirstHeld) continue;
    pressing = greater(pressing, gives.at(k));
    const track = touch.tracks.at(contact.particles.at(k));
    if (track.supportedAt == touch.clock) continue;
    track.support = contact.normal.scale(isFirstHeld ? -1 : 1);
    track.supportedAt = touch.clock;
  }
  total = 0;
  for (let k = 0; k < 4; k++) {
    if (k < contact.split == isFirstHeld && pressing > 0 && gives.at(k) > 0)
      gives.put(k, lesser(gives.at(k), square(pressing) / gives.at(k)));
    total += square(contact.weights.at(k)) * gives.at(k);
  }
  return total;
}
