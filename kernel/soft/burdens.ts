// A jelly in a hammock may weigh thousands of times as much as a particle under it. So it lends them
// inertia, as a rigid body does (see rigid/loans.ts), and is damped as such a load is.
import { clamp, clear, greater, lesser, square, TINY } from "../math/scalar";
import { Vec3 } from "../math/vec3";
import { List } from "../memory/list";
import { scratch } from "../state/scratch";
import { state } from "../state/state";
import { SoftBody } from "./records";
import { brakeOf, pinsMove } from "./rigid/damp-loads";
import { sweepingForce } from "./rigid/loads";
import { fallOf } from "./rigid/loans";
import { LOAD_LATCH, LOAD_MEMORY, USUAL_GRAVITY } from "./rigid/tuning";
import { BURDEN_LOAN_SHARE, BURDEN_RANGE } from "./tuning";

/** A free soft body that may lie on a lighter one that is pinned. It lasts for a substep. */
export class Burden {
  bearer: i32;
  load: i32;
  firstLoan: i32;
  endLoan: i32;
  /** In kg, to each particle. */
  lent: f32;
}

export class BurdenLoan {
  particle: i32;
  /** Where the particle was before soft contacts pushed it. */
  unpressed: Vec3;
}

export class BurdenScratch {
  all: List<Burden>;
  loans: List<BurdenLoan>;
}

/** Before a substep's prediction, and after rigid bodies have lent. */
export function lendFromBurdens(): void {
  const burdens = scratch.soft.burdens;
  const pairs = scratch.soft.touch.pairs;
  burdens.all.length = 0;
  burdens.loans.length = 0;
  for (let i = 0; i < pairs.length; i++) {
    const a = state.softBodies.at(pairs.at(i).a);
    const b = state.softBodies.at(pairs.at(i).b);
    if (!(pairs.at(i).hasMet & a.isAwake & b.isAwake)) continue;
    if (mayBear(a, b)) addBurden(a, b);
    else if (mayBear(b, a)) addBurden(b, a);
  }
}

function mayBear(bearer: SoftBody, load: SoftBody): bool {
  const isSolid = load.model.enclosure.faces.colorCount > 0;
  const isHeavier = load.model.hide.mass > bearer.model.hide.mass;
  return isSolid && isHeavier && bearer.pins.count > 0 && load.pins.count == 0;
}

function has(body: SoftBody, particle: i32): bool {
  return u32(particle - body.particles.first) < u32(body.particles.count);
}

function addBurden(bearer: SoftBody, load: SoftBody): void {
  const loans = scratch.soft.burdens.loans;
  const contacts = scratch.soft.touch.contacts;
  const firstLoan = loans.length;
  for (let i = 0; i < contacts.length; i++) {
    const contact = contacts.at(i);
    const first = contact.particles.at(0);
    const last = contact.particles.at(3);
    const isFirst = has(bearer, first) && has(load, last);
    if (!isFirst && !(has(bearer, last) && has(load, first))) continue;
    const range = contact.thickness + BURDEN_RANGE * bearer.model.hide.span;
    if (contact.span(state.softPoints.items).lengthSquared() > square(range)) continue;
    const end = isFirst ? contact.split : 4;
    for (let k = isFirst ? 0 : contact.split; k < end; k++) {
      const particle = contact.particles.at(k) - bearer.particles.first;
      // One that is pinned, or has a loan already, lacks its own weight.
      if (bearer.points.at(particle).weight != bearer.model.rest.at(particle).weight) continue;
      bearer.points.at(particle).weight = 0;
      loans.at(loans.extend()).particle = particle;
    }
  }
  if (loans.length == firstLoan) return;

  const all = scratch.soft.burdens.all;
  const burden = all.at(all.extend());
  const most = BURDEN_LOAN_SHARE * load.model.hide.mass;
  const needed = bearer.burden.peak / USUAL_GRAVITY - bearer.model.hide.mass;
  burden.bearer = bearer.index;
  burden.load = load.index;
  burden.firstLoan = firstLoan;
  burden.endLoan = loans.length;
  burden.lent = clamp(needed, 0, most) / f32(loans.length - firstLoan);
  for (let i = firstLoan; i < loans.length; i++) {
    const particle = loans.at(i).particle;
    const weight: f32 = 1 / (bearer.model.masses.at(particle) + burden.lent);
    const velocity = bearer.velocities.at(particle);
    bearer.points.at(particle).weight = weight;
    velocity.vector = velocity.vector.addScaled(fallOf(bearer), -burden.lent * weight);
  }
}

