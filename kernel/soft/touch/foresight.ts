// The search that checks the end of a step also finds the next one's contacts. A seed's are used only
// if searching it again would give just the same, so a world that was edited or rewound steps alike,
// and a repair in one fold costs no second search of the whole sheet.
import { LANES } from "../../math/float-wide";
import { NONE } from "../../memory/list";
import { scratch } from "../../state/scratch";
import { state } from "../../state/state";
import { SoftBody } from "../records";
import { pairedBody } from "./pairs";
import { Change, CHANGED, renewPremises } from "./premises";
import { SearchSeed } from "./records";
import { changesOf, markChanges } from "./refit";
import { listSeeds, searchSeeds } from "./search";
import { forgetRepair } from "./zones";

/** Leaves the seeds, contacts and faults that a search of all faces would. */
export function searchFirstRound(): void {
  const touch = scratch.soft.touch;
  const change = renewPremises();
  const wasRepaired = touch.since > 0;
  if (change == Change.Nothing && !wasRepaired) return;
  if (change == Change.Everything) {
    touch.oldSeeds.length = 0;
    touch.found.length = 0;
  }
  indexSoundSeeds();
  forgetRepair();
  listSeeds(0, true);
  adoptContacts();
  searchSeeds();
  touch.oldSeeds.reset(touch.seeds.length);
  for (let i = 0; i < touch.seeds.length; i++) touch.oldSeeds.put(i, touch.seeds.at(i));
}

/** Chains the old seeds that nothing has changed for by their first patch. */
function indexSoundSeeds(): void {
  const touch = scratch.soft.touch;
  touch.firstSeeds.reset(touch.changes.length);
  touch.firstSeeds.fillBytes(NONE);
  for (let i = 0; i < touch.paired.length && touch.oldSeeds.length > 0; i++) {
    markNeighbors(pairedBody(i));
    markChanges(pairedBody(i), 1);
  }
  for (let i = 0; i < touch.oldSeeds.length; i++) {
    const seed = touch.oldSeeds.at(i);
    const pair = touch.pairs.at(seed.pair);
    seed.heir = NONE;
    if (seed.hasCrossings || hasChanged(pair.a, seed.a) || hasChanged(pair.b, seed.b)) continue;
    seed.next = touch.firstSeeds.at(chainOf(seed));
    touch.firstSeeds.put(chainOf(seed), i);
  }
}

function hasChanged(body: i32, patch: i32): bool {
  return changesOf(state.softBodies.at(body)).at(patch) != 0;
}

function chainOf(seed: SearchSeed): i32 {
  const touch = scratch.soft.touch;
  return touch.members.at(touch.pairs.at(seed.pair).a).firstPatch + seed.a;
}

/** How flat a face counts as depends on the faces that it meets. */
function markNeighbors(body: SoftBody): void {
  const tree = body.model.faces;
  const movedAt = body.particles.of<i32>(scratch.soft.touch.movedAt);
  for (let particle = body.model.particleCount - 1; particle >= 0; particle--) {
    if (movedAt.at(particle) != CHANGED) continue;
    for (let i = tree.starStarts.at(particle); i < tree.starStarts.at(particle + 1); i++) {
      const corners = tree.blocks.at(tree.stars.at(i) / LANES).corners;
      for (let k = 0; k < 3; k++) {
        const neighbor = corners.at(k).particle(tree.stars.at(i) % LANES);
        movedAt.put(neighbor, max(movedAt.at(neighbor), 1));
      }
    }
  }
}

/** Hands each new seed the contacts of the sound old one with its patches, and drops the rest. */
function adoptContacts(): void {
  const touch = scratch.soft.touch;
  for (let i = 0; i < touch.seeds.length; i++) {
    const seed = touch.seeds.at(i);
    for (let at = touch.firstSeeds.at(chainOf(seed)); at != NONE; at = touch.oldSeeds.at(at).next) {
      const old = touch.oldSeeds.at(at);
      if (old.pair != seed.pair || old.b != seed.b) continue;
      old.heir = i;
      seed.count = old.count;
      seed.isAdopted = 1;
      break;
    }
  }
  let kept = 0;
  for (let i = 0; i < touch.found.length; i++) {
    const contact = touch.found.at(i);
    contact.seed = touch.oldSeeds.at(contact.seed).heir;
    if (contact.seed != NONE) touch.found.put(kept++, contact);
  }
  touch.found.length = kept;
}
