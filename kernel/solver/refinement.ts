// Error control. Contacts and joints give under load, by the square of the substep. An island in
// which one gives too much for its size, such as a tower of small blocks or a light link under a
// heavy weight, takes two, four or eight times the substeps. The rest of the world does not pay for it.
import { findIslands, islandOf } from "../bodies/islands";
import { greater, lesser } from "../math/scalar";
import { ProxyFlag } from "../state/body";
import { scratch } from "../state/scratch";
import { state } from "../state/state";

export const MAX_LEVEL = 3;
/** One crushed pebble refines the whole heap that it lies in, so contacts may ask for less. */
const MAX_CONTACT_LEVEL = 2;

export class Strain {
  /** How much it would give at the plain substep, over how much it may. */
  amount: f32;
  /** How many times it asks for the substep to be halved. Each quarters the give. */
  level: i32;

  /** A load must last for four steps to count. */
  followContact(measured: f32): void {
    this.set(lesser(greater(measured, 0.95 * this.amount), 1.5 * this.amount + 0.15), 0.75);
  }
  /** Joints are springier, and a change of level sets them swinging, so theirs lasts longer. */
  followJoint(measured: f32, expected: f32): void {
    // The gap of a landing has closed before more substeps could help, so it must last six steps.
    const kept: f32 = this.level > 0 ? 0.98 * this.amount : 0;
    const amount = lesser(greater(measured, kept), this.amount * (this.level > 0 ? 1.5 : 1) + 0.17);
    this.set(greater(this.level > 0 || measured > 1 ? amount : 0, expected), 0.4);
  }
  overload(): void {
    this.set(f32(1 << (2 * MAX_LEVEL)), 0);
  }
  /** A level is left only at `hysteresis` times its threshold, so that nothing bobs between two. */
  set(amount: f32, hysteresis: f32): void {
    // Decay would otherwise end in denormal numbers, which are slow.
    this.amount = select<f32>(amount, 0, amount > 1e-3);
    if (amount <= 1 && this.level == 0) return;
    while (MAX_LEVEL > this.level && amount > f32(1 << (2 * this.level))) this.level++;
    if (amount < 0.25 * hysteresis * f32(1 << (2 * this.level))) this.level--;
    state.mayNeedRefining = 1;
  }
}

/** Gives each awake body its island's level, and gives one bit for each level that is in use. */
export function planLevels(): i32 {
  if (!state.mayNeedRefining) return 1;
  state.mayNeedRefining = 0;
  findIslands();
  const levels = scratch.islandValues;
  levels.reset(state.awakeBodies.length);
  for (let i = 0; i < levels.length; i++) levels.put(i, 0);
  let used = 1;
  for (let i = 0; i < state.contacts.length; i++) {
    const contact = state.contacts.at(i);
    used |= raise(
      contact.b,
      min(state.manifolds.at(contact.manifold).strain.level, MAX_CONTACT_LEVEL),
    );
  }
  for (let i = 0; i < state.activeJoints.length; i++) {
    const joint = state.joints.at(state.activeJoints.at(i));
    used |= raise(joint.mover, joint.strain.level);
  }
  return used;
}

function raise(id: i32, level: i32): i32 {
  if (level > 0)
    scratch.islandValues.put(islandOf(id), max(scratch.islandValues.at(islandOf(id)), level));
  return 1 << level;
}

/** Lists the bodies of one level, and every kinematic one, and gives each a solver slot. */
export function enlistBodies(level: i32, usedLevels: i32): void {
  const slots = scratch.solverSlots;
  while (state.proxies.length > slots.length) slots.push(0);
  const members = scratch.members;
  members.reset(state.awakeBodies.length);
  members.length = 0;
  for (let i = 0; i < state.awakeBodies.length; i++) {
    const id = state.awakeBodies.at(i);
    const isDynamic = state.proxies.at(id).has(ProxyFlag.Dynamic);
    if (usedLevels > 1 && isDynamic && scratch.islandValues.at(islandOf(id)) != level) continue;
    const slot = members.push(id) + 1;
    slots.put(id, isDynamic ? slot : -slot);
  }
}

export function dismissBodies(): void {
  for (let i = 0; i < scratch.members.length; i++)
    scratch.solverSlots.put(scratch.members.at(i), 0);
}

/** Of a dynamic body. */
export function isEnlisted(id: i32): bool {
  return scratch.solverSlots.at(id) != 0;
}