/** Just before soft contacts. */
export function watchBurdens(): void {
  const burdens = scratch.soft.burdens;
  for (let i = 0; i < burdens.all.length; i++) {
    const burden = burdens.all.at(i);
    const points = state.softBodies.at(burden.bearer).points;
    for (let k = burden.firstLoan; k < burden.endLoan; k++)
      burdens.loans.at(k).unpressed = points.at(burdens.loans.at(k).particle).vector;
  }
}

/** After a substep's last constraint, and before velocities are corrected. */
export function repayBurdens(): void {
  const all = scratch.soft.burdens.all;
  for (let i = 0; i < all.length; i++) repay(all.at(i));
}

function repay(burden: Burden): void {
  const bearer = state.softBodies.at(burden.bearer);
  const load = state.softBodies.at(burden.load);
  const time = scratch.soft.substep;
  const pressed = Vec3.zero();
  const owed = Vec3.zero();
  const beneath = Vec3.zero();
  for (let i = burden.firstLoan; i < burden.endLoan; i++) {
    const loan = scratch.soft.burdens.loans.at(i);
    const point = bearer.points.at(loan.particle);
    const path = point.vector.sub(bearer.starts.at(loan.particle).vector);
    const pushed = path.addScaled(bearer.velocities.at(loan.particle).vector, -time);
    const ownShare = point.weight * bearer.model.masses.at(loan.particle);
    owed.copy(owed.addScaled(pushed.addScaled(fallOf(bearer), time * ownShare), burden.lent));
    pressed.copy(pressed.addScaled(point.vector.sub(loan.unpressed), 1 / point.weight));
    beneath.copy(beneath.addScaled(path, 1 / f32(burden.endLoan - burden.firstLoan)));
    point.weight = bearer.model.rest.at(loan.particle).weight;
  }
  const move = meanMove(load);
  bearer.burden.add(greater(pressed.length() / square(time) - sweepingForce(bearer, move), 0));

  // What pins gave the loans is not the load's.
  const push = owed.clampLength(pressed.length());
  const mass = load.model.hide.mass;
  const borne = lesser(bearer.burden.last / USUAL_GRAVITY, mass);
  const carried = pinsMove(bearer);
  push.copy(push.add(brakeOf(bearer, move.sub(carried), beneath.sub(carried), mass, borne)));
  const shift = push.scale(1 / mass);
  for (let i = 0; i < load.model.particleCount; i++)
    load.points.at(i).vector = load.points.at(i).vector.add(shift);
}

function meanMove(body: SoftBody): Vec3 {
  const sum = Vec3.zero();
  for (let i = 0; i < body.model.particleCount; i++) {
    const move = body.points.at(i).vector.sub(body.starts.at(i).vector);
    sum.copy(sum.addScaled(move, body.model.masses.at(i)));
  }
  return sum.scale(1 / body.model.hide.mass);
}

/** The force of other soft bodies on a pinned one, in newtons. */
export class BurdenForce {
  /** Its mean over this step so far, and over the last. */
  mean: f32;
  last: f32;
  peak: f32;

  add(force: f32): void {
    this.mean += force / f32(scratch.soft.substeps);
    this.peak = greater(this.peak, force);
  }
  endStep(): void {
    this.last = this.mean;
    this.mean = 0;
    if (this.last < LOAD_LATCH * this.peak) this.peak /= 1 + state.stepTime / LOAD_MEMORY;
    if (!isFinite(this.last) || this.peak < TINY) clear(this);
  }
}
