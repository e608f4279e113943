// One Gauss-Seidel pass over contacts comes before each drift, and one after.
//
// An impulse λ is that of a whole substep, and half of it comes with each kick. So before the drift
// only λ / 2 has been given, and the limits apply to that half. After it they apply to the whole,
// which lets the second pass take back the speed that pushed overlapping bodies apart.
import { FloatWide } from "../math/float-wide";
import { TINY } from "../math/scalar";
import { scratch } from "../state/scratch";
import { MAX_PUSH_SPEED } from "../tuning";
import { ContactBlock } from "./contact-block";
import { Motions } from "./rows";
import { Part } from "./solver-body";

/** Adds last step's impulses to the bodies' kicks. */
export function warmStartContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    const block = ContactBlock.at(index);
    const kicks = block.ends.gather(Part.Kick);
    const load = FloatWide.zero();
    for (let i = 0; i < block.pointCount; i++) {
      kicks.turn(block.point(i).levers, block.point(i).impulse);
      load.copy(load.add(block.point(i).impulse));
    }
    if (block.pointCount > 1) kicks.turn(block.twist.levers, block.twist.impulse);
    kicks.turn(block.tangents.at(0).levers, block.tangents.at(0).impulse);
    kicks.turn(block.tangents.at(1).levers, block.tangents.at(1).impulse);
    kicks.push(block.ends, block.frictionImpulse().addScaled(block.normal, load));
    block.ends.scatter(Part.Kick, kicks);
  }
}

export function solveContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) new ContactPass(ContactBlock.at(index), 0).run();
}

export function relaxContacts(begin: i32, end: i32): void {
  for (let index = begin; index < end; index++) {
    const block = ContactBlock.at(index);
    block.updateSeparations();
    new ContactPass(block, 1).run();
  }
}

/** One pass over one block. */
class ContactPass {
  velocities: Motions;
  /** The sum of the normal impulses, and of their moments about the centre of friction. */
  load: FloatWide;
  twistLoad: FloatWide;
  /** What this pass has added along the normal. */
  added: FloatWide;

  constructor(
    public block: Ref<ContactBlock>,
    public isRelaxing: i32,
  ) {
    this.velocities = block.ends.gather(Part.Velocity);
    this.load = FloatWide.zero();
    this.twistLoad = FloatWide.zero();
    this.added = FloatWide.zero();
  }

  run(): void {
    const block = this.block;
    const linear = this.velocities.linear();
    const approach = linear.dot(block.normal);
    const slipFirst = linear.dot(block.tangents.at(0).direction);
    const slipSecond = linear.dot(block.tangents.at(1).direction);
    for (let i = 0; i < block.pointCount; i++) this.solvePoint(i, approach);
    if (block.pointCount > 1) this.solveTwist();
    this.solveFriction(slipFirst, slipSecond);
    block.ends.scatter(Part.Velocity, this.velocities);
  }

  /** The part of an impulse that the bodies have had so far. */
  given(impulse: FloatWide): FloatWide {
    const part = impulse.clone();
    if (!this.isRelaxing) part.copy(impulse.times(0.5));
    return part;
  }

  /** Contacts push but never pull. An open gap may close within a substep, and no sooner. */
  solvePoint(index: i32, approach: FloatWide): void {
    const block = this.block;
    const row = block.point(index);
    const speed = approach
      .addScaled(this.added, block.mobility)
      .add(this.velocities.along(row.levers));
    const open = row.separation.positive();
    const closing = row.separation.mul(scratch.timing.rate);
    const given = this.given(row.impulse);
    const excess = FloatWide.zero();
    if (this.isRelaxing) {
      excess.copy(speed.add(closing.where(open)).mul(row.mass));
      // A bounce that is due in the next substep must find its speed whole.
      if (block.isBouncy)
        excess.copy(open.where(block.bounceSpeed.above(speed)).choose(given, excess));
    } else {
      const soft = scratch.timing.contact;
      const push = row.separation.mul(soft.biasRate).max(FloatWide.splat(-MAX_PUSH_SPEED));
      const mass = open.choose(row.mass, row.mass.mul(soft.massScale));
      const yielding = row.impulse.mul(soft.impulseScale).unless(open);
      excess.copy(yielding.addScaled(speed.add(open.choose(closing, push)), mass));
    }
    const change = excess.min(given).negate();
    const total = given.add(change);
    row.impulse = row.impulse.add(change);
    this.velocities.turn(row.levers, change);
    this.added = this.added.add(change);
    this.load = this.load.add(total);
    this.twistLoad = this.twistLoad.addScaled(total, row.radius);
  }

  solveTwist(): void {
    const row = this.block.twist;
    const given = this.given(row.impulse);
    const wanted = given.sub(this.velocities.along(row.levers).mul(row.mass));
    const change = wanted.limit(this.twistLoad.mul(this.block.friction)).sub(given);
    row.impulse = row.impulse.add(change);
    this.velocities.turn(row.levers, change);
  }

  /** Friction opposes slip, within Coulomb's circle: P ← P − m v, |P| ≤ μ λ. */
  solveFriction(slipFirst: FloatWide, slipSecond: FloatWide): void {
    const block = this.block;
    const first = block.tangents.at(0);
    const second = block.tangents.at(1);
    const givenFirst = this.given(first.impulse);
    const givenSecond = this.given(second.impulse);
    const x = givenFirst.sub(
      slipFirst.add(this.velocities.along(first.levers)).mul(block.tangentMass),
    );
    const y = givenSecond.sub(
      slipSecond.add(this.velocities.along(second.levers)).mul(block.tangentMass),
    );
    const length = x.mul(x).addScaled(y, y).sqrt().plus(TINY);
    const share = FloatWide.splat(1).min(this.load.mul(block.friction).div(length));
    const changeFirst = x.mul(share).sub(givenFirst);
    const changeSecond = y.mul(share).sub(givenSecond);
    first.impulse = first.impulse.add(changeFirst);
    second.impulse = second.impulse.add(changeSecond);
    this.velocities.turn(first.levers, changeFirst);
    this.velocities.turn(second.levers, changeSecond);
    const sideways = first.direction.scale(changeFirst).addScaled(second.direction, changeSecond);
    this.velocities.push(block.ends, sideways.addScaled(block.normal, this.added));
  }
}
