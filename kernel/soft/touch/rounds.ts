// A step's substeps pass in rounds. One starts by finding the contacts that it may need, and ends by
// undoing any crossing that they did not prevent. Particles that stray on the way get new contacts.
import { lesser } from "../../math/scalar";
import { scratch } from "../../state/scratch";
import { wasMoved } from "./features";
import { searchFirstRound } from "./foresight";
import { countPressed } from "./heaps";
import { pairBodies, pairedBody, wakeMetBodies } from "./pairs";
import { foresee, hasStrays, longestRound, markStrays } from "./paths";
import { tracksOf } from "./refit";
import { search } from "./search";
import { isTangled, markTangles } from "./tangles";
import { NEW_ROUND_SHARE, SEARCH_PAUSE, SHORTEST_ROUND } from "./tuning";
import { forgetRepair, repairFaults } from "./zones";

/** Before the first substep. True if it has woken a body, and so must be done again. */
export function beginSoftContacts(): bool {
  const touch = scratch.soft.touch;
  pairBodies();
  if (touch.pairs.length == 0) return false;
  forgetRepair();
  planRound(0);
  searchFirstRound();
  markTangles();
  collectContacts();
  if (touch.anyTangled) dropContacts(false);
  return wakeMetBodies();
}

/** Before each later substep, given how many are done. */
export function findSoftContacts(done: i32): void {
  const touch = scratch.soft.touch;
  if (touch.pairs.length == 0) return;
  touch.clock = done;
  let isNewRound = done == touch.roundEnd;
  if (!isNewRound) {
    const isEarly = done - touch.searchedAt < substepsIn(SEARCH_PAUSE);
    const isLate = touch.roundEnd - done <= substepsIn(SHORTEST_ROUND);
    if (!hasStrays(isEarly || isLate)) return;
    isNewRound = markStrays() > NEW_ROUND_SHARE;
  }
  if (isNewRound) {
    planRound(done);
    touch.contacts.length = 0;
    forgetRepair();
  } else {
    foresee(1, touch.roundEnd - done);
    dropContacts(true);
  }
  touch.searchedAt = done;
  search(i32(!isNewRound), true);
  collectContacts();
  if (repairFaults()) {
    foresee(1, touch.roundEnd - done);
    dropContacts(true);
    search(1, true);
    collectContacts();
  }
  if (touch.anyTangled) dropContacts(false);
  forgetRepair();
  if (isNewRound) dropAnchors();
}

/** After the last substep. Its search looks ahead to the next step's first round. */
export function finishSoftContacts(): void {
  const touch = scratch.soft.touch;
  countPressed();
  if (touch.pairs.length == 0) return;
  touch.clock = scratch.soft.substeps;
  planRound(0);
  touch.premises.length = 0;
  searchFirstRound();
  repairFaults();
  wakeMetBodies();
}

function substepsIn(time: f32): i32 {
  return max(1, i32(nearest<f32>(time / scratch.soft.substep)));
}

function planRound(done: i32): void {
  const soft = scratch.soft;
  const touch = soft.touch;
  const length = i32(lesser(longestRound() / soft.substep, f32(soft.substeps)));
  touch.searchedAt = done;
  const left = soft.substeps - done;
  const longest = max(length, substepsIn(SHORTEST_ROUND));
  const rounds = (left + longest - 1) / longest;
  // Rounds of like length stray less than a long one and a short one.
  touch.roundEnd = done + (left + rounds - 1) / rounds;
  foresee(0, touch.roundEnd - done);
}

/** Only a search of all faces vouches for new anchors. */
function dropAnchors(): void {
  for (let i = 0; i < scratch.soft.touch.paired.length; i++) {
    const tracks = tracksOf(pairedBody(i));
    const points = pairedBody(i).points;
    for (let j = pairedBody(i).model.particleCount - 1; j >= 0; j--)
      tracks.at(j).anchor = points.at(j).vector;
  }
}

/** Adds what the search found in the order of its seeds, which does not depend on the threads. */
function collectContacts(): void {
  const touch = scratch.soft.touch;
  let end = touch.contacts.length;
  for (let i = 0; i < touch.seeds.length; i++) {
    const count = touch.seeds.at(i).count;
    touch.seeds.at(i).next = end;
    if (count > 0) touch.pairs.at(touch.seeds.at(i).pair).hasMet = 1;
    end += count;
  }
  touch.contacts.resize(end);
  for (let i = 0; i < touch.found.length; i++) {
    const seed = touch.seeds.at(touch.found.at(i).seed);
    touch.contacts.put(seed.next, touch.found.at(i));
    seed.next += 1;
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
