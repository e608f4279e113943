// A round's search rules out the pairs that stay apart if all goes as foreseen, and its contacts
// keep the others apart. So the step's last check looks only where one of those two has failed.
import { greater, HUGE, lesser, square } from "../../math/scalar";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point } from "../point";
import { SoftContact } from "./contact";
import { pairedBody } from "./pairs";
import { tracksOf } from "./refit";
import { CLEARANCE_SHARE, EDGE_SHARE } from "./tuning";

/** Marks their particles as the first pass of a repair would. */
export function markSuspects(): void {
  const touch = scratch.soft.touch;
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const motions = body.particles.of<Point>(touch.motions);
    const tracks = tracksOf(body);
    const points = body.points;
    const radii = body.model.radii;
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      const stray = points.at(j).vector.sub(tracks.at(j).anchor).sub(motions.at(j).vector);
      // Of two that close the gap that the search allowed for, one has gone half of it.
      const allowed = (EDGE_SHARE - CLEARANCE_SHARE) * radii.at(j) + 0.5 * motions.at(j).weight;
      tracks.at(j).movedAt = i32(stray.lengthSquared() > square(allowed));
    }
  }
  for (let i = 0; i < touch.contacts.length; i++) {
    const contact = touch.contacts.at(i);
    if (planeGap(contact) > CLEARANCE_SHARE * contact.thickness) continue;
    for (let k = 0; k < 4; k++) touch.tracks.at(contact.particles.at(k)).movedAt = 1;
  }
}

/** Between the whole of one feature and the whole of the other, along the normal. */
function planeGap(contact: SoftContact): f32 {
  let low = HUGE;
  let high = -HUGE;
  for (let k = 0; k < 4; k++) {
    const height = contact.at(state.softPoints.items, k).dot(contact.normal);
    if (k < contact.split) low = lesser(low, height);
    else high = greater(high, height);
  }
  return low - high + contact.offset.dot(contact.normal);
}
