// Finds the faces that may meet, by walking two trees, or one against itself, four lanes by four.
import { FloatWide, LANES } from "../../math/float-wide";
import { addressOf, view } from "../../math/scalar";
import { Vec3Wide } from "../../math/vec3-wide";
import { parallel, Task } from "../../parallel";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { compareFaces } from "./faces";
import { facingAlike } from "./facings";
import { flush } from "./features";
import { Encounter, Party } from "./encounter";
import { PatchBounds, SearchSeed } from "./records";
import { changedLanes, refit } from "./refit";
import { FOLD_SHARE, SEED_LEVEL } from "./tuning";

/** Lists the faults and, if they are wanted, the contacts, of the faces moved since a pass. */
export function search(since: i32, wantsContacts: bool): void {
  if (wantsContacts) {
    scratch.soft.touch.premises.length = 0;
    scratch.soft.touch.found.length = 0;
  }
  listSeeds(since, wantsContacts);
  searchSeeds();
}

export function listSeeds(since: i32, wantsContacts: bool): void {
  const touch = scratch.soft.touch;
  touch.since = since;
  touch.wantsContacts = i32(wantsContacts);
  for (let i = 0; i < touch.paired.length; i++) refit(state.softBodies.at(touch.paired.at(i)));
  touch.fittedAt = touch.clock;
  touch.seeds.length = 0;
  const encounter = new Encounter();
  for (let i = 0; i < touch.pairs.length; i++) {
    encounter.open(i);
    descend(
      encounter,
      encounter.a.tree.patchCount - 1,
      encounter.b.tree.patchCount - 1,
      SEED_LEVEL,
    );
  }
}

/** Adds to the contacts that have been found. */
export function searchSeeds(): void {
  const touch = scratch.soft.touch;
  const known = touch.found.length;
  for (;;) {
    touch.faults.length = 0;
    parallel(Task.SearchFaces, 0, touch.seeds.length);
    const found = touch.found.length;
    const faults = touch.faults.length;
    if (found <= touch.found.capacity && faults <= touch.faults.capacity) return;
    touch.found.length = known;
    touch.found.reserve(2 * found);
    touch.faults.reset(2 * faults);
  }
}

export function searchFaces(begin: i32, end: i32): void {
  const encounter = new Encounter();
  for (let i = begin; i < end; i++) {
    const seed = scratch.soft.touch.seeds.at(i);
    if (i == begin || seed.pair != encounter.pair) encounter.open(seed.pair);
    if (seed.isAdopted) continue;
    encounter.seed = i;
    encounter.count = 0;
    encounter.crossingCount = 0;
    descend(encounter, seed.a, seed.b, -1);
    flush(encounter, encounter.vertices);
    flush(encounter, encounter.edges);
    seed.count = encounter.count;
    seed.hasCrossings = i32(encounter.crossingCount > 0);
  }
}

/** Two patches that are no higher than `seedLevel` are left for the threads. */
function descend(encounter: Encounter, a: i32, b: i32, seedLevel: i32): void {
  const first = encounter.a.tree.patches.at(a);
  const second = encounter.b.tree.patches.at(b);
  const level = max(first.level, second.level);
  if (level <= seedLevel) {
    scratch.soft.touch.seeds.push(new SearchSeed(encounter.pair, a, b, 0, 0, 0));
    return;
  }
  const boundsA = encounter.a.bounds.at(a);
  const boundsB = encounter.b.bounds.at(b);
  // Bit 4i + j stands for lane i of the first and lane j of the second.
  let lanes = ((1 << second.laneCount) - 1) * (0x1111 >> (LANES * (LANES - first.laneCount)));
  lanes &=
    (changedLanes(encounter.b.changes, b) * 0x1111) | rowsOf(changedLanes(encounter.a.changes, a));
  const joins = encounter.isOneBody ? first.joinsWith(b) : 0;
  if (encounter.isOneBody && a == b) lanes &= level == 0 ? 0x08ce : 0x8cef;
  // A connected piece that faces one way throughout cannot touch itself.
  if (joins) lanes &= ~(joins & facingAlike(encounter.a.facings, a, b));
  if (lanes && joins && level == 0) lanes = foldedLanes(encounter.a, a, b, lanes);
  if (lanes) lanes = overlapping(encounter, boundsA, boundsB, lanes);
  if (level == 0) {
    if (lanes) compareFaces(encounter, a, b, lanes);
    return;
  }
  if (first.level < level) lanes = (lanes | (lanes >> 4) | (lanes >> 8) | (lanes >> 12)) & 15;
  if (second.level < level) lanes = (lanes | (lanes >> 1) | (lanes >> 2) | (lanes >> 3)) & 0x1111;
  for (; lanes; lanes &= lanes - 1) {
    const nextA = first.level < level ? a : first.firstChild + (ctz(lanes) >> 2);
    const nextB = second.level < level ? b : second.firstChild + (ctz(lanes) & 3);
    descend(encounter, nextA, nextB, seedLevel);
  }
}

/** Widens each of four bits to four. */
function rowsOf(bits: i32): i32 {
  return ((bits | (bits << 3) | (bits << 6) | (bits << 9)) & 0x1111) * 15;
}

/**
 * Of the pairs of faces in two adjoining blocks, those that may be folded onto each other. The
 * others' centres stay about as far apart as they are at rest. So can those of faces that are
 * crushed as well as folded, but they face opposite ways. A stretched face may reach any other.
 */
function foldedLanes(party: Party, a: i32, b: i32, lanes: i32): i32 {
  const mine = party.shapes.at(a);
  const others = party.shapes.at(b);
  const first = party.tree.blocks.at(a);
  const second = party.tree.blocks.at(b);
  let folded = rowsOf(mine.stretched) | (others.stretched * 0x1111);
  for (let i = 0; i < LANES; i++) {
    if (!((lanes >> (LANES * i)) & 15)) continue;
    const atRest = Vec3Wide.splat(first.center.lane(i)).sub(second.center).length();
    const now = Vec3Wide.splat(mine.now.center.lane(i)).sub(others.now.center).length();
    const then = Vec3Wide.splat(mine.then.center.lane(i)).sub(others.then.center).length();
    const slack = FloatWide.splat(first.height.lane(i)).min(second.height).times(FOLD_SHARE);
    const hasShifted = slack.atMost(now.sub(atRest).abs().max(atRest.sub(then)));
    const facing = Vec3Wide.splat(mine.now.normal.lane(i)).dot(others.now.normal);
    folded |= hasShifted.or(facing.negate().positive()).bits() << (LANES * i);
  }
  return folded & lanes;
}

/** Boxes that are apart the same way at both ends of the round never meet, however fast both go. */
function overlapping(encounter: Encounter, a: PatchBounds, b: PatchBounds, lanes: i32): i32 {
  for (let axis = 0; axis < 3 && lanes; axis++) {
    const mine = a.axes.at(axis);
    const theirs = b.axes.at(axis).clone();
    const offset = view<Span<FloatWide>>(addressOf(encounter.offset)).at(axis).clone();
    lanes &=
      mine.meets(0, theirs, offset) |
      mine.meets(1, theirs, offset) |
      mine.meets(2, theirs, offset) |
      mine.meets(3, theirs, offset);
  }
  return lanes;
}
