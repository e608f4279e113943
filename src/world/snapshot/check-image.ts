// Holds the exact layer to the portable one, and to what the kernel takes for granted.
import { BODY_TYPES } from "../bodies/bodies.ts";
import * as kernel from "../generated/layout.ts";
import {
  BodyLayout as Body,
  ContactLayout as Contact,
  JointLayout as Joint,
  ManifoldLayout as Manifold,
  NONE,
  PairLayout as Pair,
  ProxyFlag,
  ProxyLayout as Proxy,
  StateLayout as State,
} from "../generated/layout.ts";
import { kindOf } from "../joints/axes.ts";
import { COLUMN_NAMES, tabulate } from "./body-table.ts";
import { checkGraph, checkListed, checkTree, isBelow, need, Pool } from "./check-links.ts";
import { checkLoads, checkSoftBodies } from "./check-soft.ts";
import type { Image } from "./image.ts";
import type { Saved } from "./read.ts";

/** A body that is dynamic is awake, if the solver is to work on it. */
type IsSolvable = (body: number) => boolean;

function checkBodies(image: Image, saved: Saved, bodies: Pool): IsSolvable {
  const proxies = image.items(State.proxies);
  const typeOf = (index: number) => saved.bodies[index]?.type;
  const slotOf = (index: number): number => proxies.at(index, Proxy.slot);
  need(
    bodies.items.count === saved.bodies.length && proxies.count === bodies.items.count,
    "bodies",
  );
  const moved = new Set(image.items(State.movedBodies).words);
  saved.bodies.forEach((body, index) => {
    const type = body ? BODY_TYPES[body.type] : kernel.BodyType.Absent;
    const flags = proxies.at(index, Proxy.flags);
    need(bodies.has(index) === !!body && bodies.items.at(index, Body.type) === type, "bodies");
    need(!!(flags & ProxyFlag.Dynamic) === (body?.type === "dynamic"), "bodies");
    need(!!(flags & ProxyFlag.Listed) === moved.delete(index), "bodies");
    need((slotOf(index) === 0) === (!body || body.type === "static" || body.asleep), "bodies");
  });
  const table = tabulate(bodies.items.floats);
  for (const name of COLUMN_NAMES) {
    need(
      table[name].every((value, i) => value === saved.table[name][i]),
      "bodies",
    );
  }
  const indexedCount = image.words[State.indexedCount];
  need(
    moved.size === 0 && isBelow(indexedCount, image.items(State.movedBodies).count + 1),
    "bodies",
  );
  checkListed(image.items(State.awakeBodies), bodies, (index) => slotOf(index) - 1);

  // They are all in rings if each follows exactly one.
  const sleepers = bodies.used.filter((index) => typeOf(index) !== "static" && slotOf(index) === 0);
  const followers = new Set(sleepers.map((index) => bodies.items.at(index, Body.nextAsleep)));
  need(
    sleepers.every((index) => followers.has(index)),
    "sleeping islands",
  );

  checkTree(image, State.staticTree, (index) => typeOf(index) === "static");
  checkTree(image, State.movingTree, (index) => bodies.has(index) && typeOf(index) !== "static");
  return (index) => typeOf(index) !== "dynamic" || slotOf(index) !== 0;
}

function checkContacts(image: Image, bodies: Pool, isSolvable: IsSolvable): void {
  const [pairs, manifolds] = [new Pool(image, State.pairs), new Pool(image, State.manifolds)];
  const contacts = image.items(State.contacts);
  checkGraph(image, State.pairGraph, pairs, [Pair.a, Pair.b], bodies);
  checkListed(image.items(State.awakePairs), pairs, (i) => pairs.items.at(i, Pair.awakeIndex));
  checkListed(
    contacts,
    manifolds,
    (i) => manifolds.items.at(i, Manifold.activeIndex),
    Contact.manifold,
  );

  const seen = new Set<number>();
  for (const pair of pairs.used) {
    const [a, b] = [pairs.items.at(pair, Pair.a), pairs.items.at(pair, Pair.b)];
    need(a !== b, "contacts");
    for (let index = pairs.items.at(pair, Pair.manifold); index !== NONE;) {
      need(manifolds.has(index) && !seen.has(index), "contacts");
      seen.add(index);
      const read = (field: number): number => manifolds.items.at(index, field);
      const [count, color, contact] = [Manifold.count, Manifold.color, Manifold.activeIndex].map(
        read,
      );
      need(isBelow(count, kernel.MAX_POINTS + 1), "contacts");
      need(isBelow(read(Manifold.strain.level), kernel.MAX_LEVEL + 1), "contacts");
      need(isBelow(color, kernel.COLORS) || (color === NONE && contact === NONE), "contacts");
      if (contact !== NONE) {
        const group = contacts.at(contact, Contact.group);
        need(
          contacts.at(contact, Contact.a) === a && contacts.at(contact, Contact.b) === b,
          "contacts",
        );
        need(Math.floor(group / kernel.GROUPS_PER_COLOR) === color, "contacts");
        need(contacts.at(contact, Contact.hasExtras) === read(Manifold.hasExtras), "contacts");
        need(count > 0 && isSolvable(a) && isSolvable(b), "contacts");
      }
      index = read(Manifold.next);
    }
  }
  need(seen.size === manifolds.used.length, "contacts");
}

function checkJoints(image: Image, saved: Saved, bodies: Pool, isSolvable: IsSolvable): void {
  const joints = new Pool(image, State.joints);
  need(joints.items.count === saved.joints.length, "joints");
  checkGraph(image, State.jointGraph, joints, [Joint.a, Joint.b], bodies);
  checkListed(image.items(State.activeJoints), joints, (i) =>
    joints.items.at(i, Joint.activeIndex),
  );
  saved.joints.forEach((joint, index) => {
    const read = (field: number): number => joints.items.at(index, field);
    need(joints.has(index) === !!joint && read(Joint.isPresent) === Number(!!joint), "joints");
    if (!joint) return;
    const [a, b] = joint.bodies;
    const [locked, driven] = [read(Joint.lockedAxes), read(Joint.drivenAxes)];
    need(read(Joint.a) === a && read(Joint.b) === b, "joints");
    need(read(Joint.kind) === kindOf(joint.settings), "joints");
    need(isBelow(locked | driven, 1 << kernel.JOINT_AXES) && !(locked & driven), "joints");
    need(read(Joint.mover) === (saved.bodies[b]!.type === "dynamic" ? b : a), "joints");
    need(isBelow(read(Joint.color), kernel.COLORS), "joints");
    need(isBelow(read(Joint.strain.level), kernel.MAX_LEVEL + 1), "joints");
    need(read(Joint.activeIndex) === NONE || (isSolvable(a) && isSolvable(b)), "joints");
  });
}

export function checkImage(image: Image, saved: Saved): void {
  need(image.isWhole, "lists");
  const bodies = new Pool(image, State.bodies);
  const isSolvable = checkBodies(image, saved, bodies);
  checkContacts(image, bodies, isSolvable);
  checkJoints(image, saved, bodies, isSolvable);
  checkSoftBodies(image, saved.softBodies);
  checkLoads(image, saved);
}
