// Puts the contacts and their manifolds in the order that the solver takes them in. A large world
// does not fit in the cache, and memory is several times quicker when it is read straight through.
import { List, NONE } from "../memory/list";
import { GROUPS } from "../solver/schedule";
import { Contact } from "../state/pair";
import { scratch } from "../state/scratch";
import { state } from "../state/state";

/** Tidying a contact takes about as long as leaving one untidy for this many steps. */
const TIDYING_COST = 4;
/** Keeps small worlds, which fit in any cache, from tidying often. */
const FEW_CONTACTS = 256;

/** Counts this step's delay by untidy contacts, and says whether it now matches a tidying's. */
export function isTidyingDue(): bool {
  state.untidyDelay += min(state.untidyContacts, state.contacts.length);
  const size = max(state.contacts.length, state.proxies.length) + FEW_CONTACTS;
  return state.untidyDelay > TIDYING_COST * size;
}

export function tidyContacts(): void {
  const contacts = state.contacts;
  state.untidyContacts = 0;
  state.untidyDelay = 0;
  sortContacts(contacts, scratch.sortedContacts, false);
  sortContacts(scratch.sortedContacts, contacts, true);
  for (let i = 0; i < contacts.length; i++) {
    state.manifolds.at(contacts.at(i).manifold).activeIndex = i;
  }
  listPlaces();
  redirectChains();
  moveManifolds();
}

/** A stable counting sort, by body or by group. */
function sortContacts(from: List<Contact>, to: List<Contact>, byGroup: bool): void {
  const starts = scratch.tidyValues;
  starts.reset((byGroup ? GROUPS : state.proxies.length) + 1);
  for (let i = 0; i < starts.length; i++) starts.put(i, 0);
  for (let i = 0; i < from.length; i++) {
    const after = keyOf(from.at(i), byGroup) + 1;
    starts.put(after, starts.at(after) + 1);
  }
  for (let i = 1; i < starts.length; i++) starts.put(i, starts.at(i) + starts.at(i - 1));
  to.reset(from.length);
  for (let i = 0; i < from.length; i++) {
    const key = keyOf(from.at(i), byGroup);
    to.put(starts.at(key), from.at(i));
    starts.put(key, starts.at(key) + 1);
  }
}

function keyOf(contact: Contact, byGroup: bool): i32 {
  return byGroup ? contact.group : contact.b;
}

/** The active manifolds keep the places that they have between them, and take them in order. */
function listPlaces(): void {
  const places = scratch.tidyValues;
  places.reset(state.manifolds.all.length);
  for (let i = 0; i < places.length; i++) places.put(i, NONE);
  for (let i = 0; i < state.contacts.length; i++) places.put(state.contacts.at(i).manifold, 0);
  let count = 0;
  for (let i = 0; i < places.length; i++) if (places.at(i) != NONE) places.put(count++, i);
}

function newPlaceOf(manifold: i32): i32 {
  if (manifold == NONE) return NONE;
  const rank = state.manifolds.at(manifold).activeIndex;
  return rank == NONE ? manifold : scratch.tidyValues.at(rank);
}

function redirectChains(): void {
  for (let i = 0; i < state.awakePairs.length; i++) {
    const pair = state.pairs.at(state.awakePairs.at(i));
    let index = pair.manifold;
    pair.manifold = newPlaceOf(index);
    while (index != NONE) {
      const manifold = state.manifolds.at(index);
      index = manifold.next;
      manifold.next = newPlaceOf(index);
    }
  }
}

function moveManifolds(): void {
  const manifolds = state.manifolds.all;
  for (let i = 0; i < state.contacts.length; i++) {
    const from = state.contacts.at(i).manifold;
    const to = scratch.tidyValues.at(i);
    if (from == to) continue;
    state.contacts.at(manifolds.at(to).activeIndex).manifold = from;
    state.contacts.at(i).manifold = to;
    manifolds.swap(from, to);
  }
}
