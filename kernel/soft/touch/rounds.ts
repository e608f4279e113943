// A step's substeps pass in rounds. One starts by finding the contacts that it may need, lasts while
// the particles go as foreseen, and ends by undoing any crossing that its contacts did not prevent.
import { Bounds } from "../../math/bounds";
import { HUGE, lesser, square, TINY } from "../../math/scalar";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { Point } from "../point";
import { SoftBody } from "../records";
import { SoftContact } from "./contact";
import { includeVelocities, pairBodies, pairedBody, wakeMetBodies } from "./pairs";
import { tracksOf } from "./refit";
import { search } from "./search";
import { markSuspects } from "./suspects";
import { isTangled, markTangles } from "./tangles";
import {
  LEAST_MARGIN,
  MARGIN_TIME,
  MOST_MARGIN,
  ROUND_TRAVEL,
  SHORTEST_ROUND,
  STRAY_RATIO,
} from "./tuning";
import { repairFaults } from "./zones";

/** Before the step, wakes the soft bodies that awake ones are about to touch. */
export function wakeSoftNeighbors(): void {
  while (pairBodies(true)) {
    foresee(state.stepTime);
    search(0, true);
    noteMeetings();
    if (!wakeMetBodies()) return;
  }
}

/** Before each substep, given how many are done. */
export function findSoftContacts(done: i32): void {
  const soft = scratch.soft;
  const touch = soft.touch;
  if (done == 0) pairBodies(false);
  if (touch.pairs.length == 0) return;
  touch.clock = done;
  const shortest = max(1, i32(nearest<f32>(SHORTEST_ROUND / soft.substep)));
  if (done > 0 && done < touch.roundEnd && (done - touch.roundStart < shortest || !anyStrayed()))
    return;

  touch.roundStart = done;
  const length = i32(lesser(longestRound() / soft.substep, f32(soft.substeps)));
  touch.roundEnd = min(done + max(length, shortest), soft.substeps);
  foresee(f32(touch.roundEnd - done) * soft.substep);
  search(0, true);
  if (done == 0) markTangles();
  touch.contacts.length = 0;
  collectContacts();
  if (done > 0 && repairFaults()) {
    dropContacts(true);
    search(1, true);
    collectContacts();
  }
  if (touch.anyTangled) dropContacts(false);
  for (let i = 0; i < touch.paired.length; i++) dropAnchors(pairedBody(i));
}

/** After the last substep. */
export function finishSoftContacts(): void {
  const touch = scratch.soft.touch;
  if (touch.pairs.length == 0) return;
  touch.clock = scratch.soft.substeps;
  markSuspects();
  foresee(0);
  search(1, false);
  repairFaults();
  wakeMetBodies();
}

/** A longer one would sweep each face past too many others. */
function longestRound(): f32 {
  const velocities = Bounds.empty();
  let spacing = HUGE;
  for (let i = 0; i < scratch.soft.touch.paired.length; i++) {
    includeVelocities(velocities, pairedBody(i));
    spacing = lesser(spacing, pairedBody(i).model.faces.spacing);
  }
  return (ROUND_TRAVEL * spacing) / (velocities.size().length() + TINY);
}

/** The faster a particle goes, the further from its path something can knock it. */
function foresee(time: f32): void {
  const touch = scratch.soft.touch;
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const motions = body.particles.of<Point>(touch.motions);
    const velocities = body.velocities;
    const spacing = time > 0 ? touch.members.at(body.index).spacing : f32(0);
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      const velocity = velocities.at(j).vector;
      const margin = LEAST_MARGIN * spacing + MARGIN_TIME * velocity.length();
      motions.at(j).vector = velocity.scale(time);
      motions.at(j).weight = lesser(margin, MOST_MARGIN * spacing);
    }
  }
}

function anyStrayed(): bool {
  const touch = scratch.soft.touch;
  const share = f32(touch.clock - touch.roundStart) / f32(touch.roundEnd - touch.roundStart);
  for (let i = 0; i < touch.paired.length; i++) {
    const body = pairedBody(i);
    const motions = body.particles.of<Point>(touch.motions);
    const tracks = tracksOf(body);
    const points = body.points;
    for (let j = body.model.particleCount - 1; j >= 0; j--) {
      const foreseen = tracks.at(j).anchor.addScaled(motions.at(j).vector, share);
      if (
        points.at(j).vector.sub(foreseen).lengthSquared() >
        square(STRAY_RATIO * motions.at(j).weight)
      )
        return true;
    }
  }
  return false;
}

function dropAnchors(body: SoftBody): void {
  const tracks = tracksOf(body);
  const points = body.points;
  for (let i = body.model.particleCount - 1; i >= 0; i--) {
    tracks.at(i).anchor = points.at(i).vector;
    tracks.at(i).zone = NONE;
    tracks.at(i).movedAt = 0;
  }
}

function noteMeetings(): void {
  const touch = scratch.soft.touch;
  for (let i = 0; i < touch.seeds.length; i++)
    if (touch.seeds.at(i).count > 0) touch.pairs.at(touch.seeds.at(i).pair).hasMet = 1;
}

/** Adds what the search found in the order of its seeds, which does not depend on the threads. */
function collectContacts(): void {
  const touch = scratch.soft.touch;
  noteMeetings();
  let end = touch.contacts.length;
  for (let i = 0; i < touch.seeds.length; i++) {
    const count = touch.seeds.at(i).count;
    touch.seeds.at(i).count = end;
    end += count;
  }
  touch.contacts.resize(end);
  for (let i = 0; i < touch.found.length; i++) {
    const seed = touch.seeds.at(touch.found.at(i).seed);
    touch.contacts.put(seed.count, touch.found.at(i));
    seed.count += 1;
  }
}

/** Drops those that a repair has moved, or else those within a tangle. */
function dropContacts(ifMoved: bool): void {
  const contacts = scratch.soft.touch.contacts;
  let kept = 0;
  for (let i = 0; i < contacts.length; i++) {
    const contact = contacts.at(i);
    if (ifMoved ? wasMoved(contact) : isTangled(contact.particles, contact.split, 4)) continue;
    contacts.put(kept++, contact);
  }
  contacts.length = kept;
}

function wasMoved(contact: SoftContact): bool {
  for (let k = 0; k < 4; k++)
    if (scratch.soft.touch.tracks.at(contact.particles.at(k)).movedAt > 0) return true;
  return false;
}
