// Finds the faces that may meet, by walking two trees, or one against itself, four lanes by four.
import { FloatWide, LANES } from "../../math/float-wide";
import { Vec3Wide } from "../../math/vec3-wide";
import { parallel, Task } from "../../parallel";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { compareFaces, foldedLanes } from "./faces";
import { flush } from "./features";
import { Encounter } from "./encounter";
import { FacePatch, PatchBounds, SearchSeed } from "./records";
import { refit } from "./refit";
import { SEED_LEVEL } from "./tuning";

/** Lists the faults and, if they are wanted, the contacts, of the faces moved since a pass. */
export function search(since: i32, wantsContacts: bool): void {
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
  for (;;) {
    touch.found.length = 0;
    touch.faults.length = 0;
    parallel(Task.SearchFaces, 0, touch.seeds.length);
    const found = touch.found.length;
    const faults = touch.faults.length;
    if (found <= touch.found.capacity && faults <= touch.faults.capacity) return;
    touch.found.reset(2 * found);
    touch.faults.reset(2 * faults);
  }
}

export function searchFaces(begin: i32, end: i32): void {
  const encounter = new Encounter();
  for (let i = begin; i < end; i++) {
    const seed = scratch.soft.touch.seeds.at(i);
    if (i == begin || seed.pair != encounter.pair) encounter.open(seed.pair);
    encounter.seed = i;
    encounter.count = 0;
    encounter.faultCount = 0;
    descend(encounter, seed.a, seed.b, -1);
    flush(encounter, encounter.vertices);
    flush(encounter, encounter.edges);
    seed.count = encounter.count;
  }
}

/** Two patches that are no higher than `seedLevel` are left for the threads. */
function descend(encounter: Encounter, a: i32, b: i32, seedLevel: i32): void {
  const first = encounter.a.tree.patches.at(a);
  const second = encounter.b.tree.patches.at(b);
  const level = max(first.level, second.level);
  if (level <= seedLevel) {
    scratch.soft.touch.seeds.push(new SearchSeed(encounter.pair, a, b, 0));
    return;
  }
  const boundsA = encounter.a.bounds.at(a);
  const boundsB = encounter.b.bounds.at(b);
  // Bit 4i + j stands for lane i of the first and lane j of the second.
  let lanes = ((1 << second.laneCount) - 1) * (0x1111 >> (LANES * (LANES - first.laneCount)));
  lanes &= (boundsB.changed * 0x1111) | rowsOf(boundsA.changed);
  const joins = encounter.isOneBody ? joinsOf(first, b) : 0;
  if (encounter.isOneBody && a == b) lanes &= level == 0 ? 0x08ce : 0x8cef;
  // A connected piece that faces one way throughout cannot touch itself.
  if (joins) lanes &= ~(joins & boundsA.facingAlike(boundsB));
  if (joins && level == 0) lanes = foldedLanes(encounter.a, a, b, lanes);
  if (lanes) lanes = overlapping(encounter, boundsA, boundsB, lanes);
  if (level == 0) {
    if (lanes) compareFaces(encounter, a, b, lanes, joins);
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

function joinsOf(patch: FacePatch, other: i32): i32 {
  for (let i = 0; i < patch.neighborCount; i++)
    if (patch.neighbors.at(i) == other) return patch.joins.at(i);
  return 0;
}

/** Only the motion of one against the other widens the boxes, so cloth on a train costs no more. */
function overlapping(encounter: Encounter, a: PatchBounds, b: PatchBounds, lanes: i32): i32 {
  let result = 0;
  for (let i = 0; i < LANES; i++) {
    if (!((lanes >> (LANES * i)) & 15)) continue;
    const forth = Vec3Wide.splat(a.motion.above.lane(i)).add(b.motion.below).max(Vec3Wide.zero());
    const back = Vec3Wide.splat(a.motion.below.lane(i)).add(b.motion.above).max(Vec3Wide.zero());
    const above = Vec3Wide.splat(a.place.above.lane(i)).add(encounter.offset).add(b.place.below);
    const below = Vec3Wide.splat(a.place.below.lane(i)).sub(encounter.offset).add(b.place.above);
    const depths = above.add(forth).min(below.add(back));
    const margin = FloatWide.splat(a.margin.lane(i)).max(b.margin);
    result |= depths.x.min(depths.y).min(depths.z).add(margin).positive().bits() << (LANES * i);
  }
  return result & lanes;
}
